// The laboratory's scoreboard: each network's accuracy on new sentences. It alone says who learnt.
Lecture.scoreboard = (() => {
  const { el, percent } = Lecture.dom;
  /** @type {Record<string, string>} */
  const HOW = {
    overwrite: "(z = 1)",
    fixed: "(la misma siempre)",
    word: "(no mira el estado)",
    rnn: "(sin compuerta)",
    ours: "(z mira estado y palabra)",
  };

  const learnt = () => {
    const { names, settings } = Lecture.data.lab;
    const { runs } = Lecture.labSession;
    return Object.keys(names).filter((cell) => runs[cell].accuracy >= settings.solved);
  };

  function rows() {
    const [{ names, settings }, { runs, state }] = [Lecture.data.lab, Lecture.labSession];
    const marks = Object.entries({ azar: 0.5, meta: settings.solved }).map(([name, at]) =>
      el("span", { style: `--at: ${100 * at}%` }, `${name}: ${percent(at)}`),
    );
    const head = el(
      "div",
      {},
      el("span", {}, "Aciertos en oraciones nuevas"),
      el("div", { class: "marks" }, marks),
    );
    const cells = Object.keys(names).map((cell) => {
      const [{ accuracy }, done] = [runs[cell], state === "done"];
      const passed = done && learnt().includes(cell);
      const style = `--score: ${100 * accuracy}%; --pass: ${100 * settings.solved}%`;
      return el(
        "div",
        { "data-model": cell, "data-accuracy": done && accuracy, class: passed && "learnt" },
        el("span", {}, el("b", {}, names[cell]), " ", el("span", { class: "how" }, HOW[cell])),
        el("div", { class: "track", style }),
        el("b", { class: "score" }, percent(accuracy), passed ? ": aprendió" : ""),
      );
    });
    return [head, ...cells];
  }

  function verdict() {
    const { names } = Lecture.data.lab;
    const [all, ours] = [learnt(), learnt().includes("ours")];
    const rivals = all.filter((cell) => cell !== "ours").map((cell) => `«${names[cell]}»`);
    const listed = new Intl.ListFormat("es").format(rivals);
    if (!rivals.length)
      return ours
        ? "Solo nuestra celda aprendió la regla."
        : "Esta vez ninguna red llegó a la meta.";
    if (ours) return `Aprendió nuestra celda, y también ${listed}.`;
    return `Esta vez nuestra celda no llegó a la meta; ${listed}, sí.`;
  }

  return { rows, verdict, learnt };
})();
