// Inside the trained cell, in the picture that the room drew by hand: z as bars and h as lines,
// for two sentences that differ in the subject's number.
Lecture.inside = (() => {
  const { el, number } = Lecture.dom;
  const { lane, axis, column } = Lecture.strip;
  const LOOKS = ["singular", "plural"];

  /** @returns {{ words: string[][], z: number[][], h: number[][], later_z: number }} */
  function read() {
    const [{ words, examples }, { runs, choices }] = [Lecture.data.lab, Lecture.labSession];
    /** @type {number[][]} */
    const tokens = examples[choices.distance];
    const followed = Lecture.lab.follow(runs.ours.net, choices.distance);
    return { ...followed, words: tokens.map((sentence) => sentence.map((k) => words[k])) };
  }

  function columns() {
    const [{ words, z, h }, { subject }] = [read(), Lecture.data.lab];
    const lines = LOOKS.map((look, n) => ({ look, values: [0, ...h[n]] }));
    const scale = el("strong", { class: "state" }, axis("plural", "estado h", "singular"));
    const names = column([el("b"), el("strong", { class: "update" }, axis("", "z", "")), scale]);
    const places = words[1].map((word, t) => {
      const differs = word !== words[0][t];
      const forms = differs
        ? [1, 0].map((n) => el("span", { class: LOOKS[n] }, words[n][t]))
        : word;
      const bars = [1, 0].map((n) => el("i", { class: LOOKS[n], style: `--z: ${100 * z[n][t]}%` }));
      const parts = [
        el("b", {}, forms),
        el("span", { class: "bars" }, bars),
        el("span", { class: "state" }, lane(lines, t, -1)),
      ];
      const marks = {
        "data-token": word,
        "data-subject": differs,
        "data-opening": t < subject - 1,
      };
      return column(parts, marks);
    });
    return [names, ...places];
  }

  function verdict() {
    const { later_z } = read();
    if (!Lecture.scoreboard.learnt().includes("ours")) {
      return "Esta vez nuestra celda no aprendió la regla. Prueba con otra semilla.";
    }
    if (later_z < Lecture.data.lab.settings.copies_below) {
      return "Escribe al llegar al sujeto; después z ≈ 0 y copia el estado, como hicimos a mano.";
    }
    return `Esta vez aprendió de otra forma: sigue escribiendo, con una z media de ${number(later_z, 2)}.`;
  }

  function table() {
    const { words, z, h } = read();
    const rows = words[1].map((word, t) => [
      word,
      ...[z[1], h[1], z[0], h[0]].map((v) => number(v[t], 2)),
    ]);
    return [
      ["Palabra", "z con plural", "h con plural", "z con singular", "h con singular"],
      ...rows,
    ];
  }

  return { columns, verdict, table };
})();
