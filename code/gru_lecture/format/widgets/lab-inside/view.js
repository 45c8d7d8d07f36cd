// The unit of a stored GRU that holds the number, in the picture that the room built by hand.
Lecture.views["lab-inside"] = (root) => {
  const { el, button, number, percent } = Lecture.dom;
  const { lane, gate, axis, column } = Lecture.strip;
  const { walk } = Lecture.data;
  // A click silences the unit. Paper, which shows the last stage, gets it back whole.
  Lecture.stages(root, (stage) => {
    state.silenced = stage === 1;
    update();
  });
  const state = { plural: 1, silenced: false };
  const strip = el("div", { class: "strip", ...Lecture.drawnOnly() });
  const outcome = el("p", { class: "message", "aria-hidden": "true" });
  const silence = () => (state.silenced = !state.silenced);
  const mute = button("Silenciar", silence, { "data-action": "silence" });
  const flip = button("Cambiar el sujeto", () => (state.plural = 1 - state.plural));

  const shown = () => (state.silenced ? walk.silenced[walk.unit] : walk);

  /** Each word, with the unit's z and h. @returns {[string, number, number][]} */
  function steps() {
    const [z, h] = [shown().z[state.plural], shown().h[state.plural]];
    const words = /** @type {string[]} */ (walk.sentences[state.plural]);
    return words.map((word, t) => [word, z[t][walk.unit], h[t][walk.unit]]);
  }

  function update() {
    const up = walk.plural_is_up ? 1 : -1; // the sign is arbitrary, so plural is drawn upwards
    const lines = [{ values: [0, ...steps().map(([, , h]) => up * h)], look: "state" }];
    const [top, bottom] = walk.needed ? ["plural", "singular"] : [number(up), number(-up)];
    const scale = el("strong", { class: "state" }, axis(top, "estado h", bottom));
    const names = column([el("b"), el("strong", { class: "update" }, "z"), scale]);
    const columns = steps().map(([word, z], t) => {
      const parts = [el("b", {}, word), gate(Number(z.toFixed(1))), lane(lines, t, -1)];
      return column(parts, { "data-subject": t < 2 });
    });
    strip.replaceChildren(names, ...columns);
    mute.ariaPressed = String(state.silenced);
    outcome.dataset.score = shown().accuracy;
    outcome.textContent = result();
  }

  function result() {
    const { accuracy, plural } = shown();
    const [one, many] = plural.map((/** @type {number} */ p) => (p > 0.5 ? "«están»" : "«está»"));
    const verbs = one === many ? `${one} con los dos sujetos` : [one, many][state.plural];
    return `La red elige ${verbs}. En oraciones nuevas acierta el ${percent(accuracy)}.`;
  }

  function tables() {
    const rows = steps().map(([word, z, h]) => [word, number(z, 2), number(h, 2)]);
    return { "La actualización y el estado de esta unidad": [["Palabra", "z", "h"], ...rows] };
  }
  const nodes = [strip, outcome, el("div", { class: "bar" }, mute, flip)];
  return { update, result, tables, state, nodes };
};
