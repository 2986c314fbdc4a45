// Turns the pointer and the keys on the grid into strokes. The engine works out the new text.

/** @typedef {[row: number, col: number]} Spot */
/** @typedef {{brush: string, word: string, cells: Spot[], id: number}} Stroke An empty word is a wall. */

/** @type {Record<string, Spot>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(spot: Spot) => HTMLElement | null} */
const nodeAt = ([row, col]) => document.getElementById(`cell-${row}-${col}`);

/** @param {{x: number, y: number}} point @returns {Spot | undefined} */
function spotUnder({ x, y }) {
  const id = document.elementFromPoint(x, y)?.closest("[id^=cell-]")?.id;
  return id ? /** @type {Spot} */ (id.split("-").slice(1).map(Number)) : undefined;
}

/** A quick pointer reports few places. @param {PointerEvent} from @param {PointerEvent} to */
function pointsBetween(from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.ceil(Math.hypot(across, down) / 8);
  return Array.from({ length }, (_, k) =>
    ({ x: from.x + across * (k + 1) / length, y: from.y + down * (k + 1) / length }));
}

/** The words above the grid change with each stroke, which must not move the grid. @param {boolean} held */
function holdLayout(held) {
  const question = part("question");
  question.style.cssText = held ? `height: ${question.getBoundingClientRect().height}px; overflow: hidden` : "";
}

class Painter {
  /** @type {Spot} */
  #cursor = [0, 0];
  /** @type {Stroke | undefined} */
  #stroke;
  #strokes = 0;
  #onStroke;

  /** @param {(stroke: Stroke) => void} onStroke Called with the whole stroke each time that it grows. */
  constructor(onStroke) {
    this.#onStroke = onStroke;
    const board = part("board");
    const editing = () => document.body.classList.contains("editing");
    // A finger on a large grid may be scrolling it, so there it paints only as it lifts.
    const taps = (/** @type {PointerEvent} */ event) =>
      event.pointerType === "touch" && document.body.classList.contains("dense");
    /** @type {PointerEvent} */
    let last;
    board.onpointerdown = (event) => {
      if (!editing() || event.button !== 0 || taps(event)) return;
      board.setPointerCapture(event.pointerId);
      holdLayout(true);
      last = event;
      this.#reach(spotUnder(event));
    };
    board.onpointermove = (event) => {
      if (!editing() || taps(event) || !board.hasPointerCapture(event.pointerId)) return;
      for (const point of pointsBetween(last, event)) this.#reach(spotUnder(point));
      last = event;
    };
    board.onlostpointercapture = () => holdLayout(false);
    board.onpointerup = (event) => {
      if (editing() && taps(event)) this.#reach(spotUnder(event));
      this.#stroke = undefined;
    };
    board.onpointercancel = () => (this.#stroke = undefined);
    board.onkeydown = (event) => editing() && this.#press(event);
  }

  showCursor() {
    if (!nodeAt(this.#cursor)) this.#cursor = [0, 0];
    document.querySelector(".cursor")?.classList.remove("cursor");
    if (document.body.classList.contains("editing")) nodeAt(this.#cursor)?.classList.add("cursor");
  }

  /** @param {Spot | undefined} spot */
  #reach(spot) {
    if (!spot || this.#stroke?.cells.some((cell) => String(cell) === String(spot))) return;
    const brush = /** @type {HTMLInputElement} */ (document.querySelector("[name=brush]:checked")).value;
    const isValue = brush === "value" || nodeAt(spot)?.querySelector(".wall");
    const stroke = this.#stroke ??
      { brush, word: isValue ? field("word").value.trim() || "0" : "", cells: [], id: ++this.#strokes };
    this.#stroke = { ...stroke, cells: [...stroke.cells, spot] };
    this.#cursor = spot;
    this.#onStroke(this.#stroke);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " || event.key === "Enter") {
      this.#reach(this.#cursor);
      this.#stroke = undefined;
    } else if (Object.hasOwn(arrows, event.key)) {
      /** @type {Spot} */
      const next = [this.#cursor[0] + arrows[event.key][0], this.#cursor[1] + arrows[event.key][1]];
      if (nodeAt(next)) this.#cursor = next;
      this.showCursor();
      nodeAt(this.#cursor)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else {
      return;
    }
    event.preventDefault();
  }
}
