// The lesson that fills the table from the start on, with best totals or with numbers of routes.

/** Cells, or groups, each after all that its entry depends on. @returns {Cell[][]} */
function forwardOrder() {
  /** @type {(cell: Cell) => boolean} */
  const hasTotal = (cell) => cell.fromStart !== undefined;
  if (scene.method !== "dijkstra") return fillingOrder().reverse().filter(([cell]) => hasTotal(cell));
  return inReach
    .filter(hasTotal)
    .sort((a, b) => ordering(signed(a.fromStart), signed(b.fromStart)) || a.depth - b.depth)
    .map((cell) => [cell]);
}

/** @param {Cell} cell @param {Set<Cell>} filled @returns {View} */
function arrivalStep(cell, filled) {
  const ways = cell.arrivals.filter(({ from }) => filled.has(from) || from === cell.previous);
  const options = ways.map(({ from, cost }) => option(
    `from ${cellName(from)}: ${plus(from.fromStart, cost)} = ${show(extend(from.fromStart, cost))}`,
    from === cell.previous));
  if (cell.start) options.push(option(`start here: ${show(cell.own)}`, !cell.previous));
  const terms = [...ways.map(({ from, cost }) => plus(from.fromStart, cost)), ...(cell.start ? [show(cell.own)] : [])];
  return {
    heading: `Reaching ${cellName(cell)}`,
    formula: `best${place(cell)} = ${bestOf(terms)} = ${show(cell.fromStart)}`,
    lines: ["How a route can get here:", options, `Its total is ${show(cell.fromStart)}.`],
    offered: ways.map(({ from }) => from),
    question: { about: "best total from the start", answer: cell.fromStart },
  };
}

/** @param {Cell[]} group @returns {View} */
function groupArrivalStep(group) {
  const [first] = group;
  const held = sum(group.map((cell) => cell.value));
  const outside = group.flatMap((cell) => cell.arrivals).map(({ from }) => from)
    .filter((from) => from.reachable && from.group !== first.group);
  const origins = [...new Map(outside.map((from) => [from.group, from])).values()];
  const before = first.fromStart - held;
  const slack = rounding(cells.length, magnitude(held) + magnitude(first.fromStart));
  const options = origins.map((from) =>
    option(`from ${cellName(from)}: ${show(from.fromStart)}`, magnitude(from.fromStart - before) <= slack));
  if (group.some((cell) => cell.start)) options.push(option("start here: 0", magnitude(before) <= slack));
  const terms = [...origins.map((from) => show(from.fromStart)), ...(group.some((cell) => cell.start) ? ["0"] : [])];
  return {
    heading: group.length > 1 ? `A group of ${group.length} cells` : `Reaching ${cellName(first)}`,
    formula: `best${place(first)} = ${bestOf(terms)} + ${show(held)} = ${show(first.fromStart)}`,
    lines: [`It holds ${show(held)}. What a route can bring along:`, options,
      `Its total is ${plus(before, held)} = ${show(first.fromStart)}.`],
    offered: origins,
    question: { about: "best total from the start", answer: first.fromStart },
  };
}

/** @param {Cell} cell @returns {View} */
function countStep(cell) {
  const { best: onlyBest, mod } = scene.counting;
  /** @type {(text: string, total: Amount) => Choice} */
  const weigh = (text, total) => (onlyBest
    ? option(`${text}, with the total ${show(total)}`, total === cell.fromStart) : option(text, false));
  const ways = cell.arrivals.filter(({ from }) => from.reachable);
  const options = ways.map(({ from, cost }) =>
    weigh(`from ${cellName(from)}: ${from.count}`, from.fromStart + cost));
  if (cell.start) options.push(weigh("start here: 1", cell.own));
  const counts = (/** @type {Amount} */ total) => !onlyBest || total === cell.fromStart;
  const terms = [...ways.filter(({ from, cost }) => counts(from.fromStart + cost)).map(({ from }) => from.count),
    ...(cell.start && counts(cell.own) ? ["1"] : [])];
  const verdict = `${onlyBest ? "The best ones" : "They"} add up to ${cell.count}${mod ? `, modulo ${mod}` : ""}.`;
  return {
    heading: `Reaching ${cellName(cell)}`,
    formula: `routes${place(cell)} = ${terms.join(" + ")} = ${cell.count}${mod ? ` (mod ${mod})` : ""}`,
    lines: ["The routes that arrive here:", options, verdict],
    offered: ways.map(({ from }) => from),
    question: cell.count === "many" ? undefined
      : { about: `number of ${onlyBest ? "best " : ""}routes`, answer: amount(cell.count) },
  };
}

/** @returns {string} */
function forwardIdea() {
  if (scene.counting) {
    return "Ask of each cell: how many routes arrive here? Add up the counts of the cells that lead " +
      `to it${scene.counting.best ? " with the best total" : ""}.`;
  }
  const ask = "Ask of each cell: what is the best total from the start up to here?";
  if (collecting) return `${ask} Cells that can all reach each other form a group, and share one total.`;
  return scene.method === "dijkstra"
    ? `${ask} The search settles the cell with the best total next, as no later one can improve on it.`
    : `${ask} It comes from the best of the cells that lead to it, and those are filled first.`;
}

/** @returns {Lesson} */
function forwardLesson() {
  const order = forwardOrder();
  /** @type {(step: number) => View} */
  const tell = (step) => {
    if (step === 0) {
      return { heading: "Work from the start on", lines: [forwardIdea(), "Press Step or Play, or pick any cell."] };
    }
    const filled = order.slice(0, step).flat();
    const current = order[step - 1];
    if (!current) {
      const verdict = scene.outcome ? `${scene.outcome}.` : best.score === undefined ? conclusion()
        : `The route ends on ${cellName(best.route.at(-1))}, with the total ${show(best.score)}: the answer.`;
      return { heading: "The table is full", lines: [verdict], filled, route: best.route };
    }
    const pointers = collecting ? []
      : filled.filter((cell) => cell.previous).map((to) => ({ from: to.previous, to }));
    const told = scene.counting ? countStep(current[0])
      : collecting ? groupArrivalStep(current) : arrivalStep(current[0], new Set(filled));
    const frontier = frontierOf(filled, (cell) => cell.ways.map(({ to }) => to));
    return { current, filled, pointers, frontier, ...told };
  };
  return {
    step: 0,
    last: order.length + 1,
    view: (step) => ({ ...tell(step), table: "fromStart" }),
    stepOf: (cell) => order.findIndex((part) => part.includes(cell)) + 1 || undefined,
  };
}
