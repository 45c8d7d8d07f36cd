// One sentence through the trained cell of two units, a word a click.
Lecture.views.pass = (root) => {
  const { el, number } = Lecture.dom;
  /** @type {({ word: string } & Record<"h" | "z" | "candidate" | "next", number[]>)[]} */
  const walk = Lecture.data.walk;
  const stages = Lecture.stages(root, update);
  const marks = walk.map(({ word }) => el("span", {}, word));
  const remarks = el("div", { class: "knobs" });

  /** @param {string} name @param {string} text */
  function write(name, text) {
    for (const place of root.querySelectorAll(`.value-${name} text`)) place.textContent = text;
  }

  /** What each unit does at word t. @param {number} t */
  function said(t) {
    const { z, h, candidate } = walk[t];
    const does = z.map((x) => (x < 0.1 ? "copia su estado" : x > 0.5 ? "escribe" : "escribe poco"));
    const found = does.map((text, k) =>
      el("p", {}, `La ${k ? "segunda" : "primera"} unidad ${text}.`),
    );
    const stopped = "Su candidato es negativo, pero z no lo deja entrar: el plural sigue ahí.";
    if (z[0] < 0.1 && candidate[0] < 0 && h[0] > 0) {
      found.splice(1, 0, el("p", { class: "takeaway" }, stopped));
    }
    return found;
  }

  function update() {
    const { word, ...vectors } = walk[stages.now()];
    for (const [name, vector] of Object.entries(vectors)) {
      for (const unit of [0, 1])
        write(`${name}-${unit}`, unit in vector ? number(vector[unit], 2) : "");
    }
    write("word", `«${word}»`);
    for (const [k, mark] of marks.entries()) mark.ariaCurrent = k === stages.now() ? "step" : null;
    remarks.replaceChildren(el("p", { class: "sentence" }, marks), ...said(stages.now()));
  }

  function result() {
    const { word, z, candidate, next } = walk[stages.now()];
    const [a, b, c] = [z, candidate, next].map((v) => v.map((x) => number(x, 2)).join(" y "));
    return `Al leer «${word}», la actualización vale ${a}; el candidato, ${b}; y el estado nuevo, ${c}.`;
  }
  return { update, state: stages.state, result, nodes: [...stages.buttons, remarks] };
};
