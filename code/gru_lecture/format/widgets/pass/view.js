// One sentence through a trained GRU of two units. On a slide, each fragment is one more word.
Lecture.views.pass = (root) => {
  const { el, button, number } = Lecture.dom;
  /** @type {{ words: string[] } & Record<"r" | "z" | "h_tilde" | "h", number[][]>} */
  const { words, r, z, h_tilde, h } = Lecture.data.walk;
  const onSlide = root.closest(".reveal") !== null;
  const state = { word: 0 };

  /** @param {number[]} vector @param {string} color */
  const cells = (vector, color) => vector.map((x) => el("td", { class: color }, number(x, 1)));
  const rows = words.map((word, t) =>
    el("tr", {}, el("th", { scope: "row" }, word), cells(z[t], "update"), cells(h[t], "state")),
  );
  const names = ["z₁", "z₂", "h₁", "h₂"].map((name, k) =>
    el("th", { class: k < 2 ? "update" : "state", scope: "col" }, name),
  );
  const head = el("thead", {}, el("tr", {}, el("td"), names));

  /** @param {string} name @param {string} text */
  function write(name, text) {
    for (const place of root.querySelectorAll(`.value-${name} text`)) place.textContent = text;
  }

  const revealed = () => root.querySelectorAll(".fragment.visible").length;

  function update() {
    if (onSlide) state.word = revealed();
    const t = state.word;
    const vectors = { h: h[t - 1] ?? [0, 0], r: r[t], z: z[t], candidate: h_tilde[t], next: h[t] };
    for (const [name, vector] of Object.entries(vectors)) {
      for (const [unit, value] of vector.entries()) write(`${name}-${unit}`, number(value, 2));
    }
    write("word", `«${words[t]}»`);
    for (const [k, row] of rows.entries()) {
      row.className = k > t ? "unread" : "";
      row.ariaCurrent = k === t ? "step" : null;
    }
  }
  // Reveal.js writes these classes again whenever any slide is turned.
  const stages = new MutationObserver(() => revealed() === state.word || update());
  for (const fragment of root.querySelectorAll(".fragment")) {
    stages.observe(fragment, { attributeFilter: ["class"] });
  }

  /** @param {string} text @param {number} step */
  const move = (text, step) =>
    button(text, () => {
      state.word = Math.max(0, Math.min(words.length - 1, state.word + step));
      update();
    });
  const table = el("div", { class: "knobs" }, el("table", {}, head, el("tbody", {}, rows)));
  const bar = el("div", { class: "bar" }, move("Palabra anterior", -1), move("Siguiente", 1));
  /** @param {number[]} vector */
  const said = (vector) => vector.map((x) => number(x, 2)).join(" y ");
  function result() {
    const t = state.word;
    const gates = `el reset vale ${said(r[t])}; la actualización, ${said(z[t])}`;
    return `Al leer «${words[t]}», ${gates}; el candidato, ${said(h_tilde[t])}; y el estado nuevo, ${said(h[t])}.`;
  }
  return { update, state, result, nodes: onSlide ? [table] : [bar, table] };
};
