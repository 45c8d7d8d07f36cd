// Inside the GRU that the laboratory has just trained: z and h of each unit along a sentence.
Lecture.views["lab-inside"] = (root) => {
  const { el, button, number, percent } = Lecture.dom;
  const [session, { words, settings }, { tokensOf, extended, example }] = [Lecture.labSession, Lecture.data.lab, Lecture.grammar];
  const MAX_WORDS = 15;
  const NEEDED = 0.1; // of accuracy: a unit is marked if silencing it costs more
  const state = { plan: example(2), silenced: -1 };
  const trained = Lecture.trainedGRU(root, update);

  const act = (text, change, attributes) => button(text, () => { change(); update(); }, attributes);
  const flip = () => (state.plan = { ...state.plan, subject: [state.plan.subject[0], 1 - state.plan.subject[1]] });
  function add() {
    const longer = extended(state.plan, 1 - state.plan.subject[1], Math.random);
    if (tokensOf(longer).length <= MAX_WORDS) state.plan = longer;
  }
  const costs = el("input", { type: "checkbox", name: "costs", input: () => session.train({ costs: costs.checked, paced: false }) });
  const units = Array.from({ length: settings.hidden }, (_, i) => ({
    mute: act(`Silenciar ${i + 1}`, () => (state.silenced = state.silenced === i ? -1 : i), { "data-action": "silence" }),
    role: el("span", { class: "token" }),
    cells: el("div", { class: "cells", ...Lecture.drawnOnly() }),
  }));
  const [heading, outcome] = [el("div", { class: "cells", ...Lecture.drawnOnly() }), el("p", { class: "outcome", role: "status" })];

  const cell = (name, value) =>
    el("span", { class: `token ${name}`, style: `--strength: ${45 * Math.abs(value)}%` }, number(value, 1));

  function verdict(run, needed) {
    if (run.accuracy < settings.solved) return "Esta GRU no aprendió.";
    const names = new Intl.ListFormat("es").format(needed.map((i) => String(i + 1)));
    return ["Ninguna unidad es imprescindible.", `La unidad ${names} guarda el número.`][needed.length]
      ?? `Las unidades ${names} se reparten el trabajo.`;
  }

  function update() {
    const [run, tokens] = [trained.run(), tokensOf(state.plan)];
    const output = run && Lecture.lab.forward(run.net, tokens, state.silenced);
    if (run) run.silenced ??= units.map((_, i) => run.score(i));
    const needed = run?.accuracy >= settings.solved ? [...units.keys()].filter((i) => run.silenced[i] < run.accuracy - NEEDED) : [];
    costs.checked = session.choices.costs;
    root.style.setProperty("--words", tokens.length);
    heading.replaceChildren(el("span"), ...tokens.map((token, t) =>
      el("b", { class: "token", "data-subject": [0, 1].includes(t - state.plan.opening.length) }, words[token])));
    for (const [i, { mute, role, cells }] of units.entries()) {
      mute.ariaPressed = i === state.silenced;
      mute.toggleAttribute("data-number-unit", needed.includes(i));
      role.textContent = needed.includes(i) ? "★ hace falta" : "";
      cells.replaceChildren(...Object.entries({ z: "update", h: "state" }).flatMap(([name, color]) => [
        el("b", { class: color }, name),
        ...tokens.map((_, t) => (output ? cell(name, output.steps[t][name][i]) : el("span", { class: "token" }))),
      ]));
    }
    outcome.hidden = !run;
    if (!run) return outcome.replaceChildren();
    const accuracy = run.silenced[state.silenced] ?? run.accuracy;
    const plural = output.plural > 0.5;
    outcome.replaceChildren(
      el("b", {}, verdict(run, needed)),
      el("span", {}, "Dice ", el("b", { "data-plural": output.plural }, plural ? "«están»" : "«está»"), ` (${percent(plural ? output.plural : 1 - output.plural)}).`),
      el("span", {}, "En oraciones nuevas acierta el ", el("b", { "data-score": accuracy }, percent(accuracy)), "."));
  }

  function tables() {
    const [run, tokens] = [trained.run(), tokensOf(state.plan)];
    if (!run) return [];
    const { steps } = Lecture.lab.forward(run.net, tokens, state.silenced);
    const head = ["Palabra", ...units.flatMap((_, i) => [`z de la unidad ${i + 1}`, `h de la unidad ${i + 1}`])];
    const rows = tokens.map((token, t) => [words[token], ...units.flatMap((_, i) => [number(steps[t].z[i], 1), number(steps[t].h[i], 1)])]);
    return [{ caption: "La actualización y el estado de cada unidad", rows: [head, ...rows] }];
  }

  return {
    update,
    tables,
    state,
    reset: () => session.choices.costs || session.train({ costs: true, paced: false }),
    nodes: [
      el("div", { class: "bar" }, act("Cambiar el sujeto", flip), act("Añadir un complemento", add),
        el("label", { class: "switch" }, costs, "Penalizar que escriba y que use muchas unidades")),
      outcome, trained.notice,
      el("div", { class: "units", tabindex: 0 }, el("span"), heading,
        units.flatMap(({ mute, role, cells }) => [el("div", { class: "unit" }, mute, role), cells])),
    ],
  };
};
