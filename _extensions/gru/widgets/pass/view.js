// One sentence through the trained cell of two units, a word a click.
Lecture.views.pass = (root) => {
  const { el, number } = Lecture.dom;
  const UNITS = ["primera", "segunda"];
  /** @type {({ word: string } & Record<"h" | "z" | "candidate" | "next", number[]>)[]} */
  const walk = Lecture.data.walk;
  const stages = Lecture.stages(root, update);
  const words = walk.map(({ word }) => el("span", {}, word));
  const remarks = el("div", { class: "knobs" });
  const rounding = el(
    "p",
    { class: "rounding" },
    "Los números están redondeados: tus cuentas pueden diferir en una o dos centésimas.",
  );

  /** @param {string} name @param {string} text */
  function writeInFigure(name, text) {
    for (const place of root.querySelectorAll(`.value-${name} text`)) place.textContent = text;
  }

  /** @param {number} z */
  function describeGate(z) {
    if (z < 0.1) return "copia su estado";
    return z > 0.5 ? "escribe" : "escribe poco";
  }

  /** What the cell has read before the walk, which starts at the subject's article. */
  function readOpening() {
    const { examples, subject, words: vocabulary } = Lecture.data.lab;
    /** @type {number[]} */
    const tokens = examples[1][0].slice(0, subject - 1);
    const opening = tokens.map((token) => vocabulary[token]);
    return opening.filter((word) => word !== ",").join(" ");
  }

  /** What each unit does at word t. @param {number} t */
  function buildRemarks(t) {
    const { z, h, candidate } = walk[t];
    const texts = z.map((value, unit) => `La ${UNITS[unit]} unidad ${describeGate(value)}.`);
    const [first, ...others] = texts.map((text) => el("p", {}, text));
    if (t === 0) {
      const start = `El estado no parte de 0: la celda ya ha leído «${readOpening()}».`;
      return [el("p", {}, start), first, ...others];
    }
    if (z[0] < 0.1 && candidate[0] < 0 && h[0] > 0) {
      const blocked = "Su candidato es negativo, pero z no lo deja entrar: el plural sigue ahí.";
      return [first, el("p", { class: "takeaway" }, blocked), ...others];
    }
    return [first, ...others];
  }

  function update() {
    const t = stages.now();
    const { word, ...vectors } = walk[t];
    for (const [name, vector] of Object.entries(vectors)) {
      for (const unit of UNITS.keys()) {
        const text = unit < vector.length ? number(vector[unit], 2) : "";
        writeInFigure(`${name}-${unit}`, text);
      }
    }
    writeInFigure("word", `«${word}»`);
    for (const [k, span] of words.entries()) span.ariaCurrent = k === t ? "step" : null;
    remarks.replaceChildren(el("p", { class: "sentence" }, words), ...buildRemarks(t));
  }

  /** @param {number[]} vector */
  const spell = (vector) => vector.map((value) => number(value, 2)).join(" y ");

  function result() {
    const { word, z, candidate, next } = walk[stages.now()];
    return (
      `Al leer «${word}», la actualización vale ${spell(z)}; ` +
      `el candidato, ${spell(candidate)}; y el estado nuevo, ${spell(next)}.`
    );
  }

  return { update, state: stages.state, result, nodes: [...stages.buttons, remarks, rounding] };
};
