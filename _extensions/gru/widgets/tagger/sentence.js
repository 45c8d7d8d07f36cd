// The sentence box of the tagger. A long sentence is shown a page at a time.
Lecture.sentence = (() => {
  const { el, button, number } = Lecture.dom;
  const [MAX_WORDS, MAX_CHARACTERS] = [400, 10000];
  const NAMES = {
    ADJ: "adjetivo", ADP: "preposición", ADV: "adverbio", AUX: "auxiliar", CCONJ: "coordinante",
    DET: "determinante", INTJ: "interjección", NOUN: "sustantivo", NUM: "numeral", PART: "partícula",
    PRON: "pronombre", PROPN: "n. propio", PUNCT: "puntuación", SCONJ: "subordinante",
    SYM: "símbolo", VERB: "verbo", X: "otro",
  };
  const MODELS = { forward: "GRU hacia delante", bidirectional: "BiGRU" };

  // About how many ems a word takes in bold.
  const ems = (word) => 0.56 * [...word].length + 0.35 * word.replace(/[^\p{Lu}\p{S}mw]/gu, "").length;

  // `fits` says how many of the words that it is given, from the first, go on one page.
  function box(value, fits, draw) {
    const input = el("input", {
      type: "text", name: "sentence", value, "aria-label": "Oración en español",
      autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    });
    const place = el("span");
    const state = { words: [], first: 0, end: 0, problem: "", example: 0 };
    const endingAt = (end) => end - fits(state.words.slice(0, end).reverse());
    const turn = (first, text, name) => button(text, () => show(first()), { "aria-label": name });
    const pager = el("div", { class: "pager" },
      turn(() => endingAt(state.first), "‹", "Palabras anteriores"), place, turn(() => state.end, "›", "Palabras siguientes"));

    function show(first) {
      const total = state.words.length;
      state.first = Math.max(0, Math.min(first, endingAt(total)));
      state.end = state.first + fits(state.words.slice(state.first));
      place.textContent = `${state.first + 1}–${state.end} de ${total}`;
      pager.hidden = state.end - state.first === total;
      draw();
    }

    function read() {
      const words = input.value.length <= MAX_CHARACTERS && Lecture.text.tokenize(input.value);
      const allowed = words && words.length <= MAX_WORDS;
      state.words = allowed ? words : [];
      state.problem = !allowed
        ? `Texto demasiado largo: el límite es de ${MAX_WORDS} palabras y signos, o ${number(MAX_CHARACTERS)} caracteres.`
        : words.length ? "" : "Escribe una oración en español.";
    }

    // The page follows the caret while one types, and stays put when another control changes.
    let typed = false;
    input.addEventListener("input", () => (typed = true));
    function refresh() {
      const typing = typed && state.words.length;
      typed = false;
      show(typing ? endingAt(Lecture.text.tokenize(input.value.slice(0, input.selectionStart)).length) : state.first);
    }
    return { input, state, read, refresh, node: el("div", { class: "bar" }, input, pager) };
  }

  return { NAMES, MODELS, ems, box };
})();
