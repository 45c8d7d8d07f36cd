// The forward GRU and the BiGRU tag one sentence, one above the other.
Lecture.views.tagger = (root) => {
  const { el, button, percent } = Lecture.dom;
  const { NAMES, MODELS, ems, box } = Lecture.sentence;
  const [LINE, NARROWEST] = [44.5, 4.9]; // ems: of a line of words, and of the longest tag
  const LEGEND = "El porcentaje es la probabilidad de la etiqueta. Con ≠ marcamos dónde discrepan.";
  const examples = Lecture.examples.readSentences(root);
  const tagsOf = (model, encoded) => Lecture.network[model].run(encoded).words;
  // The first that the BiGRU gets wrong is offered, so the example survives a retraining.
  const failure = Lecture.examples.readHardExamples(root).find(({ sentence, position, tag }) =>
    tagsOf("bidirectional", Lecture.text.encode(Lecture.text.tokenize(sentence)))[position].tag !== tag);

  const width = (word) => Math.min(LINE, Math.max(NARROWEST, ems(word) + 0.5));
  // As many words as two lines hold, each of them whole.
  function fits(words) {
    let [lines, used] = [1, 0];
    return words.filter((word) => {
      [lines, used] = used + width(word) > LINE ? [lines + 1, width(word)] : [lines, used + width(word)];
      return lines <= 2;
    }).length;
  }

  const sentence = box(examples[0] ?? "", fits, draw);
  // Each click on the slide brings the next example, unless it would replace a typed sentence.
  Lecture.stages(root, (stage) => {
    if (sentence.state.example === stage) return; // as after a reload
    sentence.state.example = stage;
    const text = sentence.input.value.trim();
    const typed = text !== "" && !examples.includes(text) && text !== failure?.sentence;
    if (typed || stage >= examples.length) return;
    sentence.input.value = examples[stage];
    update();
  });
  const rows = Object.keys(MODELS).map((model) => ({ model, node: el("div", { class: "words" }), tags: [] }));
  const message = el("p", { class: "message", "aria-hidden": "true" }); // `result` is announced
  const showsFailure = () => sentence.input.value === failure?.sentence;

  function describeFailure() {
    const { words } = sentence.state;
    const unknown = words.find((word) => Lecture.text.encode([word])[0][0] === 0);
    const who = rows[0].tags[failure.position].tag === failure.tag ? "La BiGRU falla" : "Las dos redes fallan";
    return `${who}: aquí «${words[failure.position]}» es ${NAMES[failure.tag]}.`
      + (unknown ? ` «${unknown}» no está en el vocabulario.` : "");
  }

  function draw() {
    const { words, first, end, problem } = sentence.state;
    const widths = words.map(width);
    const failed = showsFailure();
    for (const { node, tags } of rows) {
      node.classList.toggle("roomy", widths.reduce((sum, ems) => sum + ems, 0) <= 0.7 * LINE);
      Lecture.tokens.draw(node, words.map((word, t) => ({
        word,
        tag: tags[t].tag,
        probability: tags[t].probabilities[tags[t].best],
        ems: widths[t],
        hidden: t < first || t >= end,
        differs: rows[0].tags[t].tag !== rows[1].tags[t].tag,
        wrong: failed && t === failure.position && tags[t].tag !== failure.tag,
      })));
    }
    const remark = problem || (failed ? describeFailure() : "");
    root.classList.toggle("failed", failed);
    message.classList.toggle("legend", !remark);
    if (message.textContent !== (remark || LEGEND)) message.textContent = remark || LEGEND;
  }

  function update() {
    sentence.read();
    const encoded = Lecture.text.encode(sentence.state.words);
    for (const row of rows) row.tags = tagsOf(row.model, encoded);
    sentence.refresh();
  }

  const preset = (text, caption = text) => button(caption, () => (sentence.input.value = text));
  function result() {
    if (sentence.state.problem) return sentence.state.problem;
    if (showsFailure()) return describeFailure();
    const [ahead, both] = rows.map(({ tags }) => tags.map(({ tag }) => NAMES[tag]));
    const found = sentence.state.words.flatMap((word, t) => (ahead[t] === both[t] ? [] : `«${word.slice(0, 30)}» es ${ahead[t]} para la GRU y ${both[t]} para la BiGRU`));
    if (!found.length) return "Las dos redes coinciden en todas las etiquetas.";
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
      el("div", { class: "bar" }, examples.map((text) => preset(text)), failure ? preset(failure.sentence, "Ver un error") : []),
      ...rows.map(({ model, node }) =>
        el("div", { class: "model", "data-model": model, ...Lecture.drawnOnly() }, el("b", {}, MODELS[model].replace("hacia delante", "→")), node)),
      message,
    ],
  };
};
