// The class's cell and its rivals learn agreement from random weights. The first click trains them,
// and the second looks inside the cell. The article shows both parts, one under the other.
Lecture.views.lab = (root) => {
  const { el, button, slider, number, patch } = Lecture.dom;
  const { labSession: session, scoreboard, inside } = Lecture;
  const { settings } = Lecture.data.lab;
  const [UNTRAINED, SCORES, INSIDE] = [0, 1, 2]; // the stages
  /** @type {Record<string, string>} */
  const CAPTIONS = { idle: "Entrenar", running: "Detener", stopped: "Continuar", done: "Entrenar" };
  const onSlide = root.closest(".reveal") !== null;

  const distance = slider("distance", "Complementos", [1, settings.longest, 1], settings.opening);
  const digits = { inputmode: "numeric", pattern: "0*[1-9][0-9]{0,3}", required: true };
  const seed = el("input", { name: "seed", value: session.INITIAL.seed, ...digits });
  const seedField = el("label", { class: "field" }, el("span", {}, "Semilla"), seed);
  const trainButton = button("", trainOrStop, { class: "main" });
  const progress = el("span", { class: "progress-note" });
  const controls = el("div", { class: "bar inline", input: chooseNetworks });
  controls.append(trainButton, progress, distance.node, seedField);
  const board = el("div", { class: "scoreboard" });
  const outcome = el("p", { class: "takeaway outcome" });
  const strip = el("div", { class: "strip state", ...Lecture.drawnOnly() });
  const reading = el("p", { class: "takeaway reading" });
  const status = el("p", { class: "unseen", role: "status" });

  const stages = Lecture.stages(root, (stage, before) => {
    // The speaker window also shows the next stage, so there the projector says when to train.
    if (!Lecture.windows.isCopy) trainForStage(stage, before);
    draw();
  });
  session.watch(() => {
    draw();
    followSession();
  });
  let lastState = session.state;

  function trainOrStop() {
    if (session.state === "running") session.stop();
    else if (seed.validity.valid) session.train();
  }

  function chooseNetworks() {
    const chosenSeed = seed.validity.valid ? Number(seed.value) : session.choices.seed;
    session.set({ seed: chosenSeed, distance: distance.input.valueAsNumber, until: 0 });
  }

  /** @param {number} stage */
  function moveSlideTo(stage) {
    if (!onSlide || Lecture.windows.isCopy || Reveal.isPrintView()) return;
    if (stage === stages.now() || !Reveal.getCurrentSlide()?.contains(root)) return;
    // The slide may have other fragments before the widget's, or the widget may have none.
    const firstIndex = root.querySelector(".fragment")?.getAttribute("data-fragment-index");
    if (firstIndex) Reveal.navigateFragment(Number(firstIndex) + stage - 1);
  }

  /** @param {number} stage @param {number} before */
  function trainForStage(stage, before) {
    if (stage === UNTRAINED) {
      session.set({ until: 0 });
      return;
    }
    if (!seed.validity.valid || session.state === "done") return;

    const onPaper = !onSlide || Reveal.isPrintView() || matchMedia("print").matches;
    if (stage === INSIDE || onPaper) session.finish();
    else if (session.state === "idle") session.train();

    // That click came before the final scores, so it shows them, and the next looks inside.
    const clickedEarly = before === SCORES && stage === INSIDE && !onPaper;
    if (clickedEarly && !Reveal.isScrollView()) moveSlideTo(SCORES);
  }

  /** Keeps the slide in step with the controls, so that the next click does what comes next. */
  function followSession() {
    const started = session.state === "running" && lastState !== "running";
    lastState = session.state;
    if (session.state === "idle") moveSlideTo(UNTRAINED);
    else if (started || stages.now() === UNTRAINED) moveSlideTo(SCORES);
  }

  function describeProgress() {
    if (!seed.validity.valid) return "La semilla debe ser un entero de 1 a 9999.";
    if (session.step === 0) return "Sin entrenar: pesos al azar.";
    return `Lote ${number(session.step)} de ${number(settings.steps)}`;
  }

  /** For a screen reader, which must not be told of every batch. */
  function describeStatus() {
    if (session.state === "running") return "Entrenando…";
    return session.state === "done" ? scoreboard.describe() : describeProgress();
  }

  function draw() {
    const done = session.state === "done";
    root.classList.toggle("done", done);
    root.classList.toggle("opened", done && (!onSlide || stages.now() === INSIDE));
    patch(board, scoreboard.buildRows());
    if (done) inside.draw(strip);
    else strip.replaceChildren();
    outcome.textContent = done ? scoreboard.describe() : "";
    reading.textContent = done ? inside.describe() : "";

    distance.show(distance.input.value);
    trainButton.textContent = CAPTIONS[session.state];
    trainButton.dataset.action = session.state === "running" ? "stop" : "train";
    trainButton.ariaDisabled = String(!seed.validity.valid);
    seed.ariaInvalid = String(!seed.validity.valid);
    progress.textContent = describeProgress();
    const announcement = describeStatus();
    if (status.textContent !== announcement) status.textContent = announcement;
  }

  return {
    update: draw,
    tables: () => (session.state === "done" ? inside.buildTables() : {}),
    reset: () => session.set(session.INITIAL),
    nodes: [controls, board, outcome, Lecture.strip.scrollingBox(strip), reading, status],
  };
};
