// The controls and the text beside the grid. Text enters the page as text nodes, never as markup.

const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const allModes = ["answer", "ahead", "table", "route", "try"];
// Counts have no best route, and under turns a cell has no one total.
const ownModes = scene.counting ? ["ahead"] : scene.turns ? ["route"] : allModes.slice(1);
const modes = host.onMode ? ["answer", ...ownModes] : ownModes;
/** @type {Record<string, Lesson>} */
const lessons = {};
let mode = "table";
let timer;
let revealed = false; // The answer to this step's question is shown.

/** @type {Record<string, Tally>} */
const tallies = { ahead: new Tally(), table: new Tally() };

const isPredicting = () => mode in tallies && byId("ask").checked && lessons[mode].step < lessons[mode].last;
/** Whether the best score is kept off the screen. */
const isVeiled = () => hidden || (!scene.picture && (isPredicting() || (mode === "try" && !stopped && !byId("hints").checked)));

// The table is about the totals, which the numbers of moves would cover.
const numbersMoves = () => collecting && ["route", "try"].includes(mode);

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function paragraph(line) {
  if (!Array.isArray(line)) return element("p", line);
  return element("ul", ...line.map(({ text, chosen }) =>
    Object.assign(element("li", text), { className: chosen ? "chosen" : "" })));
}

// Unlike `disabled`, this lets a button keep the keyboard's focus.
const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", String(!enabled));

function showMoves(ways) {
  const focused = byId("moves").contains(document.activeElement);
  byId("moves").replaceChildren(...ways.map((way, k) => {
    const key = k < 9 ? [element("kbd", k + 1)] : [];
    const onclick = () => refresh(goTo(way.to));
    return Object.assign(element("button", ...key, moveName(way)), { onclick });
  }));
  if (focused) (byId("moves").querySelector("button") ?? board).focus({ preventScroll: true });
}

function summary() {
  const goal = scene.goal === "max" ? "highest" : "lowest";
  if (isVeiled()) return scene.counting ? "Count the routes." : `Find the route with the ${goal} score.`;
  if (scene.outcome) return `${scene.outcome}.`;
  return best.score === undefined ? "There is no route." : `The ${goal} score is ${show(best.score)}.`;
}

function showSecrets() {
  byId("summary").textContent =
    `${count(scene.rows, "row")}, ${count(scene.cols, "column")}. ${summary()}`;
  document.body.classList.toggle("exercise", hidden);
  document.body.classList.toggle("veiled", isVeiled());
  for (const id of allModes) byId(id).hidden = !modes.includes(id) || (hidden && id !== mode);
  byId("legend").textContent = legend();
}

/** The question that the reader has yet to answer. @returns {View["question"]} */
function openQuestion() {
  const lesson = lessons[mode];
  return lesson && byId("ask").checked && !revealed && !timer ? lesson.view(lesson.step).question : undefined;
}

/** @returns {string} */
function checkPrediction() {
  const right = isRight(byId("guess").value, openQuestion().answer);
  if (right === undefined) return "Type a number.";
  tallies[mode].record(lessons[mode].step, right);
  revealed = right;
  byId("guess").select();
  return right ? "Correct." : `Not ${byId("guess").value.trim()}. Try again, or press Step to see the answer.`;
}

/** The keyboard goes to and fro between the prediction and Step. @param {boolean} asking */
function showQuiz(asking) {
  if (asking !== byId("quiz").hidden) return;
  const hadFocus = byId("quiz").contains(document.activeElement);
  byId("quiz").hidden = !asking;
  byId("guess").value = "";
  if (asking && document.activeElement !== byId("position")) byId("guess").focus({ preventScroll: true });
  if (hadFocus) byId("forward").focus({ preventScroll: true });
}

