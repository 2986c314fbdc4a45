// An input as a link's fragment, and as a command for bash or zsh.

const mostLinkLetters = 500_000;
const contentKeys = ["text", "second"];

/** @param {Shared} shared @returns {string} */
function fragmentOf({ input: { kind, contents, flags }, example, exercise }) {
  const fields = new URLSearchParams(kind === "grid" ? [] : [["kind", kind]]);
  contents.slice(0, fileNames[kind].length).forEach((content, k) => {
    if (typeof content !== "string") throw new Error(`A link cannot hold ${content.name}: send the file.`);
    fields.append(contentKeys[k], content);
  });
  for (const [name, value] of flags) fields.append(name, value);
  if (example) fields.append("example", example.title);
  if (exercise) fields.append("exercise", exercise.lesson);
  for (const key of /** @type {const} */ (["title", "instructions"])) if (exercise?.[key]) fields.append(key, exercise[key]);
  const fragment = `#${fields}`;
  if (fragment.length > mostLinkLetters) throw new Error("This is too long for a link: send it as a file.");
  return fragment;
}

/** @param {string} fragment @returns {Shared | undefined} */
function readFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has(contentKeys[0])) return undefined;
  const kind = fields.get("kind");
  return {
    input: {
      kind: kind === "heights" || kind === "sequences" ? kind : "grid",
      contents: [fields.get(contentKeys[0]) ?? "", fields.get(contentKeys[1]) ?? ""],
      flags: [...fields].filter(([name]) => name.startsWith("--")),
    },
    example: examples.find(({ title }) => title === fields.get("example")),
    exercise: !fields.has("exercise") ? undefined : {
      lesson: fields.get("exercise") || "try",
      title: fields.get("title") ?? "",
      instructions: fields.get("instructions") ?? "",
    },
  };
}

/** A terminal acts on a control character that is pasted, so those are spelled out. @type {(word: string) => string} */
function quoted(word) {
  if (/^[\w.,:+/-][\w.,:+/=-]*$/.test(word)) return word;
  const bytes = (/** @type {string} */ letter) => encodeURIComponent(letter).replaceAll("%", "\\x");
  return `'${word.replaceAll("'", "'\\''").replace(/\p{Cc}/gu, (letter) => `'$'${bytes(letter)}''`)}'`;
}

/** @param {Input} input @param {FlagFacts[]} known @returns {string} */
function commandOf(input, known) {
  const { kind, contents, flags } = input;
  /** @type {(text: string) => string} */
  const printing = (text) => `printf '%s\\n' ${text.replace(/\n$/, "").split("\n").map(quoted).join(" ")}`;
  /** @type {(content: string | File) => string} */
  const operand = (content) => (typeof content === "string" ? `<(${printing(content)})` : quoted(`./${content.name}`));
  const words = flags.flatMap(([name, value]) =>
    (known.find((flag) => flag.name === name)?.value ? [name, value] : [name])).map(quoted);
  const [first, second] = contents;
  if (kind === "sequences") return ["gridwalk dtw", ...words, operand(first), operand(second)].join(" ");
  if (kind === "heights") words.push("--heights", operand(second));
  if (isBare(input)) return ["gridwalk", ...words].join(" ");
  return (typeof first === "string" ? [printing(first), "| gridwalk", ...words]
    : ["gridwalk", ...words, operand(first)]).join(" ");
}

/** Keeps the problem in the page's address, so that a reload or Back loses nothing. */
class Address {
  #fragment = "";
  /** @type {number[]} When it was written lately. Browsers refuse many more than ten writes a second. */
  #times = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Shared} shared @param {boolean} isNew It is another problem, which Back leaves. */
  show(shared, isNew = false) {
    if (isNew && this.#timer) this.#write("replaceState");
    try {
      this.#fragment = fragmentOf(shared);
    } catch {
      // No link can hold this input. Back returns to the last one that a link could.
      isNew = this.#fragment !== "#";
      this.#fragment = "#";
    }
    this.#times = this.#times.filter((time) => time > performance.now() - 10_000);
    if (isNew) this.#write("pushState");
    else if (this.#times.length < 40) this.#write("replaceState");
    else this.#timer ??= setTimeout(() => this.#write("replaceState"), 500);
  }

  /** The user has gone to another address, which must not be written over. */
  cancel() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** @param {"pushState" | "replaceState"} how */
  #write(how) {
    this.cancel();
    if (this.#fragment === (location.hash || "#")) return;
    this.#times.push(performance.now());
    history[how](null, "", this.#fragment);
  }
}
