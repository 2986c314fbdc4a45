// What there is to step through. A lesson has steps 0 to `last`, and a view of each: what to
// mark on the grid, a heading, and lines of text, where a list of options is a nested array.

// Cells, or groups, in an order where each comes after all that its total depends on.
function fillingOrder() {
  if (scene.method === "dijkstra") {
    const distance = (cell) => (cell.toEnd === undefined ? Infinity : signed(beyond(cell)));
    const compare = (a, b) => ordering(distance(a), distance(b));
    return [...inReach].sort((a, b) => compare(a, b) || ordering(!a.end, !b.end)).map((cell) => [cell]);
  }
  const parts = collecting ? groups : grid.map((cell) => cell && [cell]);
  const partOf = (cell) => parts[collecting ? cell.group : cell.index];
  const ways = cells.flatMap((cell) => cell.ways);
  const drift = (axis) => Math.sign(ways.reduce((d, way) => d + way.to[axis] - way.from[axis], 0));
  const [down, right] = [drift("row") || 1, drift("col") || 1];
  const order = new Set();
  const visit = (first) => {
    for (const pending = [first]; pending.length > 0;) {
      const part = pending.at(-1);
      const next = part.flatMap((cell) => cell.ways).map(({ to }) => partOf(to))
        .find((other) => other && other !== part && !order.has(other));
      if (next) pending.push(next);
      else order.add(pending.pop());
    }
  };
  const lastFirst = (a, b) => (b.row - a.row) * down || (b.col - a.col) * right;
  for (const cell of [...inReach].sort(lastFirst)) visit(partOf(cell));
  return [...order];
}

const option = (text, chosen) => ({ text: capital(text) + (chosen ? " (best)" : ""), chosen });
const noEnd = "No end can be reached from here.";

/** The best of some terms, as a formula. @type {(terms: string[]) => string} */
const bestOf = (terms) => (terms.length === 1 ? terms[0] : `${scene.goal}(${terms.join(", ")})`);

/**
 * The cells that a search has found, and has not yet settled.
 * @param {Cell[]} settled @param {(cell: Cell) => Cell[]} neighbours @returns {Cell[]}
 */
function frontierOf(settled, neighbours) {
  const known = new Set(settled);
  return scene.method === "dijkstra" ? [...new Set(settled.flatMap(neighbours))].filter((cell) => !known.has(cell)) : [];
}

function cellStep([cell], filled) {
  const ways = cell.ways.filter(({ to }) => filled.includes(to) || to === cell.next);
  const options = ways.map((way) => {
    if (way.to.toEnd === undefined) return option(`${moveName(way)}: a dead end`, false);
    const worth = extend(way.cost, beyond(way.to));
    const parts = way.cost === way.to.own ? "" : `${plus(way.cost, beyond(way.to))} = `;
    return option(`${moveName(way)}: ${parts}${show(worth)}`, way.to === cell.next);
  });
  if (cell.end) options.push(option(`stop here, at an end${scene.bottleneck ? "" : ": 0"}`, !cell.next));
  const chosen = ways.find(({ to }) => to === cell.next);
  const onward = scene.bottleneck && chosen ? extend(chosen.cost, beyond(chosen.to)) : undefined;
  const verdict = cell.toEnd === undefined ? noEnd
    : `Its total is ${plus(cell.own, onward ?? beyond(cell))} = ${show(cell.toEnd)}.`;
  const own = scene.freeStart ? "Only moves have a cost." : `It is worth ${show(cell.own)}.`;
  const terms = [
    ...ways.filter(({ to }) => to.toEnd !== undefined).map((way) => show(extend(way.cost, beyond(way.to)))),
    ...(cell.end ? [show(scene.bottleneck ? cell.own : zero)] : []),
  ];
  const joined = scene.bottleneck ? `${scene.goal === "max" ? "min" : "max"}(${show(cell.own)}, ${bestOf(terms)})`
    : `${scene.freeStart ? "" : `${show(cell.own)} + `}${bestOf(terms)}`;
  return {
    heading: `From ${cellName(cell)}`,
    formula: cell.toEnd === undefined ? undefined : `best${place(cell)} = ${joined} = ${show(cell.toEnd)}`,
    lines: options.length > 0 ? [`${own} What can follow it:`, options, verdict] : [verdict],
    offered: ways.map(({ to }) => to),
  };
}