function refresh(refusal) {
  const lesson = lessons[mode];
  const isOver = lesson ? mode in tallies && lesson.step === lesson.last : stopped;
  if (isOver) hidden = false;
  showSecrets();
  const whole = lesson ? lesson.view(lesson.step) : attemptView();
  const asking = Boolean(openQuestion());
  const view = asking ? withoutAnswer(whole) : whole;
  showQuiz(asking);
  if (lesson) {
    Object.assign(byId("position"), { max: lesson.last, value: lesson.step });
    byId("play").textContent = timer ? "Pause" : "Play";
    enable("back", lesson.step > 0);
    enable("forward", lesson.step < lesson.last);
  } else {
    if (byId("hints").checked && !hidden) view.filled = inReach;
    byId("confirm").textContent = trail.length === 0 ? "Start here" : "Stop here";
    enable("confirm", canConfirm());
  }
  showMoves(lesson ? [] : openWays());
  markBoard(view, numbersMoves());
  const frontier = view.frontier?.length ? `The frontier, in dotted outlines, has ${count(view.frontier.length, "cell")}.` : "";
  const lines = [refusal ?? "", ...view.lines, frontier, (lesson && isOver && tallies[mode].summary()) || ""];
  const formula = view.formula ? [Object.assign(element("code", view.formula), { className: "formula" })] : [];
  byId("story").replaceChildren(
    element("h2", view.heading), ...formula, ...lines.filter((line) => line.length > 0).map(paragraph));
}

function pause() {
  clearInterval(timer);
  timer = undefined;
}

function seek(step) {
  pause();
  revealed = false;
  lessons[mode].step = Math.max(0, Math.min(step, lessons[mode].last));
}

function togglePlay() {
  const lesson = lessons[mode];
  if (timer || lesson.last === 0) return pause();
  lesson.step = lesson.step === lesson.last ? 0 : lesson.step + 1;
  if (lesson.step === lesson.last) return undefined;
  timer = setInterval(() => {
    if (++lesson.step === lesson.last) pause();
    refresh();
  }, Math.max(60, Math.min(1000, 30000 / lesson.last)));
  return undefined;
}

function setMode(name) {
  pause();
  mode = name;
  revealed = false;
  for (const id of modes) byId(id).setAttribute("aria-pressed", String(id === mode));
  host.onMode?.(mode);
  byId("asking").hidden = mode === "route";
  byId("player").hidden = mode === "try";
  byId("tools").hidden = mode !== "try";
  byId("keys").textContent = mode === "try"
    ? "Keys: arrows move; Home, Page Up, End and Page Down move diagonally; a digit makes that " +
      "move of the list; Enter starts; S stops; Backspace undoes; Escape restarts."
    : "Keys: the left and right arrows step; Home and End jump; Space plays.";
}

function pick(cell) {
  if (mode === "answer") return undefined;
  if (mode === "try") return goTo(cell);
  if (hidden) return "In an exercise, the cells come one after another.";
  const step = lessons[mode].stepOf(cell);
  if (step !== undefined) return seek(step);
  return `${capital(cellName(cell))} is ${cell.reachable ? "not on the route" : "out of reach"}.`;
}

// An action returns nothing, or a sentence on why it did nothing.
const actions = {
  back: () => seek(lessons[mode].step - 1),
  forward: () => {
    if (!openQuestion()) return seek(lessons[mode].step + 1);
    tallies[mode].skip(lessons[mode].step);
    revealed = true;
    return undefined;
  },
  play: togglePlay,
  undo,
  restart: () => rewind(0),
  confirm: confirmHere,
  surrender: () => {
    hidden = false;
    setMode("route");
    board.focus({ preventScroll: true });
  },
};
const lessonKeys = {
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  Home: () => seek(0),
  End: () => (hidden ? undefined : seek(Infinity)),
  " ": () => (hidden ? undefined : togglePlay()),
};
// To stop gives the answer away, so Enter, which is easy to press by habit, does not.
const attemptKeys = {
  Enter: () => (trail.length === 0 ? confirmHere() : "To end your route here, press S or Stop here."),
  s: confirmHere,
  S: confirmHere,
  Backspace: undo,
  Escape: actions.restart,
};
const directions = {
  Home: [-1, -1], ArrowUp: [-1, 0], PageUp: [-1, 1],
  ArrowLeft: [0, -1], ArrowRight: [0, 1],
  End: [1, -1], ArrowDown: [1, 0], PageDown: [1, 1],
};

