// A sentence built to fool the trained GRU. Under each phrase, the verb that it would choose there.
Lecture.views["lab-break"] = (root) => {
  const { el, button, slider, percent } = Lecture.dom;
  const { words, nouns, openings } = Lecture.data.lab;
  const before = slider("before", "Distractores antes del sujeto", [0, 8, 1], 0);
  const after = slider("after", "Distractores después", [1, 16, 1], 4);
  const state = { plural: 0 };
  const [line, outcome] = [
    el("div", { class: "phrases", role: "list" }),
    el("p", { class: "message" }),
  ];
  const trained = Lecture.trainedGRU(root, update);
  outcome.role = "status";
  before.node.hidden = openings.length === 0;

  /** A noun, then so many modifiers whose number is not the subject's.
   * @param {string} name @param {number} count @returns {[Untyped, number[][]]} */
  function chain(name, count) {
    const [random, other] = [Lecture.lab.generator(0), 1 - state.plural];
    const first = nouns.findIndex((/** @type {{ name: string }} */ noun) => noun.name === name);
    /** @type {{ subject: number[], modifiers: number[][] }} */
    let plan = { subject: [first, other], modifiers: [] };
    for (let k = 0; k < count; k++) plan = Lecture.grammar.extended(plan, other, random);
    return [nouns[first], plan.modifiers.map(([noun]) => nouns[noun].modifier[other])];
  }

  /** The sentence's phrases, and which of them is the subject. */
  function phrases() {
    const count = before.input.valueAsNumber;
    const [book, modifiers] = chain("libro", after.input.valueAsNumber);
    // The first two openings are «en la casa,» and its plural. The comma moves to the end.
    const opening = count
      ? [openings[1 - state.plural].slice(0, -1), ...chain("casa", count - 1)[1]]
      : [];
    if (count) opening.push([...opening.pop(), words.indexOf(",")]);
    return { parts: [...opening, book.subject[state.plural], ...modifiers], subject: count };
  }

  function update() {
    const [run, { parts, subject }] = [trained.run(), phrases()];
    const steps = run && Lecture.lab.forward(run.net, parts.flat()).steps;
    let read = 0;
    const judged = parts.map((tokens) => {
      read += tokens.length;
      const plural = steps ? Lecture.lab.verdict(run.net, steps[read - 1].h) : Number.NaN;
      const text = tokens.map((/** @type {number} */ k) => words[k]).join(" ");
      return { text: text.replaceAll(" ,", ","), right: state.plural ? plural : 1 - plural };
    });
    const [good, bad] = state.plural ? ["están", "está"] : ["está", "están"];
    const boxes = judged.map(({ text, right }, k) => {
      const verb = right < 0.5 ? `✗ ${bad} ${percent(1 - right)}` : `${good} ${percent(right)}`;
      const known = run && k >= subject;
      const marks = {
        class: "token",
        role: "listitem",
        "data-subject": k === subject,
        "data-lost": !!known && right < 0.5,
      };
      return el("span", marks, el("b", {}, text), el("span", {}, known ? verb : "—"));
    });
    line.replaceChildren(...boxes);
    line.classList.toggle("roomy", parts.length <= 12);
    for (const { input, show } of [before, after]) show(input.value);

    const lost = Math.max(subject, judged.findLastIndex(({ right }) => right >= 0.5) + 1);
    outcome.hidden = !run;
    outcome.textContent =
      lost < judged.length
        ? `La has engañado: se equivoca de número desde «${judged[lost].text}».`
        : "Acierta: llega al final con el número del sujeto.";
  }

  function flip() {
    state.plural = 1 - state.plural;
    update();
  }
  const controls = el(
    "div",
    { class: "bar" },
    button("Cambiar el sujeto", flip),
    before.node,
    after.node,
  );
  const legend = el(
    "p",
    { class: "message legend" },
    "Bajo cada grupo va el verbo que la red pondría ahí.",
  );
  return { update, state, nodes: [controls, outcome, trained.notice, line, legend] };
};
