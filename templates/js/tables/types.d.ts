interface Grid {
  names: string[];
  columns: string[][];
  lines: number[];
  delimiter: string;
}

/** From site_builder/tables/shared.py. */
interface ReadingRules {
  sample: number;
  delimiters: string;
  missing: string[];
  spellings: Record<string, string>;
  selfNamed: (string | number)[][];
}
