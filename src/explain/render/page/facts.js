// The engine's numbers, and the words for them. The page adds and compares, but solves nothing.
// The files of this folder are joined into one scope, after `scene` and `host`: see given.d.ts.

const exact = scene.sum === "int64";
const collecting = scene.method === "collect";

// An amount is a BigInt where the engine sums integers, and undefined where there is none.
/** @type {(text?: string) => Amount} */
const amount = (text) => (text === undefined ? undefined : exact ? BigInt(text) : Number(text));
const zero = amount("0");
const sum = (amounts) => amounts.reduce((total, part) => total + part, zero);
// A total after one more move: their sum, or under a bottleneck the worse of the two.
const extend = (total, cost) =>
  (!scene.bottleneck ? total + cost : (scene.goal === "max") === total < cost ? total : cost);
/** @type {(total: Amount) => Amount} The better that a total is, the lower this. */
const signed = (total) => (scene.goal === "max" ? -total : total);
/** @type {<T>(a: T, b: T) => number} For sorting. */
const ordering = (a, b) => Number(a > b) - Number(a < b);
const magnitude = (value) => Math.abs(Number(value));
const shortfall = (better, worse) => (scene.goal === "max" ? better - worse : worse - better);

// How far apart two sums may be from rounding alone, given their terms' count and total magnitude.
const unit = { int64: 0, float32: 2 ** -23, float64: 2 ** -52 }[scene.sum];
const rounding = (terms, size) => (scene.bottleneck ? 0 : terms * unit * size);

function show(value, digits = 6) {
  return String(exact ? value : Number(value.toPrecision(digits)));
}

const plus = (left, right) => (scene.bottleneck
  ? `${scene.goal === "max" ? "min" : "max"}(${show(left)}, ${show(right)})`
  : `${show(left)} ${right < 0 ? "−" : "+"} ${show(right < 0 ? -right : right)}`);

// Row by row, with null for a wall.
/** @type {Cell[]} */
const grid = (scene.cells ?? []).map((facts, index) => facts && {
  ...facts,
  index,
  row: Math.floor(index / scene.cols),
  col: index % scene.cols,
  value: amount(facts.value),
  own: amount(facts.own), // What it adds as a route's first cell.
  toEnd: amount(facts.toEnd),
  fromStart: amount(facts.fromStart),
  arrivals: [],
  ways: [],
  next: undefined,
  previous: undefined,
});
const cells = grid.filter(Boolean);
/** @type {Cell[][]} */
const groups = [];
for (const cell of cells) {
  const facts = scene.cells[cell.index];
  cell.ways = facts.ways.map(([to, cost, ...via]) =>
    ({ from: cell, to: grid[to], cost: amount(cost), via: via.map((index) => grid[index]) }));
  for (const way of cell.ways) way.to.arrivals.push(way);
  cell.next = grid[facts.next];
  cell.previous = grid[facts.previous];
  if (cell.group !== undefined) (groups[cell.group] ??= []).push(cell);
}

const cellAt = (row, col) => (col >= 0 && col < scene.cols ? grid[row * scene.cols + col] : null);
const inReach = cells.filter((cell) => cell.reachable);
const starts = cells.filter((cell) => cell.start);
const portals = (scene.portals ?? [])
  .map(([from, to]) => ({ from: grid[from], to: grid[to] }))
  .filter(({ from, to }) => from && to);
const best = {
  score: amount(scene.score),
  route: (scene.route ?? []).map((index) => grid[index]),
  gains: (scene.gains ?? []).map(amount),
};

// An exercise keeps all that tells of the best score to itself, until a route is finished.
let hidden = Boolean(scene.exercise);

// The best that a route can still add after it has entered the cell. Not for groups.
// A bottleneck may take the cell in again, which changes nothing.
const beyond = (cell, counted = cell.own) => (scene.bottleneck ? cell.toEnd : cell.toEnd - counted);
// The cells within the chain from one cell to the next.
const between = (from, to) => from.ways.find((way) => way.to === to)?.via ?? [];

const ranks = ["", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const suits = { C: "♣", D: "♦", H: "♥", S: "♠" };
const place = (cell) => `(${cell.row}, ${cell.col})`;
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);

function cellName(cell) {
  return cell.suit ? `${ranks[cell.value]}${suits[cell.suit]} at ${place(cell)}` : place(cell);
}

function moveName({ from, to }) {
  const via = between(from, to);
  if (via.length > 0) return `through ${via.map(place).join(", ")} to ${cellName(to)}`;
  const [down, right] = [to.row - from.row, to.col - from.col];
  if (Math.max(Math.abs(down), Math.abs(right)) !== 1) {
    const portal = portals.some((jump) => jump.from === from && jump.to === to);
    return `${portal ? "by portal" : "jump"} to ${cellName(to)}`;
  }
  const words = [["up", "", "down"][down + 1], ["left", "", "right"][right + 1]];
  return `${words.filter(Boolean).join("-")} to ${cellName(to)}`;
}