function groupStep(group) {
  const [first] = group;
  const held = sum(group.map((cell) => cell.value));
  const leaving = group.flatMap((cell) => cell.ways).filter(({ to }) => to.group !== first.group);
  const exits = [...new Map(leaving.map((way) => [way.to.group, way])).values()];
  const slack = rounding(cells.length, magnitude(held) + magnitude(first.toEnd ?? zero));
  const gives = (more) => first.toEnd !== undefined && more !== undefined &&
    magnitude(first.toEnd - held - more) <= slack;
  const options = exits.map((way) => {
    const worth = way.to.toEnd === undefined ? "a dead end" : show(way.to.toEnd);
    const origin = group.length > 1 ? `from ${place(way.from)} ` : "";
    return option(`${origin}${moveName(way)}: ${worth}`, gives(way.to.toEnd));
  });
  if (group.some((cell) => cell.end)) options.push(option("stop here: 0", gives(zero)));
  const holding = group.length > 1
    ? `These cells can all reach each other, so a route can take all that they hold: ${show(held)}.`
    : `No route comes back to this cell, so it is a group by itself. It holds ${show(held)}.`;
  const verdict = first.toEnd === undefined ? noEnd
    : `Its total is ${plus(held, first.toEnd - held)} = ${show(first.toEnd)}.`;
  const terms = [...exits.filter(({ to }) => to.toEnd !== undefined).map(({ to }) => show(to.toEnd)),
    ...(group.some((cell) => cell.end) ? ["0"] : [])];
  return {
    heading: group.length > 1 ? `A group of ${group.length} cells` : `From ${cellName(first)}`,
    formula: first.toEnd === undefined ? undefined
      : `best${place(first)} = ${show(held)} + ${bestOf(terms)} = ${show(first.toEnd)}`,
    lines: options.length > 0 ? [`${holding} What can follow:`, options, verdict] : [verdict],
    offered: exits.map(({ to }) => to),
    pointers: exits.filter(({ to }) => gives(to.toEnd)),
  };
}

const ideas = {
  bottleneck: "Only a route's worst cell counts. Ask of each cell: how good can that be, from here " +
    "to the end? It is the worse of its own worth and the best of the cells that it can move to.",
  sweep: "Ask of each cell: what is the best total from here to the end? Near the end that is " +
    "easy. Every other cell adds its own worth to the best of the cells that it can move to.",
  collect: "Cells that can all reach each other form a group. A route can empty a group, but " +
    "once it leaves it can never return. So each group adds what it holds to the best of the " +
    "groups that it leads to.",
  dijkstra: "Ask of each cell: what is the lowest total from here to the end? No move is " +
    "cheaper than nothing, so the cells can be settled in order, the nearest to the end first.",
};

function conclusion() {
  if (best.score === undefined) return "No start leads to an end, so there is no route.";
  const start = starts.length > 1 ? "The best start" : "The start";
  return `${start}, ${cellName(best.route[0])}, has the total ${show(best.score)}: the answer.`;
}

/** @returns {Lesson} */
function tableLesson() {
  const order = fillingOrder();
  const view = (step) => {
    if (step === 0) {
      const lines = [ideas[scene.bottleneck ? "bottleneck" : scene.method], "Press Step or Play, or pick any cell."];
      return { heading: "Work from the end back to the start", lines };
    }
    const filled = order.slice(0, step).flat();
    const pointers = collecting ? []
      : filled.filter((cell) => cell.next).map((from) => ({ from, to: from.next }));
    const current = order[step - 1];
    if (!current) {
      return { heading: "The table is full", lines: [conclusion()], filled, route: best.route };
    }
    const told = (collecting ? groupStep : cellStep)(current, filled);
    const question = { about: "best total to the end", answer: current[0].toEnd };
    const frontier = frontierOf(filled, (cell) => cell.arrivals.map(({ from }) => from));
    return { current, filled, pointers, frontier, question, ...told };
  };
  const stepOf = (cell) => order.findIndex((part) => part.includes(cell)) + 1 || undefined;
  return { step: 0, last: order.length + 1, view, stepOf };
}

/** @returns {Lesson} */
function routeLesson() {
  const { route, gains } = best;
  const filled = scene.turns ? [] : inReach;
  const last = Math.max(route.length - 1, 0);
  const view = (step) => {
    if (route.length === 0) return { heading: "No route", lines: [conclusion()], filled };
    const to = route[step];
    const totalAt = (k) => gains.slice(0, k + 1).reduce((total, gain) => extend(total, gain));
    const move = step === 0 ? `start on ${cellName(to)}` : moveName({ from: route[step - 1], to });
    const lines = [
      `${capital(move)}${!scene.turns && route.indexOf(to) < step ? ", which has been counted already" : ""}.`,
      `So far: ${step > 0 ? `${plus(totalAt(step - 1), gains[step])} = ` : ""}${show(totalAt(step))}.`,
    ];
    if (step === last) lines.push(`The route ends here, with the best score: ${show(best.score)}.`);
    const heading = step === 0 ? "The start" : `Move ${step} of ${last}`;
    return { heading, lines, filled, current: [to], route: route.slice(0, step + 1) };
  };
  const stepOf = (cell) => (route.includes(cell) ? route.indexOf(cell) : undefined);
  return { step: 0, last, view, stepOf };
}

/** The whole answer at once. @returns {Lesson} */
function answerLesson() {
  /** @type {View} */
  const view = { heading: "", lines: [], filled: inReach, route: best.route, table: "fromStart" };
  return { step: 0, last: 0, view: () => view, stepOf: () => 0 };
}
