// The reader's own route, and where it fell behind the best.

// Each entry has the route's `total` so far, its `outlook` (the best score still possible, if any)
// and `banked`, the part of the cell's total to the end that is in the route's total already.
const trail = [];
let stopped = false;
let cursor = starts[0]; // The start on offer while the trail is empty.

const bestSize = best.gains.reduce((size, gain) => size + magnitude(gain), 0);

function enter(cell, cost) {
  const last = trail.at(-1);
  const gain = trail.some((entry) => entry.cell === cell) ? zero : cost;
  const total = last ? extend(last.total, gain) : gain;
  const banked = collecting && last?.cell.group === cell.group ? last.banked + gain : cell.own;
  const outlook = cell.toEnd === undefined ? undefined : extend(total, beyond(cell, banked));
  const size = (last?.size ?? bestSize) + magnitude(gain);
  trail.push({ cell, total, banked, outlook, size });
  // To stop gives the answer away, so an exercise never does on its start without being told to.
  stopped = Boolean(cell.end) && cell.ways.length === 0 && !(hidden && trail.length === 1);
}

function rewind(length) {
  trail.length = length;
  stopped = false;
  if (length === 0 && starts.length === 1) enter(cursor, cursor.own);
}

function undo() {
  if (stopped && trail.at(-1).cell.ways.length > 0) stopped = false;
  else rewind(Math.max(trail.length - 1, 0));
}

const openWays = () => (stopped ? [] : (trail.at(-1)?.cell.ways ?? []));

// Returns why the cell cannot come next, if it cannot.
function goTo(cell) {
  if (trail.length === 0) {
    if (!cell?.start) return "A route cannot start there.";
    cursor = cell;
    return enter(cell, cell.own);
  }
  // Only a collector gains by coming back. Any other return to the trail takes moves back.
  const earlier = collecting ? -1 : trail.findIndex((entry) => entry.cell === cell);
  if (earlier >= 0) return earlier < trail.length - 1 ? rewind(earlier + 1) : undefined;
  const way = openWays().find(({ to }) => to === cell);
  if (way) return enter(cell, way.cost);
  return stopped ? "Your route has ended. Undo or restart." : "No move leads there.";
}

function goToward(down, right) {
  const from = trail.at(-1)?.cell ?? cursor;
  if (!from) return undefined;
  const neighbour = cellAt(from.row + down, from.col + right);
  if (trail.length > 0) return goTo(neighbour);
  const following = starts.at((starts.indexOf(cursor) + (down || right)) % starts.length);
  cursor = neighbour?.start ? neighbour : following;
  return undefined;
}

const canConfirm = () => Boolean(trail.length === 0 ? cursor : !stopped && trail.at(-1).cell.end);

function confirmHere() {
  if (trail.length === 0) return goTo(cursor);
  if (!trail.at(-1).cell.end) return "A route cannot end here.";
  stopped = true;
  return undefined;
}

// Each drop in the outlook. The drops of a finished route add up to its distance from the best.
function findLosses() {
  const losses = [];
  let outlook = best.score;
  const compare = (entry, next, what, why = "") => {
    if (outlook === undefined) return;
    const loss = next === undefined ? undefined : shortfall(outlook, next);
    const size = entry.size + magnitude(entry.cell.toEnd ?? zero);
    if (loss <= rounding(trail.length + best.route.length, size)) return;
    const effect = loss === undefined ? "left no way to an end" : `lost ${show(loss)}${why}`;
    losses.push({ cell: entry.cell, loss, text: `${what} ${effect}.` });
    outlook = next;
  };
  const leftBehind = ({ cell, banked }) => {
    const held = collecting ? sum(groups[cell.group].map(({ value }) => value)) : banked;
    const left = held - banked > rounding(trail.length, magnitude(held));
    return left ? `, leaving ${show(held - banked)} behind in the group` : "";
  };
  trail.forEach((entry, k) => {
    if (k === 0) return compare(entry, entry.outlook, `Starting on ${cellName(entry.cell)}`);
    const [from, to] = [trail[k - 1].cell, entry.cell];
    if (collecting && from.group === to.group) return;
    const move = `Move ${k}, ${moveName({ from, to })},`;
    compare(entry, entry.outlook, move, leftBehind(trail[k - 1]));
  });
  const last = trail.at(-1);
  if (stopped) compare(last, last.total, `Stopping on ${cellName(last.cell)}`, leftBehind(last));
  return losses;
}

function standing({ total, outlook }, losses) {
  if (outlook === undefined) return "No end can be reached from here.";
  if (losses.length === 0) return stopped ? "That is a best route." : "The best score is still in reach.";
  const distance = show(shortfall(best.score, stopped ? total : outlook));
  return stopped ? `That is ${distance} away from the best score, ${show(best.score)}.`
    : `At best you now finish ${distance} away from the best score.`;
}

function task({ cell }) {
  if (cell.ways.length === 0) {
    return `No move leads on. ${cell.end ? "Stop here to see how you did." : "Undo, or give up."}`;
  }
  return cell.end ? "Go on, or stop here to see how you did." : "Go on to an end to see how you did.";
}

/** @returns {View} */
function attemptView() {
  if (!cursor) return { heading: "No route", lines: ["Every start is a wall."] };
  if (trail.length === 0) {
    const lines = [`Pick any dashed cell, or press Enter to start on ${cellName(cursor)}.`];
    return { heading: "Choose a start", lines, current: [cursor], offered: starts };
  }
  const last = trail.at(-1);
  const losses = hidden ? [] : findLosses();
  const moves = count(trail.length - 1, "move");
  return {
    heading: `${stopped ? "You finished with" : "You have"} ${show(last.total)} after ${moves}`,
    lines: [`You are on ${cellName(last.cell)}.`, hidden ? task(last) : standing(last, losses), losses],
    current: [last.cell],
    offered: openWays().map(({ to }) => to),
    route: trail.map(({ cell }) => cell),
    losses,
  };
}
