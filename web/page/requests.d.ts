// What the page and the engine say to each other. ../requests.cpp is the other side.

/** A flag's name and its value, which is empty if it takes none. */
type Argument = [string, string];

type Kind = "grid" | "heights" | "sequences";

/** All that the user has entered. A file that is large, or is not text, stays a File. */
interface Input {
  kind: Kind;
  contents: [string | File, string | File];
  flags: Argument[];
}

/** What a teacher asks of a class. */
interface Exercise {
  title: string;
  instructions: string;
  /** "try", "ahead" or "table". */
  lesson: string;
}

/** All that a link holds. */
interface Shared {
  input: Input;
  example?: Example;
  exercise?: Exercise;
}

interface FlagFacts {
  group: string;
  /** Flags that exclude each other have the same one. */
  setting: string;
  name: string;
  value: string;
  help: string;
}

interface Edit {
  text: string;
  flags: Argument[];
}

interface Replies {
  describe: {
    version: string;
    kernel: string;
    presets: string[];
    gridFlags: FlagFacts[];
    sequenceFlags: FlagFacts[];
  };
  /** No text if the file is an npy array. */
  decode: { text?: string };
  detect: { format: string };
  /** `solving` is the milliseconds until the answer, without its picture. */
  solve: { scene: string; rules: string; steps: string[]; answer: string; solving: number };
  draw: { svg: string };
  paint: Edit;
  generate: Edit;
}

type Files = Record<string, string | Blob>;

interface Example extends Input {
  title: string;
  story: string;
  /** What the value brush starts with. */
  word: string;
  seeding: { game: string; values: string; walls: string };
}

/** The lessons of `gridwalk explain`, which playground.html wraps in this function. */
declare function showScene(scene: Scene, host: Host): void;

/** Emscripten's loader, in the worker. */
declare function startEngine(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}): Promise<{
  FS: { writeFile(name: string, content: Uint8Array, options: { canOwn: boolean }): void };
  UTF8ToString(address: number): string;
  _gridwalk_answer(): number;
}>;
