// A GRU and a rival learn agreement from random weights. Under each word, the gradient that reaches it.
Lecture.views.lab = () => {
  const { el, button, slider, choice, number, percent } = Lecture.dom;
  const [session, { words, settings }] = [Lecture.labSession, Lecture.data.lab];
  const NAMES = { gru: "GRU", rnn: "RNN simple", identity: "RNN identidad", lstm: "LSTM" };
  const COLORS = { gru: "GRU", rnn: "RNN", identity: "RNN", lstm: "LSTM" };
  const DECADES = 4; // between the tallest bar and none

  const rivals = Object.keys(settings.rates).filter((cell) => cell !== "gru");
  const rival = choice("rival", "Rival", Object.fromEntries(rivals.map((cell) => [cell, NAMES[cell]])), "rnn");
  const distance = slider("distance", "Complementos", [1, settings.longest, 1], settings.opening);
  const seed = el("input", { type: "number", name: "seed", min: 1, max: 9999, value: 1 });
  const go = button("", () => (session.state === "running" ? session.stop() : session.train()), { class: "main" });
  const [rows, status] = [el("div", { class: "networks" }), el("p", { class: window.Reveal ? "message" : "result", role: "status" })];
  rival.node.hidden = rivals.length < 2;

  // Each network's bars are relative to its tallest one.
  const heights = (norms) => norms.map((norm) => Math.max(0, 1 + Math.log10(norm / Math.max(...norms)) / DECADES) || 0);

  function row(cell, run, plan) {
    const tokens = Lecture.grammar.tokensOf(plan);
    const [now, first] = [run.net, run.untrained].map((net) => Lecture.lab.inputGradients(net, tokens));
    const [height, before] = [now, first].map(heights);
    const done = session.state === "done";
    return el("div", { class: `network ${COLORS[cell]}`, "data-model": cell, "data-accuracy": done && run.accuracy },
      el("div", { class: "readout" },
        el("strong", {}, NAMES[cell]), el("span", {}, `${number(run.parameters)} parámetros`),
        el("span", {}, "acierta el ", el("b", {}, percent(run.accuracy))),
        el("strong", {}, !done ? "\u00a0" : run.accuracy >= settings.solved ? "Aprendió" : "No aprendió")),
      el("div", { class: "gradients", ...Lecture.drawnOnly() },
        tokens.map((token, t) => el("span", {
          class: "token", "data-token": words[token], "data-gradient": now[t],
          "data-subject": [0, 1].includes(t - plan.opening.length),
          style: `--height: ${100 * height[t]}%; --before: ${100 * before[t]}%`,
        }, el("span", {}, words[token]), el("i"))),
        el("span", { class: "token verb" }, "¿está o están?")));
  }

  function draw() {
    const { state, step, choices } = session;
    Lecture.dom.patch(rows, Object.entries(session.runs).map(([cell, run]) => row(cell, run, Lecture.grammar.example(choices.distance))));
    [rival.input.value, distance.input.value] = [choices.rival, choices.distance];
    if (document.activeElement !== seed) seed.value = choices.seed;
    distance.show(number(choices.distance));
    go.textContent = { running: "Detener", stopped: "Continuar" }[state] ?? "Entrenar";
    go.dataset.action = state === "running" ? "stop" : "train";
    const scores = Object.entries(session.runs).map(([cell, run]) => `la ${NAMES[cell]}, el ${percent(run.accuracy)}`);
    const text = {
      idle: "Sin entrenar.", running: "Entrenando…", stopped: `Detenido en el lote ${number(step)}.`,
      done: `Aciertos en oraciones nuevas: ${scores.join("; ")}.`,
    }[state];
    if (status.textContent !== text) status.textContent = text;
  }
  session.watch(draw);

  // The controls show the session's choices, and change them.
  const controls = el("div", { class: "bar inline", input() {
    if (!seed.value || !seed.checkValidity()) return;
    session.set({ rival: rival.input.value, distance: distance.input.valueAsNumber, seed: seed.valueAsNumber, until: 0 });
  } }, go, rival.node, distance.node, el("label", { class: "field" }, el("span", {}, "Semilla"), seed));

  function tables() {
    const tokens = Lecture.grammar.tokensOf(Lecture.grammar.example(session.choices.distance));
    const columns = Object.entries(session.runs).flatMap(([cell, run]) => [["sin entrenar", run.untrained], ["ahora", run.net]].map(([when, net]) => {
      const norms = Lecture.lab.inputGradients(net, tokens);
      return [`${NAMES[cell]}, ${when}`, ...norms.map((norm) => percent(norm / Math.max(...norms) || 0, 2))];
    }));
    const rows = ["Palabra", ...tokens.map((token) => words[token])].map((word, t) => [word, ...columns.map((column) => column[t])]);
    return [{ caption: "El gradiente en cada palabra, como parte del mayor de la oración", rows }];
  }

  return {
    update: draw,
    tables,
    reset: () => session.set(session.FIRST),
    nodes: [
      controls, rows,
      el("p", { class: "message legend" }, "Barra: el gradiente, cuánto depende la respuesta de esa palabra. Cada raya lo divide entre 10. ",
        el("span", { class: "before" }, "Antes de entrenar")),
      status,
    ],
  };
};
