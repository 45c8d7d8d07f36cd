// A GRU and a rival learn agreement from random weights. Each reads two sentences that differ
// only in the subject's number: a line for each gives the probability of «están» after each word.
Lecture.views.lab = (root) => {
  const { el, button, slider, choice, number, percent } = Lecture.dom;
  const { lane, axis, column } = Lecture.strip;
  const [session, { words, settings, rivals }] = [Lecture.labSession, Lecture.data.lab];
  const NAMES = { ...rivals, gru: "GRU" };

  const rival = choice("rival", "Rival", rivals, session.FIRST.rival);
  const distance = slider("distance", "Complementos", [1, settings.longest, 1], settings.opening);
  const digits = { inputmode: "numeric", pattern: "0*[1-9][0-9]{0,3}", required: true };
  const seed = el("input", { name: "seed", value: 1, ...digits });
  /** @param {() => void} action */
  const ifValid = (action) => seed.validity.valid && action();
  const toggle = () => (session.state === "running" ? session.stop() : ifValid(session.train));
  const go = button("", toggle, { class: "main" });
  const rows = el("div", { class: "networks" });
  const status = el("p", { class: root.closest(".reveal") ? "unseen" : "result", role: "status" });
  const progress = el("span", { class: "progress-note" });

  // The first click trains, and the second ends the training if it is still going.
  Lecture.stages(root, (stage, before) => {
    if (Lecture.windows.isCopy) return; // it also shows the next stage; the projector tells it
    if (stage === 2) ifValid(session.finish);
    else if (stage > before && session.state !== "done") ifValid(session.train);
    else if (before === 1 && stage === 0) session.set({ until: 0 });
  });

  /** The two sentences, and what a network says before any word and after each. @param {Untyped} net */
  function read(net) {
    return Object.entries({ plural: "las llaves", singular: "la llave" }).map(([look, subject]) => {
      /** @type {string[]} */
      const sentence = Lecture.grammar.example(session.choices.distance, subject);
      const tokens = sentence.map((word) => words.indexOf(word));
      const states = [{ h: new Array(net.D_h).fill(0) }, ...Lecture.lab.forward(net, tokens).steps];
      return { look, words: sentence, values: states.map(({ h }) => Lecture.lab.verdict(net, h)) };
    });
  }

  /** @param {[string, Untyped]} entry */
  function row([cell, { net, accuracy }]) {
    const [lines, done] = [read(net), session.state === "done"];
    const columns = lines[0].words.map((word, t) => {
      const subject = word !== lines[1].words[t];
      const forms = lines
        .slice(0, subject ? 2 : 1)
        .map((line) => el("span", { class: subject && line.look }, line.words[t]));
      const marks = {
        "data-token": word,
        "data-subject": subject,
        "data-plural": lines.map(({ values }) => values[t + 1]).join(" "),
      };
      return column([el("b", {}, forms), lane(lines, t, 0)], marks);
    });
    const look = { class: "strip", style: `--letters: ${lines[0].words.join(" ").length}` };
    const scale = column([el("b"), axis("están", "está")]);
    const strip = el("div", { ...look, ...Lecture.drawnOnly() }, scale, columns);
    const score = el("span", {}, `acierta el ${percent(accuracy)} de las oraciones nuevas.`);
    const verdict = accuracy >= settings.solved ? "Aprendió." : "No aprendió.";
    const said = el(
      "p",
      {},
      el("strong", {}, NAMES[cell]),
      score,
      el("b", {}, done ? verdict : ""),
    );
    const color = { gru: "GRU", lstm: "LSTM" }[cell] ?? "RNN";
    const marks = { class: color, "data-model": cell, "data-accuracy": done && accuracy };
    return el("div", marks, said, strip);
  }

  function draw() {
    const { state, step, runs } = session;
    Lecture.dom.patch(rows, Object.entries(runs).map(row));
    distance.show(distance.input.value);
    go.textContent =
      state === "running" ? "Detener" : state === "stopped" ? "Continuar" : "Entrenar";
    go.dataset.action = state === "running" ? "stop" : "train";
    go.ariaDisabled = seed.ariaInvalid = String(!seed.validity.valid);
    const refusal = seed.validity.valid ? "" : "La semilla debe ser un entero de 1 a 9999.";
    const scores = Object.entries(runs).map(
      ([cell, run]) => `${NAMES[cell]}, ${percent(run.accuracy)}`,
    );
    /** @type {Record<string, string>} */
    const said = {
      idle: "Sin entrenar.",
      running: "Entrenando…",
      stopped: `Detenido en el lote ${number(step)}.`,
      done: `Aciertos en oraciones nuevas: ${scores.join("; ")}.`,
    };
    progress.textContent =
      refusal || (step ? `Lote ${number(step)} de ${number(settings.steps)}` : said.idle);
    if (status.textContent !== (refusal || said[state]))
      status.textContent = refusal || said[state];
  }
  session.watch(draw);

  function input() {
    const chosen = { rival: rival.input.value, distance: distance.input.valueAsNumber, until: 0 };
    session.set({ ...chosen, ...(seed.validity.valid && { seed: Number(seed.value) }) });
  }
  const seedField = el("label", { class: "field" }, el("span", {}, "Semilla"), seed);
  const choices = [rival.node, distance.node, seedField];
  const controls = el("div", { class: "bar inline", input }, go, progress, choices);

  /** @param {[string, Untyped]} entry */
  function table([cell, { net }]) {
    const [many, one] = read(net);
    const [plural, singular] = [many, one].map(({ values }) => values.map((p) => percent(p)));
    const rows = many.words.map((word, t) => [word, plural[t + 1], singular[t + 1]]);
    const head = ["Palabra", "Con «las llaves»", "Con «la llave»"];
    return [`${NAMES[cell]}: probabilidad de «están» tras cada palabra`, [head, ...rows]];
  }
  const tables = () => Object.fromEntries(Object.entries(session.runs).map(table));
  const reset = () => session.set(session.FIRST);
  return { update: draw, tables, reset, nodes: [controls, rows, status] };
};
