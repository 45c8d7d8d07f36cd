// The laboratory's scoreboard: each network's accuracy on new sentences. It alone says who learnt.
Lecture.scoreboard = (() => {
  const { el, percent } = Lecture.dom;
  /** @type {Record<string, string>} */
  const GATES = {
    overwrite: "(z = 1)",
    fixed: "(la misma siempre)",
    word: "(no mira el estado)",
    rnn: "(sin compuerta)",
    ours: "(z mira estado y palabra)",
  };

  /** @param {string} cell */
  function hasLearnt(cell) {
    return Lecture.labSession.runs[cell].accuracy >= Lecture.data.lab.settings.solved;
  }

  /** Rounded down, so that a score under the goal never reads as the goal. @param {number} share */
  function formatScore(share) {
    const TOLERANCE = 1e-9; // 100 × 0.58 is 57.999… in floating point
    const goal = 100 * Lecture.data.lab.settings.solved;
    const decimals = Math.abs(goal - Math.round(goal)) < TOLERANCE ? 0 : 1;
    const scale = 100 * 10 ** decimals;
    return percent(Math.floor(share * scale + TOLERANCE) / scale, decimals);
  }

  /** @param {string} name @param {number} share */
  function buildMark(name, share) {
    return el("span", { style: `--at: ${100 * share}%` }, `${name}: ${formatScore(share)}`);
  }

  /** @param {string} cell */
  function buildRow(cell) {
    const { names, settings } = Lecture.data.lab;
    const { accuracy } = Lecture.labSession.runs[cell];
    const done = Lecture.labSession.state === "done";
    const learnt = done && hasLearnt(cell);
    const style = `--score: ${100 * accuracy}%; --pass: ${100 * settings.solved}%`;
    return el(
      "div",
      { "data-model": cell, "data-accuracy": done && accuracy, class: learnt && "learnt" },
      el("span", {}, el("b", {}, names[cell]), " ", el("span", { class: "how" }, GATES[cell])),
      el("div", { class: "track", style }),
      el("b", { class: "score" }, formatScore(accuracy), learnt ? ": aprendió" : ""),
    );
  }

  function buildRows() {
    const { names, settings } = Lecture.data.lab;
    const title = el("span", {}, "Aciertos en oraciones nuevas");
    const marks = [buildMark("azar", 0.5), buildMark("meta", settings.solved)];
    const head = el("div", {}, title, el("div", { class: "marks" }, marks));
    return [head, ...Object.keys(names).map(buildRow)];
  }

  function describe() {
    const { names } = Lecture.data.lab;
    const rivals = Object.keys(names).filter((cell) => cell !== "ours" && hasLearnt(cell));
    if (rivals.length === 0) {
      if (hasLearnt("ours")) return "Solo nuestra celda aprendió la regla.";
      return "Esta vez ninguna red llegó a la meta.";
    }
    const listed = new Intl.ListFormat("es").format(rivals.map((cell) => `«${names[cell]}»`));
    if (hasLearnt("ours")) return `Aprendió nuestra celda, y también ${listed}.`;
    return `Esta vez nuestra celda no llegó a la meta; ${listed}, sí.`;
  }

  return { buildRows, describe, hasLearnt };
})();
