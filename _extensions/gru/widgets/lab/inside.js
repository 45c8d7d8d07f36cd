// Inside the trained cell, in the picture that the class drew by hand: z as bars and h as lines,
// for two sentences that differ in the subject's number.
Lecture.inside = (() => {
  const { el, number } = Lecture.dom;
  const { lane, axis, column, fitWords } = Lecture.strip;
  /** @typedef {{ index: number, z: number[][], h: number[][] }} Unit */
  const [SINGULAR, PLURAL] = [0, 1];
  const STRIP_EMS = 40; // the width that the words have on the slide

  /** The two examples' words, the unit chosen for each, and the one or two units to draw. */
  function inspect() {
    const { words: vocabulary, examples } = Lecture.data.lab;
    const { runs, choices } = Lecture.labSession;
    /** @type {number[][]} */
    const sentences = examples[choices.distance];
    const words = sentences.map((tokens) => tokens.map((token) => String(vocabulary[token])));
    const units = Lecture.lab.follow(runs.ours.net, choices.distance);
    /** @type {Unit[]} */
    const chosen = Lecture.copying.chooseUnits(units);
    const drawn = [...new Set(chosen)].sort((a, b) => a.index - b.index);
    return { words, chosen, drawn };
  }

  /** @param {Unit} unit @param {boolean} alone whether it is the only unit drawn */
  function buildNames(unit, alone) {
    const gate = alone ? axis("", "z", "") : axis(`Unidad ${unit.index + 1}`, "z");
    // Not «plural» and «singular»: before the subject, the state's sign means neither.
    const state = alone ? axis("+1", "estado h", "−1") : axis("", "estado h", "");
    return [el("strong", { class: "update" }, gate), el("strong", { class: "state" }, state)];
  }

  /** A unit's bars and lines under word t. @param {Unit} unit @param {number} t */
  function buildMeasures({ index, z, h }, t) {
    const bars = [
      el("i", { class: "plural", style: `--z: ${100 * z[PLURAL][t]}%` }),
      el("i", { class: "singular", style: `--z: ${100 * z[SINGULAR][t]}%` }),
    ];
    const lines = [
      { look: "singular", values: [0, ...h[SINGULAR]] },
      { look: "plural", values: [0, ...h[PLURAL]] },
    ];
    return [
      el("span", { class: "bars", "data-unit": index + 1 }, bars),
      el("span", { class: "state" }, lane(lines, t)),
    ];
  }

  /** @param {string} plural @param {string} singular */
  function buildWord(plural, singular) {
    if (plural === singular) return el("b", {}, plural);
    const above = el("span", { class: "plural" }, plural);
    const below = el("span", { class: "singular" }, singular);
    return el("b", {}, above, below);
  }

  /** @param {HTMLElement} strip */
  function draw(strip) {
    const { words, drawn } = inspect();
    const names = drawn.flatMap((unit) => buildNames(unit, drawn.length === 1));
    const columns = words[PLURAL].map((word, t) => {
      const measures = drawn.flatMap((unit) => buildMeasures(unit, t));
      return column([buildWord(word, words[SINGULAR][t]), ...measures], {
        "data-token": word,
        "data-subject": word !== words[SINGULAR][t],
        "data-opening": t < Lecture.data.lab.subject - 1,
      });
    });
    Lecture.dom.patch(strip, [column([el("b"), ...names]), ...columns]);
    strip.classList.toggle("two-units", drawn.length === 2);
    fitWords(strip, words[PLURAL], STRIP_EMS);
  }

  function describe() {
    if (!Lecture.scoreboard.hasLearnt("ours")) {
      return "Esta vez nuestra celda no aprendió la regla. Prueba con otra semilla.";
    }
    const { words, chosen } = inspect();
    return Lecture.copying.describe(chosen, words[PLURAL]);
  }

  /** The picture's numbers, a table for each unit. */
  function buildTables() {
    const { words, drawn } = inspect();
    /** @type {Record<string, string[][]>} */
    const tables = {};
    for (const { index, z, h } of drawn) {
      const rows = [
        ["Palabra", "z con plural", "h con plural", "z con singular", "h con singular"],
      ];
      for (const [t, word] of words[PLURAL].entries()) {
        const values = [z[PLURAL][t], h[PLURAL][t], z[SINGULAR][t], h[SINGULAR][t]];
        rows.push([word, ...values.map((value) => number(value, 2))]);
      }
      tables[`La unidad ${index + 1} de nuestra celda`] = rows;
    }
    return tables;
  }

  return { draw, describe, buildTables };
})();
