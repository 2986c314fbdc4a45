// What the page's scripts are given, and what they hand to each other.

/** A BigInt where the engine sums integers. The two kinds are never mixed. */
type Amount = any;

/** A cell as `html.cpp` writes it: amounts are strings, and other cells are indices. */
interface CellFacts {
  value: string;
  own: string;
  ways: [number, string, ...number[]][];
  suit?: string;
  symbol?: string;
  exits?: [number, number][];
  start?: boolean;
  end?: boolean;
  reachable?: boolean;
  toEnd?: string;
  next?: number;
  fromStart?: string;
  previous?: number;
  depth?: number;
  count?: string;
  group?: number;
}

interface Scene {
  title: string;
  notes: string[];
  rows: number;
  cols: number;
  goal: "max" | "min";
  method: "sweep" | "collect" | "dijkstra";
  sum: "int64" | "float32" | "float64";
  freeStart?: boolean;
  bottleneck?: boolean;
  turns?: boolean;
  counting?: { best: boolean; mod?: string };
  exercise?: boolean;
  /** Of an exercise: "try", "ahead" or "table". */
  lesson?: string;
  outcome?: string;
  score?: string;
  picture?: string;
  cells?: (CellFacts | null)[];
  portals?: [number, number][];
  route?: number[];
  gains?: string[];
}

/** The page around the lessons. One that can edit the grid has all of these. */
interface Host {
  /** Aborted when another scene takes this one's place. */
  signal?: AbortSignal;
  onMode?: (mode: string) => void;
}

interface Cell extends Omit<CellFacts, "value" | "own" | "ways" | "toEnd" | "next" | "fromStart" | "previous"> {
  index: number;
  row: number;
  col: number;
  value: Amount;
  own: Amount;
  toEnd?: Amount;
  next?: Cell;
  fromStart?: Amount;
  previous?: Cell;
  ways: Way[];
  arrivals: Way[];
}

interface Way {
  from: Cell;
  to: Cell;
  cost: Amount;
  via: Cell[];
}

type Table = "toEnd" | "fromStart";

interface Choice {
  text: string;
  chosen?: boolean;
}

interface View {
  heading: string;
  lines: (string | Choice[])[];
  /** The recurrence, with the numbers of the current cell. */
  formula?: string;
  frontier?: Cell[];
  table?: Table;
  current?: Cell[];
  offered?: Cell[];
  filled?: Cell[];
  route?: Cell[];
  pointers?: { from: Cell; to: Cell }[];
  losses?: { cell: Cell; loss?: Amount }[];
  question?: { about: string; answer?: Amount };
}

interface Lesson {
  step: number;
  last: number;
  view(step: number): View;
  stepOf(cell: Cell): number | undefined;
}
