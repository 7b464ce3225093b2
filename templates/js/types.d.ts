// The shapes of the data that Python hands to the page, and that the modules pass around.

type Vector = number[];
type Spot = number[];
/** left, top, right, bottom */
type Box = number[];
/** centre x, centre y, half width, half height */
type View = number[];

type Exact = ReturnType<typeof import("./learning/exact.js").exactExamples>;
type Frame = import("./paint/frame.js").Frame;
type Run = import("./playground/run.js").Run;
type Session = import("./playground/session.js").Session;
type Playground = import("./playground/playground.js").Playground;
type Deck = import("./deck/deck.js").Deck;

interface RunOptions {
  points: string;
  count: number;
  room: number | null;
  features: string;
  order: string;
  seed: number;
  eta: number;
  start: string | number[];
  passes: number | null;
  sheet: string | null;
  columns: string[] | null;
  label: string | null;
  classes: string[] | null;
  standardize: boolean;
  axes: string[] | null;
  rule: string;
  bias: boolean;
  ties: string;
}

interface Points {
  values: Spot[];
  labels: number[];
  columns: string[];
  classes: string[];
  labelColumn: string;
  /** The weights and bias of a line that labelled them. */
  target?: Vector;
}

interface Scale {
  centre: Vector;
  spread: Vector;
}

interface Geometry {
  radius: number;
  margin: number | null;
  bound: number | null;
  /** The unit vector with that margin. */
  direction: Vector | null;
  /** If there is none, the shares of some examples that add up to zero. */
  witness: Map<number, number>;
}

interface Conic {
  xx: number;
  xy: number;
  yy: number;
  x: number;
  y: number;
  one: number;
}

/** All that a link holds, apart from how far the run has got. */
interface Setup {
  scenario: string;
  options: RunOptions;
  own: Own | null;
}

/** Points that the reader placed, moved or brought. */
interface Own {
  points: Points;
  /** The picture that they were placed in. Without one, it is fitted to them. */
  view?: View;
  /** What they were chosen from. */
  table?: Table;
}

interface Table {
  text: string;
  /** Its decimal mark, where the reader had to say. */
  decimal?: string;
}

interface Task {
  options: RunOptions;
  points: Points;
  scale: Scale;
  exact: Exact;
  examples: Vector[];
  start: Vector;
  geometry: Geometry;
  /** The rule corrects a point whose y·z is no more than this. */
  band: number;
  /** For the rule in use. */
  bound: number | null;
  paper: ReturnType<typeof import("./learning/state.js").paperOf>;
}

interface Check {
  index: number;
  before: Vector;
  /** The state that looked. */
  state: import("./learning/state.js").State;
  wrong: boolean;
}

interface Styled {
  colour: string;
  name?: string;
  opacity?: number;
  clip?: Box;
}
interface LinesMark extends Styled {
  is: "lines";
  paths: Spot[][];
  width: number;
  dashed?: boolean;
}
interface AreaMark extends Styled {
  is: "area";
  paths: Spot[][];
}
interface DotsMark extends Styled {
  is: "dots";
  at: Spot[];
  radius: number;
  shape: string;
}
interface ArrowMark extends Styled {
  is: "arrow";
  start: Spot;
  end: Spot;
  width: number;
}
interface TextMark extends Styled {
  is: "text";
  at: Spot;
  text: string;
  size: number;
  align?: number;
  bold?: boolean;
  upright?: boolean;
  halo?: boolean;
  /** The outline of each formula in the text, and its width in ems. */
  formulas?: Record<string, [string, number]>;
}
interface PictureMark extends Styled {
  is: "picture";
  box: Box;
  /** A letter to a cell: F is zero, and 16 letters either way are the full colours. */
  rows: string[];
  negative: string;
}
type Mark = LinesMark | AreaMark | DotsMark | ArrowMark | TextMark | PictureMark;
/** New values for the marks of these names. */
type Changes = Record<
  string,
  Partial<LinesMark> | Partial<DotsMark> | Partial<ArrowMark> | Partial<TextMark>
