// The rules that most lessons change, and the rules that go with each format.

/** @type {(Spot | undefined)[]} Row by row, around an empty middle. */
const padSteps = [[-1, -1], [-1, 0], [-1, 1], [0, -1], undefined, [0, 1], [1, -1], [1, 0], [1, 1]];

/** The pad of directions, and the switch between the highest and the lowest score. */
class RulePanel {
  /** @type {string[]} */
  #steps = [];

  /** @param {(flag: Argument) => void} onChange */
  constructor(onChange) {
    part("pad").append(...padSteps.map((step) => {
      if (!step) return make("span", {});
      const name = [["up", "", "down"][step[0] + 1], ["left", "", "right"][step[1] + 1]].filter(Boolean).join("-");
      const button = make("button", { id: `step-${name}`, ariaLabel: name, title: name }, arrow(step));
      button.onclick = () => {
        const others = this.#steps.filter((each) => directionOf(each) !== name);
        if (others.length === 0 && this.#steps.length > 0) return;
        this.#showSteps(others.length < this.#steps.length ? others : [...others, name]);
        onChange(["--steps", this.#steps.join(",")]);
      };
      return button;
    }));
    for (const goal of ["max", "min"]) {
      part(`goal-${goal}`).onclick = () => {
        showGoal(goal);
        onChange([`--${goal}`, ""]);
      };
    }
  }

  /** @param {string[]} steps @param {string} goal */
  show(steps, goal) {
    this.#showSteps(steps);
    showGoal(goal);
  }

  /** @param {string[]} steps */
  #showSteps(steps) {
    this.#steps = steps;
    for (const button of part("pad").querySelectorAll("button"))
      button.ariaPressed = String(steps.some((step) => directionOf(step) === button.ariaLabel));
  }
}

/** A step without its weight. @type {(step: string) => string} */
const directionOf = (step) => step.replace(/\*[^+]*$/, "");

/** @param {string} goal */
function showGoal(goal) {
  for (const each of ["max", "min"]) part(`goal-${each}`).ariaPressed = String(each === goal);
}

/** @param {Spot} step @returns {Element} */
function arrow([down, right]) {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  picture.setAttribute("viewBox", "-10 -10 20 20");
  path.setAttribute("d", "M-7 0H7M1-6L7 0L1 6");
  path.setAttribute("transform", `rotate(${(Math.atan2(down, right) * 180) / Math.PI})`);
  picture.append(path);
  return picture;
}

/**
 * Input of another format gets that format's own rules. The old ones come back with the old format,
 * as a text may pass through several formats while it is being typed.
 */
class RulesByFormat {
  /** @type {string | File} What the flags were set for. */
  #content = "";
  /** @type {string | undefined} */
  #format;
  /** @type {Map<string, Argument[]>} */
  #kept = new Map();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** The flags are meant for this input. @param {Input} input */
  settle(input) {
    [this.#content] = input.contents;
    this.#format = undefined;
    this.#kept.clear();
  }

  /** @param {Input} input Its grid is new. @returns {Promise<Argument[] | undefined>} Other flags, if it needs them. */
  async follow(input) {
    if (input.kind !== "grid" || input.flags.length + this.#kept.size === 0) return void this.settle(input);
    const before = this.#format ?? await this.#detect(this.#content);
    const format = this.#format = await this.#detect(input.contents[0]) ?? before;
    if (!before || !format || format === before) return undefined;
    this.#kept.set(before, input.flags);
    return this.#kept.get(format) ?? [];
  }

  /** @param {string | File} grid @returns {Promise<string | undefined>} Nothing if it cannot be read alone. */
  #detect(grid) {
    return this.#engine.ask("detect", {}, { grid }).then(({ format }) => format, () => undefined);
  }
}
