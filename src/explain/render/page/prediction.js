// Holds a cell's total back until the reader has predicted it.

/** @param {View} view It has a question. @returns {View} */
function withoutAnswer(view) {
  const { current, question } = view;
  const dead = view.table ? "" : " Type x if no end can be reached.";
  return {
    ...view,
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