>;

interface LiveCorrection {
  weights: Vector;
  point: Spot;
  label: number;
  eta: number;
  bias: boolean;
  formula: string;
  tie_is_right: boolean;
  taken: Spot[];
  features: string;
  view: View;
  box: Box;
}

interface LiveGate {
  unit: Vector;
  presets: Record<string, Vector>;
  truth: Record<string, number[]>;
  inputs: Spot[];
  view: View;
  box: Box;
}

interface LiveExercise {
  /** Of the weights and the bias. Each state has them as numbers, and spelled. */
  names: string[];
  weights: Vector[];
  spelled: string[][];
  leeway: number;
  points: string[];
  colours: string[];
  places: Spot[];
  /** `before` counts corrections. Only a mistake has `sums`. */
  looks: {
    pass: number;
    point: number;
    before: number;
    score: string;
    verdict: string;
    sums: string[] | null;
  }[];
  words: Record<string, string>;
}

type PackedMark = [style: number, words: string, ...paths: number[][]];

/** One run of a figure in one layout, as it is fetched. */
interface Film {
  alt: string;
  size: number[];
  grain: number;
  styles: Mark[];
  layers: PackedMark[][];
  kept: PackedMark[][];
  shown: PackedMark[][];
  poster: number;
  fps: number;
  /** The corrections made by each frame. */
  counts: number[];
  counted: boolean;
  /** For the figure's control, which knows its form. */
  live: unknown;
  swing: { vectors: Vector[]; features: string; view: View; box: Box } | null;
}

interface Drawing extends Film {
  backdrop: Mark[];
  points: Mark[];
  /** What each frame keeps, and what it only shows. */
  frames: Mark[][][];
}

/** What a control, a link or a paragraph asks of a figure. */
interface Setting {
  /** For each control, a place in its list of values. */
  values?: Record<string, number>;
  /** A correction, or the two ends of a stretch to play. Null is the end. */
  at?: (number | null)[];
  play?: boolean;
  light?: string[];
  glance?: string[];
  hide?: string[];
  /** The reader asked for it, and may want to go back. */
  touch?: boolean;
  /** Before all else, the figure forgets what the reader did to it. */
  reset?: boolean;
  /** If those marks are lit already, they are put out. */
  toggle?: boolean;
  /** For a playground: its link. */
  fragment?: string;
}

type Control = (figure: HTMLElement, screen: import("./figures/screen.js").Screen) => void;

/** What a script that `loadScript` has fetched may hand over. */
interface HTMLScriptElement {
  film: Film;
  control: Control;
  /** A file to save: gzip, a byte to a letter. Empty for a PNG that is to be drawn from its SVG. */
  saved: string;
  /** The name and CSV text of each sheet of a workbook. */
  sheetsOf: (bytes: Uint8Array<ArrayBuffer>, most: number) => Promise<string[][]>;
}

interface Window {
  /** Only in a packed page. With no folder, the address is a file's plain name in the site. */
  packedFile?: (address: string, folder?: string) => Blob | undefined;
  onlyWhenWrong: {
    options: Record<
      string,
      [kind: string, help: string, low: number, high: number, choices: string[]]
    >;
    defaults: RunOptions;
    generators: Record<
      string,
      { room: number | null; most_room: number; takes_count: boolean; reach: number }
    >;
    limits: Record<string, number>;
    inseparablePasses: number;
    features: Record<string, number[][]>;
    classes: { label: number; name: string; shape: string }[];
    names: Pick<Points, "columns" | "classes" | "labelColumn">;
    generatedView: View;
    /** The endings of files that a browser saves, even from disk. */
    savedAnyway: string[];
    grid: number;
    shapes: Record<string, Spot[] | undefined>;
    reading: ReadingRules;
    randomness: Record<string, number>;
    boundary: { REACH: number; EASED: number[] };
    words: Record<string, string>;
    scenarios: Record<string, { options: Partial<RunOptions> }>;
    menu: { name: string; title: string }[];
    tables: Record<string, string>;
  };
}
