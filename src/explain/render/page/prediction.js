// Holds a cell's total back until the reader has predicted it, and keeps the tally.

/** @param {View} view It has a question. @returns {View} */
function withoutAnswer(view) {
  const { current, question } = view;
  const dead = view.table ? "" : " Type x if no end can be reached.";
  return {
    ...view,
    formula: undefined,
    lines: [`What is its ${question.about}?${dead}`],
    filled: view.filled.filter((cell) => !current.includes(cell)),
    pointers: view.pointers.filter(({ from, to }) => !current.includes(from) && !current.includes(to)),
  };
}

/**
 * Integers must match exactly. Others need three digits, as the table shows only four.
 * @param {string} typed @param {Amount | undefined} answer
 * @returns {boolean | undefined} Nothing if this is no prediction.
 */
function isRight(typed, answer) {
  const word = typed.trim().replace("−", "-").replace(",", ".");
  if (/^[x×]$/i.test(word)) return answer === undefined;
  if (word === "" || !Number.isFinite(Number(word))) return undefined;
  if (answer === undefined) return false;
  if (!exact) return Math.abs(Number(word) - answer) <= 0.005 * Math.abs(answer);
  return /^[-+]?\d+$/.test(word) ? amount(word) === answer : Number(word) === Number(answer);
}

/** How one lesson's predictions went. A cell whose answer has been seen no longer counts. */
class Tally {
  /** @type {Map<number, {tries: number, isRight?: boolean}>} By step. */
  #cells = new Map();

  /** @param {number} step @param {boolean} right */
  record(step, right) {
    const { tries = 0, isRight: settled } = this.#cells.get(step) ?? {};
    if (settled === undefined) this.#cells.set(step, { tries: tries + 1, isRight: right || undefined });
  }

  /** @param {number} step */
  skip(step) {
    if (!this.#cells.get(step)?.isRight) this.#cells.set(step, { tries: 0, isRight: false });
  }

  /** @returns {string} Empty if no cell was asked. */
  summary() {
    const all = [...this.#cells.values()];
    const right = all.filter((cell) => cell.isRight);
    const atOnce = right.filter((cell) => cell.tries === 1).length;
    return all.length === 0 ? "" : `You predicted ${atOnce} of ${count(all.length, "cell")} at the first try` +
      `${right.length > atOnce ? `, and ${right.length - atOnce} more at a later try` : ""}.`;
  }
}
