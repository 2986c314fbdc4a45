// Keeps the picture in step with the form: each change is queued, and a solve follows the last one.

/** A solve that has run for this many milliseconds gives way to a newer input. */
const patience = 300;

/** @typedef {() => unknown} Change It alters the form, or throws and leaves it alone. */

/** @typedef {{isNew?: boolean, bringsGrid?: boolean}} Cause It opens another problem; it types or loads a grid. */

class Session {
  /** @type {Example | undefined} While its rules are unchanged. */
  example;
  /** @type {Exercise | undefined} Until the student edits the problem. */
  exercise;
  address = new Address();
  /** @type {{change: Change, action: string, cause: Cause}[]} */
  #changes = [];
  #undoList = new UndoList();
  #running = false;
  #shown = new AbortController();
  #engine;
  #form;
  #rulesByFormat;
  #panel;
  #onShown;

  /** @param {Engine} engine @param {Form} form @param {() => void} onShown */
  constructor(engine, form, onShown) {
    this.#rulesByFormat = new RulesByFormat(engine);
    this.#panel = new RulePanel((flag) => this.submit(() => form.writeFlags([...form.read().flags, flag])));
    this.#engine = engine;
    this.#form = form;
    this.#onShown = onShown;
  }

  /** @param {Change} change @param {string} action As for `UndoList.record`. @param {Cause} cause */
  submit(change, action = "", cause = {}) {
    const queued = { change, action, cause };
    this.#changes.push(queued);
    document.body.ariaBusy = "true";
    setTimeout(() => this.#changes.includes(queued) && this.#engine.abandonSolve(), patience);
    if (!this.#running) this.#run();
  }

  /** Undoes or redoes a step. @param {-1 | 1} direction */
  retrace(direction) {
    const state = this.#undoList.move(direction);
    if (!state) return;
    this.#form.write(state.input);
    this.example = state.example;
    field("word").value = state.word;
  }

  /** @returns {Shared} */
  shared() {
    return { input: this.#form.read(), example: this.example, exercise: this.exercise };
  }

  async #run() {
    this.#running = true;
    while (this.#changes.length > 0) {
      let refusal;
      for (let next; (next = this.#changes.shift());) {
        try {
          await next.change();
        } catch (error) {
          refusal = /** @type {Error} */ (error);
        }
        await this.#followFormat(next.cause);
        const state = { input: this.#form.read(), example: this.example, word: field("word").value };
        this.#undoList.record(state, next.action);
        this.address.show(this.shared(), next.cause.isNew);
      }
      this.#form.showFlagsInUse();
      for (const button of part("examples").children) button.ariaPressed = String(button.textContent === this.example?.title);
      part("shared").textContent = "";
      part("copied").hidden = true;
      await this.#solve();
      if (refusal) this.#showError(refusal.message);
    }
    this.#running = false;
    document.body.ariaBusy = "false";
  }

  /** @param {Cause} cause */
  async #followFormat({ bringsGrid }) {
    if (!bringsGrid) return this.#rulesByFormat.settle(this.#form.read());
    const flags = await this.#rulesByFormat.follow(this.#form.read());
    return flags && void this.#form.writeFlags(flags);
  }

  async #solve() {
    const slow = setTimeout(() => {
      part("timing").textContent = "Solving…";
      document.body.classList.add("stale");
    }, patience);
    try {
      this.#show(await this.#engine.ask("solve", ...requestFor(this.#form.read())));
    } catch (error) {
      if (error instanceof Superseded) return;
      this.#shown.abort();
      part("score").textContent = part("rounded").textContent = part("timing").textContent = "";
      document.body.classList.add("stale", "editing");
      this.#showError(/** @type {Error} */ (error).message);
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {string} message */
  #showError(message) {
    part("problem").hidden = false;
    part("error").textContent = message;
    part("show-place").onclick = placeFinder(message, this.#form.read());
    part("show-place").hidden = !part("show-place").onclick;
  }

  /** @param {Replies["solve"] & {milliseconds: number}} reply */
  #show(reply) {
    /** @type {Scene} */
    const scene = JSON.parse(reply.scene);
    const exercise = canBeExercise(scene) ? this.exercise : undefined;
    scene.exercise = Boolean(exercise);
    scene.lesson = exercise?.lesson;
    scene.title = exercise?.title || (this.example?.title ?? (exercise ? "An exercise" : "Your grid"));
    part("instructions").textContent = exercise?.instructions ?? "";
    part("instructions").hidden = !exercise?.instructions;
    this.#panel.show(reply.steps, scene.goal);
    part("rules").textContent = `${this.example?.story ?? ""} ${reply.rules}`;
    part("result-name").textContent = scene.counting ? "Routes" : "Score";
    part("score").textContent = reply.answer;
    part("score").classList.toggle("long", reply.answer.length > 8);
    const isLong = reply.answer.length > 8 && reply.answer.includes(".");
    part("rounded").textContent = isLong ? String(Number(Number(reply.answer).toPrecision(6))) : "";
    part("result").title = isLong ? reply.answer : "";
    part("timing").textContent =
      `Solving took ${reply.solving.toFixed(1)} ms, or ${reply.milliseconds.toFixed(1)} ms with the picture.`;
    part("labels-help").textContent = scene.picture ? "This grid is too large to paint."
      : `A blue label is ${scene.counting ? "the number of routes" : "the best total"} from the start.`;
    part("problem").hidden = true;
    part("setting").hidden = !canBeExercise(scene);
    field("exercise-lesson").disabled = Boolean(scene.counting);
    document.body.classList.remove("stale");
    this.#shown.abort();
    this.#shown = new AbortController();
    showScene(scene, {
      signal: this.#shown.signal,
      onMode: (mode) => {
        document.body.classList.toggle("editing", mode === "answer");
        if (mode === "answer" && this.exercise) {
          this.exercise = undefined;
          this.address.show(this.shared(), true);
        }
        this.#onShown();
      },
    });
    this.#onShown();
  }
}

/** @type {(scene: Scene) => boolean} */
const canBeExercise = (scene) => !scene.picture && !scene.turns;
