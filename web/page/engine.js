// The page's side of the worker that runs the engine.

const mostBytes = 64_000_000;

/** A newer request has taken this one's place. */
class Superseded extends Error {}

/** @returns {Promise<WebAssembly.Module>} */
async function compileEngine() {
  const letters = atob(part("packed-engine").textContent);
  const packed = new Uint8Array(letters.length).map((_, k) => letters.charCodeAt(k));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

class Engine {
  #program = compileEngine();
  #script = URL.createObjectURL(new Blob([part("worker").textContent], { type: "text/javascript" }));
  #worker = new Worker(this.#script);
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {((error: Error) => void) | undefined} Rejects the solve that is running, if one is. */
  #abandon;

  /**
   * Requests are answered in order. It throws the engine's error message.
   * @template {keyof Replies} Task
   * @param {Task} task @param {object} request @param {Files} files
   * @returns {Promise<Replies[Task] & {milliseconds: number}>}
   */
  ask(task, request = {}, files = {}) {
    const reply = this.#last.then(() => this.#send(task, request, files));
    this.#last = reply.catch(() => undefined);
    return reply;
  }

  /** WebAssembly cannot be interrupted, so a long solve ends with its worker. */
  abandonSolve() {
    if (!this.#abandon) return;
    this.#worker.terminate();
    this.#worker = new Worker(this.#script);
    this.#abandon(new Superseded());
    this.#abandon = undefined;
  }

  /** @param {keyof Replies} task @param {object} request @param {Files} files @returns {Promise<any>} */
  async #send(task, request, files) {
    for (const [name, content] of Object.entries(files)) {
      if (new Blob([content]).size > mostBytes)
        throw new Error(`${name}: the playground's limit is ${mostBytes / 1e6} MB; the command takes more`);
    }
    const program = await this.#program;
    return new Promise((resolve, reject) => {
      this.#abandon = task === "solve" ? reject : undefined;
      this.#worker.onerror = () => reject(new Error("this browser could not start the engine"));
      this.#worker.onmessage = ({ data }) => {
        this.#abandon = undefined;
        if (data.error === undefined) resolve(data);
        else reject(new Error(data.error));
      };
      this.#worker.postMessage({ program, files: { ...files, request: JSON.stringify({ task, ...request }) } });
    });
  }
}

/** @type {Record<Kind, string[]>} What the engine calls the boxes' contents. */
const fileNames = { grid: ["grid"], heights: ["grid", "heights"], sequences: ["x", "y"] };

/** Heights with no grid mean ground of 1. @type {(input: Input) => boolean} */
const isBare = ({ kind, contents: [grid] }) => kind === "heights" && typeof grid === "string" && !grid.trim();

/** @param {Input} input @returns {[{input: string, flags: Argument[]}, Files]} */
function requestFor(input) {
  const { kind, contents, flags } = input;
  return [
    { input: kind === "heights" && !isBare(input) ? "grid and heights" : kind, flags },
    Object.fromEntries(fileNames[kind].map((name, k) => [name, contents[k]])),
  ];
}
