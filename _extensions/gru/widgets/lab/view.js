// The class's cell and its rivals learn agreement from random weights. The first click trains them,
// and the second looks inside the cell. The article shows both parts, one under the other.
Lecture.views.lab = (root) => {
  const { el, button, slider, number, patch } = Lecture.dom;
  const { labSession: session, scoreboard, inside } = Lecture;
  const { settings } = Lecture.data.lab;
  const onSlide = root.closest(".reveal") !== null;

  const distance = slider("distance", "Complementos", [1, settings.longest, 1], settings.opening);
  const digits = { inputmode: "numeric", pattern: "0*[1-9][0-9]{0,3}", required: true };
  const seed = el("input", { name: "seed", value: session.FIRST.seed, ...digits });
  /** @param {() => void} action */
  const ifValid = (action) => seed.validity.valid && action();
  const toggle = () => (session.state === "running" ? session.stop() : ifValid(session.train));
  const go = button("", toggle, { class: "main" });
  const progress = el("span", { class: "progress-note" });
  const status = el("p", { class: "unseen", role: "status" });
  const board = el("div", { class: "scoreboard" });
  const strip = el("div", { class: "strip state", ...Lecture.drawnOnly() });
  const [outcome, reading] = ["outcome", "reading"].map((name) =>
    el("p", { class: `takeaway ${name}` }),
  );

  const stages = Lecture.stages(root, (stage, before) => {
    // The speaker window also shows the next stage, so there the projector says when to train.
    if (!Lecture.windows.isCopy) {
      const onPaper = matchMedia("print").matches || (onSlide && Reveal.isPrintView());
      if (stage === 0) session.set({ until: 0 });
      else if (stage === 2 || onPaper) ifValid(session.finish);
      else if (stage > before && session.state !== "done") ifValid(session.train);
    }
    draw();
  });

  let before = session.state;
  /** With new networks, the slide goes back to its start, so that the next click trains them. */
  function rewind() {
    const afresh = session.state === "idle" && before !== "idle";
    before = session.state;
    if (!afresh || !onSlide || Lecture.windows.isCopy || Reveal.isPrintView()) return;
    if (Reveal.getCurrentSlide()?.contains(root)) Reveal.navigateFragment(-1);
  }

  function draw() {
    const { state, step } = session;
    const done = state === "done";
    root.classList.toggle("done", done);
    root.classList.toggle("opened", done && (!onSlide || stages.now() === 2));
    patch(board, scoreboard.rows());
    patch(strip, done ? inside.columns() : []);
    strip.style.setProperty("--places", String(strip.children.length));
    outcome.textContent = done ? scoreboard.verdict() : "";
    reading.textContent = done ? inside.verdict() : "";

    distance.show(distance.input.value);
    go.textContent = { running: "Detener", stopped: "Continuar" }[String(state)] ?? "Entrenar";
    go.dataset.action = state === "running" ? "stop" : "train";
    go.ariaDisabled = seed.ariaInvalid = String(!seed.validity.valid);
    const refusal = seed.validity.valid ? "" : "La semilla debe ser un entero de 1 a 9999.";
    const place = step
      ? `Lote ${number(step)} de ${number(settings.steps)}`
      : "Sin entrenar: pesos al azar.";
    progress.textContent = refusal || place;
    const said = refusal || (state === "running" ? "Entrenando…" : outcome.textContent || place);
    if (status.textContent !== said) status.textContent = said;
  }
  session.watch(() => {
    draw();
    rewind();
  });

  function input() {
    const chosen = { distance: distance.input.valueAsNumber, until: 0 };
    session.set({ ...chosen, ...(seed.validity.valid && { seed: Number(seed.value) }) });
  }
  const seedField = el("label", { class: "field" }, el("span", {}, "Semilla"), seed);
  const controls = el(
    "div",
    { class: "bar inline", input },
    go,
    progress,
    distance.node,
    seedField,
  );

  /** @returns {Record<string, string[][]>} */
  const tables = () => (session.state === "done" ? { "La unidad que decide": inside.table() } : {});
  const reset = () => session.set(session.FIRST);
  return { update: draw, tables, reset, nodes: [controls, board, outcome, strip, reading, status] };
};
