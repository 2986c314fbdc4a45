// The fields that hold the input. Those for the rules are made from the engine's list of flags.

const repeatedFlags = ["--tile", "--portal"];
/** A longer text would make its box slow, so it is kept as a file. */
const mostBoxBytes = 300_000;
const boxLabels = { grid: "Grid", heights: "Heights", x: "Sequence x", y: "Sequence y" };

/** @type {(k: number) => HTMLTextAreaElement} */
const box = (k) => /** @type {HTMLTextAreaElement} */ (part(`text-${k}`));

/** @param {string[]} choices @param {string} unset @returns {HTMLSelectElement} */
function menu(choices, unset) {
  return make("select", {}, new Option(unset, ""), ...choices.map((choice) => new Option(choice)));
}

/**
 * @typedef {object} Setting One field, for one flag or for several that exclude each other.
 * @property {HTMLElement} row
 * @property {() => Argument[]} read
 * @property {(flags: Argument[]) => void} write
 */

/** @param {FlagFacts[]} flags @param {string[]} presets @returns {Setting} */
function makeSetting(flags, presets) {
  const [{ name, value, setting }] = flags;
  const names = flags.map((flag) => flag.name);
  const repeats = repeatedFlags.includes(name);
  /** @type {Field} */
  const control = !value ? menu(names, "as usual")
    : name === "--rules" ? menu(presets, "the input's own")
      : make(repeats ? "textarea" : "input", { placeholder: value, spellcheck: false, autocapitalize: "off" });
  control.id = `flag-${setting}`;
  const help = flags.map((flag) => (value ? flag.help : `${flag.name}: ${flag.help}`)).join("; ");
  const note = make("span", { className: "note" }, repeats ? `${help}; one on each line` : help);
  return {
    row: make("label", {}, value ? name : setting.replaceAll("_", " "), control, note),
    read: () => control.value.split("\n").filter((word) => word.trim())
      .map((word) => (!value ? [word, ""] : [name, repeats ? word : word.trim()])),
    write(given) {
      const words = given.filter(([flag]) => names.includes(flag)).map(([flag, word]) => (value ? word : flag));
      control.value = repeats ? words.join("\n") : (words.at(-1) ?? "");
    },
  };
}

class Form {
  /** @type {Setting[]} */
  #settings = [];
  /** @type {FlagFacts[]} */
  known = [];
  /** @type {(File | undefined)[]} What stands in for each box's text. */
  #files = [];
  /** @type {Argument[]} The flags of the last kind of input that this kind lacks. */
  #setAside = [];
  #engine;

  /** @param {Replies["describe"]} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @returns {Input} */
  read() {
    /** @type {(k: number) => string | File} */
    const content = (k) => box(k).value || this.#files[k] || "";
    return {
      kind: /** @type {Kind} */ (field("kind").value),
      contents: [content(0), content(1)],
      flags: this.#settings.flatMap((setting) => setting.read()),
    };
  }

  /** @param {Input} input @returns {Argument[]} The flags that no field could take. */
  write({ kind, contents, flags }) {
    field("kind").value = kind;
    this.#setAside = [];
    contents.forEach((content, k) => {
      const name = /** @type {keyof typeof boxLabels} */ (fileNames[kind][k]);
      this.#files[k] = typeof content === "string" ? undefined : content;
      box(k).value = typeof content === "string" ? content : "";
      box(k).placeholder = typeof content !== "string" ? `${content.name}\nType to replace it.`
        : kind === "heights" && k === 0 ? "With no grid,\nall ground is 1." : "";
      box(k).labels[0].textContent = boxLabels[name] ?? "";
      part(`box-${k}`).hidden = !name;
    });
    this.#layOut(kind === "sequences" ? this.#engine.sequenceFlags : this.#engine.gridFlags);
    return this.writeFlags(flags);
  }

  /** Of two that exclude each other, the later holds. @param {Argument[]} flags @returns {Argument[]} As `write` does. */
  writeFlags(flags) {
    for (const setting of this.#settings) setting.write(flags);
    const taken = this.read().flags;
    return flags.filter(([name]) => !taken.some(([other]) => other === name));
  }

  /** Lays out the fields for the kind that the user has chosen. */
  followKind() {
    const input = this.read();
    this.#setAside = this.write({ ...input, flags: [...this.#setAside, ...input.flags] });
  }

  /** Lists the flags in use, so that More hides no rule. */
  showFlagsInUse() {
    part("in-force").textContent = this.read().flags.flat().filter(Boolean).join(" ");
    part("changed").hidden = !part("in-force").textContent;
  }

  /** Once a user types in a box, its file is gone. @param {number} k */
  forgetFile(k) {
    if (this.#files[k]) box(k).placeholder = "";
    this.#files[k] = undefined;
  }

  /** @param {FlagFacts[]} flags */
  #layOut(flags) {
    if (flags === this.known) return;
    this.known = flags;
    this.#settings = [];
    part("flags").replaceChildren(...[...Map.groupBy(flags, (flag) => flag.group)].map(([title, group]) => {
      const settings = [...Map.groupBy(group, (flag) => flag.setting).values()]
        .map((alike) => makeSetting(alike, this.#engine.presets));
      this.#settings.push(...settings);
      const rows = make("div", { className: "fields" }, ...settings.map(({ row }) => row));
      return make("section", {}, make("h3", {}, title), rows);
    }));
  }
}

/** Selects the place that a message starts with, if it is in a box. @param {string} message @param {Input} input */
function placeFinder(message, { kind, contents }) {
  const [, name, line, column] = /^(\w+):(\d+):(\d+): /.exec(message) ?? [];
  const k = fileNames[kind].indexOf(name);
  const text = contents[k];
  if (typeof text !== "string") return null;
  return () => {
    const lines = text.split("\n").slice(0, Number(line));
    const before = [...(lines.pop() ?? "")].slice(0, Number(column) - 1).join("");
    const offset = [...lines, before].join("\n").length;
    box(k).setSelectionRange(offset, offset + 1);
    box(k).focus();
  };
}
