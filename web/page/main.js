// Connects the controls to the session.

/** @param {Session} session @param {Engine} engine @param {Form} form @returns {(stroke: Stroke) => void} */
function strokeTaker(session, engine, form) {
  let newest = /** @type {Stroke | undefined} */ (undefined);
  return (stroke) => {
    newest = stroke;
    session.submit(async () => {
      if (stroke !== newest && stroke.id === newest?.id) return;
      const input = form.read();
      if (stroke.brush === "start" || stroke.brush === "end") {
        input.flags.push([`--${stroke.brush}`, stroke.cells.join(";")]);
      } else {
        const [request, files] = requestFor(input);
        const edit = await engine.ask("paint", { ...request, cells: stroke.cells, word: stroke.word }, files);
        if (input.kind === "sequences") input.kind = "grid";
        [input.contents[0], input.flags] = [edit.text, edit.flags];
      }
      form.write(input);
    }, `stroke ${stroke.id}`);
  };
}

/** @param {Session} session @param {Engine} engine @param {Form} form */
function connectFiles(session, engine, form) {
  /** @type {(k: number, file: File | undefined) => void} */
  const open = (k, file) => file && session.submit(async () => {
    const { text } = file.size <= mostBoxBytes ? await engine.ask("decode", {}, { grid: file }) : {};
    const input = form.read();
    input.contents[k] = text ?? file;
    session.example = undefined;
    session.exercise = undefined;
    form.write(input);
  }, "", { isNew: true, bringsGrid: k === 0 });
  for (const k of [0, 1]) {
    const chooser = /** @type {HTMLInputElement} */ (part(`box-${k}`).querySelector("input"));
    /** @type {HTMLElement} */ (part(`box-${k}`).querySelector("button")).onclick = () => chooser.click();
    chooser.onchange = () => {
      open(k, chooser.files?.[0]);
      chooser.value = "";
    };
    box(k).oninput = () => {
      form.forgetFile(k);
      session.submit(() => (session.example = undefined), box(k).id, { bringsGrid: k === 0 });
    };
    box(k).onpaste = (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      const file = text.length > mostBoxBytes ? new File([text], "pasted.txt") : undefined;
      if (file) event.preventDefault();
      open(k, file ?? (text ? undefined : event.clipboardData?.files[0]));
    };
  }
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(part("box-1").contains(/** @type {Node} */ (event.target)) ? 1 : 0, event.dataTransfer.files[0]);
  };
}

/** @param {Session} session @param {Engine} engine @param {Form} form @returns {(example: Example) => void} */
function connectSeeding(session, engine, form) {
  const fields = /** @type {HTMLFormElement} */ (part("seed-form"));
  fields.onchange = () => {
    for (const label of fields.querySelectorAll("label"))
      label.hidden = label.className === "for-grid" && fields.game.value !== "grid";
  };
  fields.onsubmit = (event) => {
    event.preventDefault();
    const { values, walls, ...seeding } = Object.fromEntries(new FormData(fields));
    session.submit(async () => {
      const { kind, contents, flags } = form.read();
      if (kind === "sequences") flags.unshift(["--rules", "dtw"]);
      const gameFlags = [["--values", values], ["--walls", walls]].filter(([, word]) => word);
      const edit = await engine.ask("generate", { ...seeding, flags, gameFlags });
      if (seeding.game === "grid" || seeding.game !== session.example?.seeding.game) session.example = undefined;
      form.write({ kind: "grid", contents: [edit.text, contents[1]], flags: edit.flags });
    });
  };
  return (example) => {
    for (const [name, value] of Object.entries(example.seeding)) fields[name].value = value;
    fields.dispatchEvent(new Event("change"));
  };
}

/** @param {Session} session @param {Engine} engine @param {Form} form */
function connectSharing(session, engine, form) {
  /** @type {(text: string) => Promise<string>} */
  const copy = (text) => {
    Object.assign(field("copied"), { value: text, hidden: false }).select();
    return navigator.clipboard?.writeText(text).then(() => "Copied.", () => "Copy this:") ?? "Copy this:";
  };
  /** @type {(exercise?: Exercise) => string} */
  const link = (exercise) => new URL(fragmentOf({ ...session.shared(), exercise }), location.href).href;
  const actions = {
    link: () => copy(link()),
    exercise: () => copy(link({
      title: field("exercise-title").value.trim(),
      instructions: field("exercise-instructions").value.trim(),
      lesson: field("exercise-lesson").value,
    })),
    command: () => copy(commandOf(form.read(), form.known)),
    async save() {
      const { svg } = await engine.ask("draw", ...requestFor(form.read()));
      const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      make("a", { href, download: "gridwalk.svg" }).click();
      return "The picture is gridwalk.svg.";
    },
  };
  for (const [id, action] of Object.entries(actions)) {
    part(id).onclick = async () => {
      part("copied").hidden = true;
      try {
        part("shared").textContent = await action();
      } catch (error) {
        part("shared").textContent = /** @type {Error} */ (error).message;
      }
    };
  }
}

async function start() {
  const engine = new Engine();
  const facts = await engine.ask("describe");
  part("kernel").textContent = `gridwalk ${facts.version} runs here on the ${facts.kernel} kernel.`;
  const form = new Form(facts);
  const session = new Session(engine, form, () => painter.showCursor());
  const painter = new Painter(strokeTaker(session, engine, form));
  const suggestSeeding = connectSeeding(session, engine, form);
  connectFiles(session, engine, form);
  connectSharing(session, engine, form);

  /** @type {(example: Example) => void} */
  const suggest = (example) => {
    field("word").value = example.word;
    suggestSeeding(example);
  };
  /** @type {(example: Example, isNew?: boolean) => void} */
  const openExample = (example, isNew = true) => session.submit(() => {
    Object.assign(session, { example, exercise: undefined });
    form.write(example);
    suggest(example);
  }, "", { isNew });
  const openLink = () => {
    session.address.cancel();
    const shared = readFragment(location.hash);
    if (!shared) return false;
    session.submit(() => {
      const [unknown] = form.write(shared.input);
      Object.assign(session, { example: shared.example, exercise: unknown ? undefined : shared.exercise });
      if (shared.example) suggest(shared.example);
      if (unknown) throw new Error(`the link's ${unknown.join(" ").trim()} has no place here, and was left out`);
    });
    return true;
  };
  part("examples").append(...examples.map((example) =>
    make("button", { onclick: () => openExample(example) }, example.title)));
  part("flags").oninput = (event) =>
    session.submit(() => (session.example = undefined), /** @type {Field} */ (event.target).id);
  part("kind").onchange = () => session.submit(() => {
    session.example = undefined;
    form.followKind();
  });
  part("reset").onclick = () => session.submit(() => form.writeFlags([]));
  part("revert").onclick = () => session.submit(() => session.retrace(-1));
  part("redo").onclick = () => session.submit(() => session.retrace(1));
  window.onhashchange = openLink;
  form.write(examples[0]);
  field("word").value = "1";
  suggestSeeding(examples[0]);
  if (!openLink()) openExample(examples[0], false);
}

start().catch((error) => {
  part("kernel").textContent = `This browser cannot run the engine: ${error.message}`;
});
