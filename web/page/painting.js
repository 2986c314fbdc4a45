// Turns the pointer and the keys on the grid into strokes. The engine works out the new text.

/** @typedef {[row: number, col: number]} Spot */
/** @typedef {{brush: string, word: string, cells: Spot[], id: number}} Stroke An empty word is a wall. */

/** @type {Record<string, Spot>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(spot: Spot) => HTMLElement | null} */
const nodeAt = ([row, col]) => document.getElementById(`cell-${row}-${col}`);

/** @param {{x: number, y: number}} point @returns {Spot | undefined} */
function spotUnder({ x, y }) {
  const id = document.elementsFromPoint(x, y).map((node) => node.closest("[id^=cell-]")).find(Boolean)?.id;
  return id ? /** @type {Spot} */ (id.split("-").slice(1).map(Number)) : undefined;
}

/** @returns {string} Empty until the user picks one. */
const chosenBrush = () => /** @type {HTMLInputElement} */ (document.querySelector("[name=brush]:checked")).value;

/** @typedef {{brush: string, others: Spot[], id: number, at: Spot}} Drag A start or an end on its way. */

/**
 * The start or end that a pointer takes hold of. A finger has to be on its flag, as it may be scrolling.
 * @param {Event} event @returns {Omit<Drag, "id"> | undefined}
 */
function markerUnder(event) {
  const target = /** @type {Element} */ (event.target);
  const cell = event instanceof PointerEvent && event.pointerType !== "touch" ? target.closest(".cell") : null;
  const flag = target.closest(".flag") ?? (cell && document.querySelector(`.flag[data-cell="${cell.id.slice(5)}"]`));
  if (!flag) return undefined;
  const brush = flag.matches(".start") ? "start" : "end";
  /** @type {(node: Element) => Spot} */
  const spotOf = (node) => /** @type {Spot} */ (node.getAttribute("data-cell")?.split("-").map(Number));
  const others = [...document.querySelectorAll(`.flag.${brush}`)].filter((other) => other !== flag);
  return { brush, others: others.map(spotOf), at: spotOf(flag) };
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
  /** @type {Drag | undefined} */
  #drag;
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
      if (!editing() || event.button !== 0) return;
      const marker = chosenBrush() ? undefined : markerUnder(event);
      if (!marker && (!chosenBrush() || taps(event))) return;
      this.#drag = marker && { ...marker, id: ++this.#strokes };
      board.setPointerCapture(event.pointerId);
      holdLayout(true);
      last = event;
      this.#reach(spotUnder(event));
    };
    board.onpointermove = (event) => {
      if (!editing() || !board.hasPointerCapture(event.pointerId)) return;
      if (this.#drag) this.#move(this.#drag, spotUnder(event));
      if (taps(event)) return;
      for (const point of pointsBetween(last, event)) this.#reach(spotUnder(point));
      last = event;
    };
    board.onlostpointercapture = () => {
      holdLayout(false);
      this.#drag = undefined;
    };
    // Otherwise a finger on a flag would scroll the page.
    board.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), { passive: false });
    part("brushes").onchange = () => document.body.classList.toggle("painting", Boolean(chosenBrush()));
    document.body.classList.toggle("painting", Boolean(chosenBrush()));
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

  /** @param {Drag} drag @param {Spot | undefined} spot */
  #move(drag, spot) {
    if (!spot || String(spot) === String(drag.at) || nodeAt(spot)?.querySelector(".wall")) return;
    drag.at = spot;
    this.#onStroke({ brush: drag.brush, word: "", cells: [...drag.others, spot], id: drag.id });
  }

  /** @param {Spot | undefined} spot */
  #reach(spot) {
    const brush = chosenBrush();
    if (!brush || !spot || this.#stroke?.cells.some((cell) => String(cell) === String(spot))) return;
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
