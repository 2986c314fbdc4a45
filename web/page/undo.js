// The states of the form that Undo and Redo move between.

/** @typedef {{input: Input, example: Example | undefined, word: string}} State */

const mostStates = 100;

/** @type {(a: Input, b: Input) => boolean} */
const isSameInput = (a, b) => a.kind === b.kind && JSON.stringify(a.flags) === JSON.stringify(b.flags) &&
  a.contents.every((content, k) => content === b.contents[k]);

class UndoList {
  /** @type {State[]} */
  #states = [];
  #at = -1;
  #action = "";

  /**
   * @param {State} state
   * @param {string} action Names a stroke or a field. Changes in a row under one name are one step.
   */
  record(state, action) {
    if (this.#at >= 0 && isSameInput(this.#states[this.#at].input, state.input)) return;
    const kept = action && action === this.#action ? this.#at : this.#at + 1;
    this.#states = [...this.#states.slice(0, kept), state].slice(-mostStates);
    this.#at = this.#states.length - 1;
    this.#action = action;
  }

  /** @param {-1 | 1} direction @returns {State | undefined} */
  move(direction) {
    const state = this.#states[this.#at + direction];
    if (state) this.#at += direction;
    this.#action = "";
    return state;
  }
}
