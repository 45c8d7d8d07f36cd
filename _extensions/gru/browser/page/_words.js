// Spanish words, as the search compares them.
// biome-ignore lint/correctness/noUnusedVariables: search.js uses it
const Words = (() => {
  // The lecture's word for an idea, and then the others that a student may type for it.
  const SAME_IDEA = [
    "compuerta puerta gate",
    "ecuación fórmula",
    "derivada jacobiano jacobiana",
    "actualización update",
    "reset reinicio reiniciar reseteo",
    "olvido forget",
    "candidato propuesta candidate",
    "oculto hidden",
    "estado state",
    "celda célula cell",
    "capa layer",
    "gradiente gradient",
    "desvanecimiento desvanecer vanishing",
    "relleno padding",
    "lote batch",
    "pérdida loss",
    "exactitud accuracy",
    "oración frase",
    "etiquetador tagger",
    "bidireccional bidirectional",
    "frente diferencia comparar comparación versus vs",
  ];
  // These shape a question and name no topic, so a section need not hold them.
  const ASKING = `diferencia comparar comparación versus vs significa significado definición explicar
    explicación ejemplo funciona funcionamiento sirve usa usar calcula calcular hace cuál cuántas
    cuántos dónde`;

  /** In lower case, and with no accents. @param {string} text @returns {string[]} */
  function split(text) {
    const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
    return plain.match(/[\p{L}\p{N}_]+/gu) ?? [];
  }

  /** «Estado» is no stop word here. @param {string} word */
  const counts = (word) => /^estados?$/.test(word) || Boolean(lunr.es.stopWordFilter(word));

  /** The Spanish stemmer would leave the s of «embeddings» and «GRUs». @param {string} word */
  function stem(word) {
    const singular = word.replace(/cion(es)?$/, "ción").replace(/(?<=...)s$/, "");
    return String(lunr.es.stemmer(new lunr.Token(singular)));
  }

  const asking = new Set(split(ASKING).map(stem));
  const ideas = new Map();
  for (const line of SAME_IDEA) {
    const stems = split(line).map(stem);
    for (const each of stems) ideas.set(each, stems[0]);
  }

  return {
    /** The words of a text that are worth searching for. @param {string} text */
    of: (text) => split(text).filter(counts),
    stem,
    /** The stem of the lecture's word for the same idea. @param {string} word @returns {string} */
    stemInLecture(word) {
      const root = stem(word);
      return ideas.get(root) ?? root;
    },
    /** @param {string} word */
    onlyAsks: (word) => asking.has(stem(word)),
  };
})();
