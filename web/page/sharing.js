// An input as a link's fragment, and as a command for bash or zsh.

const mostLinkLetters = 500_000;
const contentKeys = ["text", "second"];

/** @param {Input} input @param {boolean} exercise @returns {string} */
function fragmentOf({ kind, contents, flags }, exercise) {
  const fields = new URLSearchParams(kind === "grid" ? [] : [["kind", kind]]);
  contents.slice(0, fileNames[kind].length).forEach((content, k) => {
    if (typeof content !== "string") throw new Error(`A link cannot hold ${content.name}: send the file.`);
    fields.append(contentKeys[k], content);
  });
  for (const [name, value] of flags) fields.append(name, value);
  if (exercise) fields.append("exercise", "");
  const fragment = `#${fields}`;
  if (fragment.length > mostLinkLetters) throw new Error("This is too long for a link: send it as a file.");
  return fragment;
}

/** @param {string} fragment @returns {{input: Input, exercise: boolean} | undefined} */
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
    exercise: fields.has("exercise"),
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

/** Takes a link out of the address once the page shows something else, so that it can be followed again. */
function leaveLink() {
  if (readFragment(location.hash)) history.pushState(null, "", "#");
}
