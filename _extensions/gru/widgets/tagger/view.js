// The forward GRU and the BiGRU tag one sentence, one above the other.
Lecture.views.tagger = (root) => {
  const { el, button, patch, percent } = Lecture.dom;
  const { NAMES, MODELS, ems, box } = Lecture.sentence;
  const [LINE, NARROWEST] = [44.5, 4.9]; // ems: of a line of words, and of the longest tag
  const PRESETS = ["La casa tiene jardín.", "La vi ayer.", "Los compró ayer.", "Los libros cuestan mucho."];
  // A sentence, the position of a word and its right tag (model-labelled). The first that the
  // BiGRU gets wrong is offered, so the example survives a retraining.
  const HARD = [
    ["Mi hermano toca el bajo.", 4, "NOUN"],
    ["Yo como pan con queso.", 1, "VERB"],
    ["Metí la carta en el sobre.", 5, "NOUN"],
    ["El que nada no se ahoga.", 2, "VERB"],
  ];
  const tagsOf = (model, words) => Lecture.network[model].run(Lecture.text.encode(words)).words;
  const failure = HARD.find(([text, t, tag]) =>
    tagsOf("bidirectional", Lecture.text.tokenize(text))[t].tag !== tag);

  const width = (word) => Math.min(LINE, Math.max(NARROWEST, ems(word) + 0.5));
  // As many words as two lines hold, each of them whole.
  function fits(words) {
    let [lines, used] = [1, 0];
    return words.filter((word) => {
      [lines, used] = used + width(word) > LINE ? [lines + 1, width(word)] : [lines, used + width(word)];
      return lines <= 2;
    }).length;
  }

  const sentence = box(PRESETS[root.querySelector(".fragment") ? 0 : 1], fits, draw);
  // Each click on the slide brings the next example.
  Lecture.stages(root, (stage) => {
    if (sentence.state.example === stage) return; // as after a reload: what she typed stays
    [sentence.input.value, sentence.state.example] = [PRESETS[stage], stage];
    update();
  });
  const rows = Object.keys(MODELS).map((model) => ({ model, node: el("div", { class: "words" }), tags: [] }));

  function draw() {
    const { words, first, end } = sentence.state;
    for (const { node, tags } of rows) {
      node.classList.toggle("roomy", words.reduce((sum, word) => sum + width(word), 0) <= 0.7 * LINE);
      patch(node, words.map((word, t) => {
        const { tag, best, probabilities } = tags[t];
        const differs = rows[0].tags[t].tag !== rows[1].tags[t].tag;
        const hidden = t < first || t >= end;
        return el("div", { class: differs ? "token differs" : "token", "data-token": word, "data-tag": tag, hidden, style: `--ems: ${width(word)}em` },
          el("span", { class: "word" }, word.slice(0, 100)),
          el("span", { class: "tag" }, NAMES[tag]),
          el("span", { class: "confidence" }, percent(probabilities[best]) + (differs ? " (≠)" : "")));
      }));
    }
    const legend = words.length > 0 && sentence.input.value !== failure?.[0];
    sentence.message.classList.toggle("legend", legend);
    if (legend) sentence.message.textContent = "El porcentaje es la probabilidad de la etiqueta. Con ≠ marcamos dónde discrepan.";
    else if (words.length) {
      const unknown = words.find((word) => Lecture.text.encode([word])[0][0] === 0);
      const who = rows[0].tags[failure[1]].tag === failure[2] ? "La BiGRU falla" : "Las dos redes fallan";
      sentence.message.textContent = `${who}: aquí «${words[failure[1]]}» es ${NAMES[failure[2]]}.`
        + (unknown ? ` «${unknown}» no está en el vocabulario.` : "");
    }
  }

  function update() {
    sentence.read();
    for (const row of rows) row.tags = tagsOf(row.model, sentence.state.words);
    sentence.refresh();
  }

  const preset = (text, caption = text) => button(caption, () => (sentence.input.value = text));
  function result() {
    const [ahead, both] = rows.map(({ tags }) => tags.map(({ tag }) => NAMES[tag]));
    const found = sentence.state.words.flatMap((word, t) => (ahead[t] === both[t] ? [] : `«${word.slice(0, 30)}» es ${ahead[t]} para la GRU y ${both[t]} para la BiGRU`));
    if (!found.length) return ahead.length ? "Las dos redes coinciden en todas las etiquetas." : "";
    return `${found.slice(0, 2).join("; ")}${found.length > 2 ? `; y discrepan en ${found.length - 2} más` : ""}.`;
  }
  const tagged = ({ tag, best, probabilities }) => `${NAMES[tag]}, ${percent(probabilities[best])}`;
  const tables = () => ({
    "La etiqueta de cada palabra y su probabilidad": [["Palabra", ...Object.values(MODELS)], ...sentence.state.words.map((word, t) => [word, ...rows.map(({ tags }) => tagged(tags[t]))])],
  });
  return {
    update,
    result,
    tables,
    state: sentence.state,
    nodes: [
      sentence.node,
      el("div", { class: "bar" }, PRESETS.map((text) => preset(text)), failure ? preset(failure[0], "Ver un error") : []),
      ...rows.map(({ model, node }) =>
        el("div", { class: "model", "data-model": model, ...Lecture.drawnOnly() }, el("b", {}, MODELS[model].replace("hacia delante", "→")), node)),
      sentence.message,
    ],
  };
};
