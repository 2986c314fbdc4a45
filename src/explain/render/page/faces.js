// What one cell looks like: a card, a heap of marbles, a tile or a number. Its centre is at 0,0.

const cards = cells.some((cell) => cell.suit);
// So many cells fit on a screen only with numbers in place of drawings.
const dense = Math.max(scene.rows, scene.cols) > 10;

const valueText = (cell) =>
  (cell.suit ? ranks[cell.value] + suits[cell.suit] : (cell.symbol ?? show(cell.value, 4)));
/** @type {Record<Table, (cell: Cell) => string>} */
const totalText = {
  toEnd: (cell) => (cell.toEnd === undefined ? "×" : show(cell.toEnd, 4)),
  fromStart: (cell) => cell.count ?? (cell.fromStart === undefined ? "×" : show(cell.fromStart, 4)),
};

// In the widest of the usual fonts, at size 1.
const widthOf = (text) => 0.7 * [...text].length;

// Small letters cannot shrink much further, so a dense cell widens to hold them.
const denseWidth = cells.reduce((width, cell) =>
  Math.max(width, 14 * widthOf(valueText(cell)) + 8,
    ...Object.values(totalText).map((text) => 12 * widthOf(text(cell)) + 4)), 38);
const face = dense ? { width: denseWidth, height: 28 } : { width: 64, height: cards ? 88 : 64 };

function draw(parent, tag, attributes = {}) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

// The letters shrink until the text fits the width.
function label(parent, text, x, y, size, width = face.width - 8) {
  const fitted = Math.min(size, width / widthOf(text));
  const node = draw(parent, "text", { x, y, "font-size": fitted });
  node.textContent = text;
  return node;
}

function badge(parent, kind, text, transform) {
  const node = draw(parent, "g", { class: kind, transform });
  const width = Math.min(face.width - 4, 12 + 11 * text.length);
  draw(node, "rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 });
  label(node, text, 0, 0, 16, width - 4);
}

function drawCard(art, cell) {
  const pip = (x, y, scale) =>
    draw(art, "use", { href: `#${cell.suit}`, transform: `translate(${x} ${y}) scale(${scale})` });
  art.classList.add(cell.suit);
  label(art, ranks[cell.value], -18, -30, 19, 22);
  pip(-18, -13, 0.5);
  pip(4, 1, 1.45);
  label(art, show(cell.value), 20, -33, 10).classList.add("axis");
}

// Laid out as on a die or a domino: each digit is a place in a 3 x 3 square.
const heaps = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

function drawMarbles(art, number) {
  for (const spot of [...heaps[number]].map(Number)) {
    const [cx, cy] = [(spot % 3) * 13 - 5, Math.floor(spot / 3) * 12.2 - 22];
    draw(art, "circle", { class: "marble", cx, cy, r: 5.9 });
  }
  label(art, String(number), -21, -14, 16);
}

function drawTile(art, cell) {
  label(art, cell.symbol, 0, -6, 24);
  if (cell.value !== zero) label(art, show(cell.value, 4), 16, -23, 12, 28);
  for (const [down, right] of cell.exits) {
    const turn = (Math.atan2(down, right) * 180) / Math.PI;
    draw(art, "path", { d: "M16-6L24 0L16 6Z", transform: `translate(0 -6) rotate(${turn})` });
  }
}

function drawArt(art, cell) {
  if (cell.suit) return drawCard(art, cell);
  if (cell.symbol === undefined) return label(art, show(cell.value, 4), 0, -6, 24);
  const plain = cell.exits.length === 0;
  if (plain && cell.symbol === show(cell.value)) return drawMarbles(art, Number(cell.value));
  drawTile(art, cell);
}

function drawDense(node, cell) {
  const art = draw(node, "g", { class: `art ${cell.suit ?? ""}` });
  // A maze's floor stays bare, so that its walls stand out.
  if (cell.symbol !== ".") label(art, valueText(cell), 0, -6, 14, face.width);
}

const numbers = cells.filter((cell) => !cell.suit && cell.symbol === undefined).map((cell) => Number(cell.value));
const [lowest, highest] = [Math.min(...numbers), Math.max(...numbers)];

/** From 0 for the lowest number to 1 for the highest. @type {(cell: Cell) => number} */
const heatOf = (cell) => (highest > lowest ? (Number(cell.value) / 2 - lowest / 2) / (highest / 2 - lowest / 2) : 0);

function drawFace(node, cell) {
  const { width, height } = face;
  const box = { x: -width / 2, y: -height / 2, width, height, rx: dense ? 4 : 7 };
  draw(node, "rect", { ...box, class: cell ? "face" : "wall" });
  if (!cell) return;
  node.style.setProperty("--heat", `${100 * heatOf(cell)}%`);
  draw(node, "title").textContent = `${cellName(cell)}, worth ${show(cell.value)}`;
  if (dense) drawDense(node, cell);
  else drawArt(draw(node, "g", { class: "art" }), cell);
}

/** @param {Element} node @param {string} text */
function drawTotal(node, text) {
  node.querySelector(".total")?.remove();
  if (dense) label(draw(node, "g", { class: "total" }), text, 0, 7, 12, face.width);
  else badge(node, "total", text, `translate(0 ${face.height / 2 - 12})`);
}
