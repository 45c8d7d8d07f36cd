// Inside a tagger: which words decided a tag, the gates along the sentence, and gates forced.
Lecture.views["tagger-gates"] = () => {
  const { el, svg, button, choice, number, patch } = Lecture.dom;
  const { NAMES, MODELS, ems, wordLabel, box } = Lecture.sentence;
  const [WIDTH, NARROWEST, WIDEST] = [41.5, 4.7, 14]; // ems: of all the words, and of one
  const FORCED = { free: "libre", zero: "forzar a 0", one: "forzar a 1" };
  const LEGEND = "Influencia: puntos que pierde la etiqueta elegida al anular esa palabra; si es negativa, los gana. "
    + "Barras: una por unidad, con su media. ≠: la etiqueta cambió al forzar una compuerta.";
  const sentence = box("Ella la tiene en la casa.", fits, draw);
  const model = choice("model", "Red", MODELS, "bidirectional");
  const gates = { r: choice("r", "Reset r", FORCED, "free"), z: choice("z", "Actualización z", FORCED, "free") };
  const grid = el("div", { class: "gates" });
  const state = Object.assign(sentence.state, { chosen: 1 });
  let free, output;

  function width(word) {
    return Math.min(WIDEST, Math.max(NARROWEST, ems(word) + 0.3));
  }

  function fits(words) {
    let used = 0;
    return words.filter((word) => (used += width(word) + 0.3) <= WIDTH).length;
  }

  const mean = (values) => number(values.reduce((a, b) => a + b) / values.length, 2);

  // One bar for each unit, of full height at 1.
  function bars(name, values) {
    const outline = Array.from(values, (value) => `V${Math.round(100 * (1 - value))}h1`).join("");
    const frame = { viewBox: `0 0 ${values.length} 100`, preserveAspectRatio: "none", "aria-hidden": "true" };
    return el("div", { class: `gate ${name}`, ...Lecture.drawnOnly() }, svg("svg", frame, svg("path", { d: `M0 100${outline}V100z` })), mean(values));
  }

  function column(word, t) {
    const { tag } = output.words[t];
    const broken = tag !== free.words[t].tag;
    const effect = t === state.chosen ? 0 : output.influence(state.chosen, t);
    const select = () => {
      state.chosen = t;
      draw();
      grid.querySelector("[aria-pressed=true]").focus();
    };
    const pick = button([wordLabel(word, WIDEST), el("span", { class: "tag" }, (broken ? "≠ " : "") + NAMES[tag])], select, {
      class: broken ? "token differs" : "token", "aria-pressed": String(t === state.chosen), "data-token": word, "data-tag": tag,
    });
    return el("div", { class: "column", "data-position": t, style: `--ems: ${width(word)}em` }, pick,
      el("div", { class: "share", style: `--share: ${100 * Math.abs(effect)}%`, ...Lecture.drawnOnly() }, t === state.chosen ? "elegida" : number(100 * effect)),
      output.gates.flatMap((steps) => [bars("reset", steps[t].r), bars("update", steps[t].z)]));
  }

  function draw() {
    const { words, first, end } = sentence.state;
    if (state.chosen >= words.length) state.chosen = first;
    const names = output.gates.flatMap((_, k) => [["reset", "r"], ["update", "z"]].map(([color, symbol]) =>
      el("b", { class: color }, `${symbol} hacia ${k ? "atrás" : "delante"}`)));
    const heading = el("div", { class: "column names", ...Lecture.drawnOnly() }, el("div", { class: "token chosen" }, el("b", {}, "Elegida:"), wordLabel(words[state.chosen] ?? "", 7)), el("b", {}, "Influencia"), names);
    const columns = words.slice(first, end).map((word, k) => column(word, first + k));
    grid.style.setProperty("--rows", 2 * output.gates.length);
    patch(grid, words.length ? [heading, ...columns] : []);
    sentence.message.classList.toggle("legend", words.length > 0);
    if (words.length) sentence.message.textContent = LEGEND;
  }

  function update() {
    sentence.read();
    const [network, rows] = [Lecture.network[model.input.value], Lecture.text.encode(sentence.state.words)];
    const [r, z] = [gates.r, gates.z].map(({ input }) => ({ zero: 0, one: 1 })[input.value]);
    free = network.run(rows);
    output = (r ?? z) === undefined ? free : network.run(rows, { r, z });
    sentence.refresh();
  }

  const others = () => [...state.words.keys()].slice(state.first, state.end).filter((t) => t !== state.chosen);
  const points = (t) => 100 * output.influence(state.chosen, t);
  function result() {
    if (!state.words.length) return "";
    const [top] = others().map((t) => [t, points(t)]).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
    const cause = top && Math.abs(top[1]) >= 0.5 ? `La que más influye es «${state.words[top[0]].slice(0, 30)}», con ${number(top[1], 1)} puntos.` : "Ninguna otra palabra influye por sí sola.";
    return `«${state.words[state.chosen].slice(0, 30)}» es ${NAMES[output.words[state.chosen].tag]}. ${cause}`;
  }
  const tables = () => [{
    caption: "La influencia de cada palabra y la media de sus compuertas",
    rows: [
      ["Palabra", "Etiqueta", "Influencia", ...output.gates.flatMap((_, k) => ["Reset", "Actualización"].map((gate) => `${gate} hacia ${k ? "atrás" : "delante"}`))],
      ...[...state.words.keys()].slice(state.first, state.end).map((t) => [
        state.words[t], NAMES[output.words[t].tag], t === state.chosen ? "elegida" : number(points(t)),
        ...output.gates.flatMap((steps) => [mean(steps[t].r), mean(steps[t].z)]),
      ]),
    ],
  }];

  return {
    update,
    result,
    tables,
    state,
    nodes: [sentence.node, el("div", { class: "bar inline" }, model.node, gates.r.node, gates.z.node), grid, sentence.message],
  };
};