function actionFor(key) {
  if (mode !== "try") return lessonKeys[key];
  if (directions[key]) return () => goToward(...directions[key]);
  const way = /^[1-9]$/.test(key) && openWays()[key - 1];
  return way ? () => goTo(way.to) : attemptKeys[key];
}

function onKey(event) {
  if (mode === "answer" || event.altKey || event.ctrlKey || event.metaKey) return;
  // The slider and the fields have keys of their own, and from the story they scroll the page.
  if (event.target.matches("input:not([type=checkbox]), textarea, select, #story")) return;
  const presses = ["Enter", " "].includes(event.key) && event.target.matches("button, input, a, summary");
  const action = presses ? undefined : actionFor(event.key);
  if (!action) return;
  event.preventDefault();
  refresh(action());
}

function legend() {
  const forwards = ["answer", "ahead"].includes(mode);
  const meaning = scene.counting ? "the number of routes that arrive there"
    : `its best total ${forwards ? "from the start" : "to the end"}`;
  return [
    "Cells are (row, column), from 0.",
    !hidden && `A cell's blue label is ${meaning}.`,
    dense && "S marks a start, and E an end.",
    cells.some(heatOf) && "The stronger a cell's colour, the higher its value.",
    numbersMoves() &&
      "Orange numbers count the moves of a route that comes back, to the cells with +.",
    !hidden && !forwards && inReach.some((cell) => cell.toEnd === undefined) &&
      "× means that no end can be reached.",
    !hidden && groups.some((group) => group.length > 1) &&
      "An outline joins cells that can reach each other.",
    cells.length < grid.length && "Hatched cells cannot be entered.",
    cells.some((cell) => !cell.reachable) && "Faded cells are out of reach.",
    portals.length > 0 && "A dotted arrow is a portal.",
  ].filter(Boolean).join(" ");
}

function openGrid() {
  const makers = { answer: answerLesson, ahead: forwardLesson, table: tableLesson, route: routeLesson };
  for (const id of modes) if (makers[id]) lessons[id] = makers[id]();
  drawBoard((cell) => refresh(pick(cell)));
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => refresh(action());
  for (const id of modes) {
    byId(id).onclick = () => {
      refresh(setMode(id));
      board.focus({ preventScroll: true });
    };
  }
  byId("position").oninput = () => refresh(seek(Number(byId("position").value)));
  byId("hints").onchange = byId("ask").onchange = () => refresh();
  byId("quiz").onsubmit = (event) => {
    event.preventDefault();
    refresh(checkPrediction());
  };
  document.addEventListener("keydown", onKey, { signal: host.signal });
  host.signal?.addEventListener("abort", pause);
  if (modes.includes("try")) rewind(0);
  const exercised = ownModes.find((id) => id === scene.lesson && id in tallies) ?? (scene.counting ? "ahead" : "try");
  if (hidden && exercised !== "try") byId("ask").checked = true;
  refresh(setMode(hidden ? exercised : host.onMode ? "answer" : "table"));
}

function openPicture() {
  showSecrets();
  host.onMode?.("answer");
  byId("large").classList.toggle("counts", Boolean(scene.outcome));
  byId("caption").hidden = Boolean(scene.outcome);
  Object.assign(byId("picture"), {
    src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(scene.picture)}`,
    alt: scene.outcome ??
      `A heat map of the grid${best.score === undefined ? "" : ", with the best route on it"}`,
  });
}

document.title = `${scene.title} - gridwalk`;
byId("title").textContent = scene.title;
byId("notes").textContent = scene.notes.join("\n");
byId("notes").hidden = scene.notes.length === 0;
byId("large").hidden = !scene.picture;
byId("small").hidden = Boolean(scene.picture);
document.body.classList.toggle("dense", dense);
if (scene.picture) openPicture();
else openGrid();
