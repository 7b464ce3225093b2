interface Grid {
  names: string[];
  columns: string[][];
  lines: number[];
  delimiter: string;
  /** The decimal mark, where the cells leave it open. */
  decimal?: string;
  notes: string[];
}

/** Which of a grid's columns and classes make the points. */
interface Choice {
  columns: string[];
  label: string;
  classes: string[];
}

/** From site_builder/tables/__init__.py. */
interface ReadingRules {
  sample: number;
  sampleSize: number;
  delimiters: string;
  otherFormats: Record<string, string>;
  rule: string;
  quotedRow: string;
  bracketedRow: string;
  comment: string;
  attribute: string;
  missing: string[];
  yes: string[];
  labelName: string;
  numericLabel: string;
  idName: string;
  resultName: string;
  mostNumbered: number;
  mostWorded: number;
  picture: number;
  spellings: Record<string, string>;
  money: string;
  selfNamed: (string | number)[][];
  mostUnpacked: number;
}
