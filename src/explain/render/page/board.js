// The grid on the screen. It is drawn once, and then marked to match a view.

const board = document.getElementById("board");
const gap = dense ? 4 : 20;
const margin = dense ? 26 : 30;
const pitch = { x: face.width + gap, y: face.height + gap };
const centre = ({ row, col }) => [margin + (col + 0.5) * pitch.x, margin + (row + 0.5) * pitch.y];
const nodes = new Map();
let marks;
/** @type {Table | undefined} */
let shownTable;

function drawArrow(parent, kind, { from, to }) {
  if (from === to) return;
  const [[x, y], [toX, toY]] = [centre(from), centre(to)];
  const [dx, dy] = [toX - x, toY - y];
  const length = Math.hypot(dx, dy);
  const inset = length * Math.min(face.width / Math.abs(dx), face.height / Math.abs(dy)) * 0.5 - (dense ? 2 : 4);
  const far = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col)) > 1;
  // Where a move can be made both ways, each keeps to its own side.
  const side = collecting && to.ways.some((way) => way.to === from) ? face.height * 0.16 : 0;
  const head = (kind === "route" ? 9 : 6) * (dense ? 0.45 : 1);
  const [tip, neck] = [length - inset, length - inset - 1.5 * head];
  const bend = far ? side + face.height : side;
  const slant = (Math.atan2(side - bend, (neck - inset) / 2) * 180) / Math.PI;
  const arrow = draw(parent, "g", {
    class: `arrow ${kind}`,
    transform: `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  });
  const shaft = `M${inset} ${side}Q${(inset + neck) / 2} ${bend} ${neck + 1} ${side}`;
  draw(arrow, "path", { class: "shaft", d: shaft });
  draw(arrow, "path", {
    class: "head",
    d: `M0 ${-head}L${tip - neck} 0L0 ${head}Z`,
    transform: `translate(${neck} ${side}) rotate(${slant})`,
  });
}

// The outline of a group: every side of its cells that faces another group.
function fence(group) {
  const sides = (cell) => [[0, 1], [1, 0], [0, -1], [-1, 0]].map(([down, right]) => {
    if (cellAt(cell.row + down, cell.col + right)?.group === cell.group) return "";
    const [x, y] = centre(cell);
    const corner = (turn) =>
      `${x + ((right || turn) * pitch.x) / 2} ${y + ((down || turn) * pitch.y) / 2}`;
    return `M${corner(-1)}L${corner(1)}`;
  });
  return group.flatMap(sides).join("");
}

// Starts and ends are named, unless they are everywhere.
function drawTags(layer) {
  const named = ["start", "end"].filter((tag) => !cells.every((cell) => cell[tag]));
  for (const cell of cells) {
    const [x, y] = centre(cell);
    named.filter((tag) => cell[tag]).forEach((tag, k) => {
      nodes.get(cell).classList.add(`is-${tag}`);
      const [across, down] = dense ? [-face.width / 2 - 3, (k - 0.5) * face.height + 3] : [0, (k - 0.5) * (face.height + 14)];
      const flag = draw(layer, "g", {
        class: `flag ${tag}`,
        "data-cell": `${cell.row}-${cell.col}`,
        transform: `translate(${x + across} ${y + down})`,
      });
      draw(flag, "circle", { class: "grip", r: dense ? 16 : 26 });
      if (dense) draw(flag, "circle", { class: "tag", r: 7 });
      else draw(flag, "rect", { class: "tag", x: -29, y: -9, width: 58, height: 18, rx: 9 });
      label(flag, (dense ? tag[0] : tag).toUpperCase(), 0, 0, dense ? 12 : 13, 54);
    });
  }
}

function drawBoard(onPick) {
  const [width, height] = [margin + scene.cols * pitch.x + 4, margin + scene.rows * pitch.y + 4];
  board.setAttribute("viewBox", `0 0 ${width} ${height}`);
  board.style.setProperty("--width", `${width}px`);
  board.style.setProperty("--aspect", String(width / height));
  board.parentElement.classList.toggle("cards", cards);
  const drawing = document.getElementById("drawing");
  drawing.replaceChildren();
  grid.forEach((cell, index) => {
    const [row, col] = [Math.floor(index / scene.cols), index % scene.cols];
    const [x, y] = centre({ row, col });
    if (row === 0) label(drawing, String(col), x, dense ? 12 : 10, 13).classList.add("axis");
    if (col === 0) label(drawing, String(row), 11, y, 13, 24).classList.add("axis");
    const node = draw(drawing, "g", { id: `cell-${row}-${col}`, transform: `translate(${x} ${y})` });
    drawFace(node, cell);
    if (!cell) return;
    node.classList.add("cell");
    node.classList.toggle("unreachable", !cell.reachable);
    node.addEventListener("click", () => onPick(cell));
    nodes.set(cell, node);
  });
  const fixed = draw(drawing, "g", { class: "layer" });
  const loops = groups.filter((group) => group.length > 1);
  draw(fixed, "path", { class: "fence", d: loops.map(fence).join("") });
  for (const portal of portals) drawArrow(fixed, "portal", portal);
  marks = draw(drawing, "g", { class: "layer" });
  drawTags(draw(drawing, "g", { class: "layer" }));
}

// Scrolls the grid's frame alone: the page stays where the reader put it.
function reveal(cell) {
  const frame = board.parentElement;
  const [outer, inner] = [frame, nodes.get(cell)].map((node) => node.getBoundingClientRect());
  const excess = (low, high) =>
    Math.min(0, inner[low] - inner.width * 1.5 - outer[low]) +
    Math.max(0, inner[high] + inner.width * 1.5 - outer[high]);
  frame.scrollBy(excess("left", "right"), excess("top", "bottom"));
}

// Arrows alone do not tell the order of a route that comes back to a cell.
// Each cell gets the move that first arrives there; on a large board, in place of its total.
function numberMoves(route) {
  const numbered = new Set(new Set(route).size < route.length ? route : []);
  for (const [cell, node] of nodes) node.classList.toggle("numbered", numbered.has(cell));
  for (const cell of numbered) {
    const [x, y] = centre(cell);
    const move = route.indexOf(cell);
    const text = `${move}${route.lastIndexOf(cell) > move ? "+" : ""}`;
    const [right, down] = dense ? [0, 7] : [face.width / 2 - 4, -face.height / 2];
    label(marks, text, x + right, y + down, dense ? 12 : 15, dense ? face.width : 44).classList.add("order");
  }
}

function markBoard(view, withMoveNumbers) {
  const { current = [], offered = [], filled = [], route: stops = [], pointers = [], frontier = [], losses } = view;
  const route = stops.flatMap((to, k) => [...(k > 0 ? between(stops[k - 1], to) : []), to]);
  for (const [name, list] of Object.entries({ current, offered, filled, frontier, visited: route })) {
    const members = new Set(list);
    for (const [cell, node] of nodes) node.classList.toggle(name, members.has(cell));
  }
  const table = view.table ?? "toEnd";
  if (table !== shownTable) for (const [cell, node] of nodes) drawTotal(node, totalText[table](cell));
  shownTable = table;
  marks.replaceChildren();
  for (const pointer of pointers) drawArrow(marks, "pointer", pointer);
  // A tour can make the same move many times.
  const moves = new Map(route.slice(1).map((to, k) =>
    [route[k].index * grid.length + to.index, { from: route[k], to }]));
  for (const move of moves.values()) drawArrow(marks, "route", move);
  numberMoves(withMoveNumbers ? route : []);
  for (const { cell, loss } of losses ?? []) {
    const [x, y] = centre(cell);
    const text = loss === undefined ? "!" : `${scene.goal === "max" ? "−" : "+"}${show(loss, 3)}`;
    badge(marks, "loss", text, `translate(${x + face.width / 2} ${y - face.height / 2 - 5}) scale(0.8)`);
  }
  if (current.length > 0) reveal(current[0]);
}
