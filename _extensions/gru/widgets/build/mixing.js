// A state of one number reads a sentence whose proposals are set by hand. Nothing touches the page.
Lecture.mixing = (() => {
  const { number } = Lecture.dom;
  const PROPOSALS = { plural: 1, singular: -1 };

  /** @param {number} value @param {number} decimals */
  const signed = (value, decimals) => (value > 0 ? "+" : "") + number(value, decimals);

  /**
   * @param {object} example
   * @param {{ text: string, number: "plural" | "singular" | null }[]} example.words
   * @param {number} example.subject its position
   * @param {{ plural: string, singular: string }} example.verbs
   */
  function create({ words, subject, verbs }) {
    const proposals = words.map((word) => (word.number ? PROPOSALS[word.number] : 0));
    const subjectNumber = words[subject].number;

    /** The same z at every word. @param {number} z */
    const everywhere = (z) => words.map(() => z);

    /** h before any word, and after each. @param {number[]} z */
    function computeStates(z) {
      const h = [0];
      for (const [t, z_t] of z.entries()) h.push((1 - z_t) * h[t] + z_t * proposals[t]);
      return h;
    }

    /** @param {number[]} z */
    const lastState = (z) => computeStates(z)[words.length];

    /** @param {number[]} z */
    const choosesRightVerb = (z) => lastState(z) * proposals[subject] > 0;

    /** Whether any of the subject's proposal is in the last state. @param {number[]} z */
    const keepsSubject = (z) => z[subject] > 0 && !z.slice(subject + 1).includes(1);

    /** @param {number[]} z */
    const succeeds = (z) => choosesRightVerb(z) && keepsSubject(z);

    function askQuestion() {
      const proposal = signed(proposals[subject], 0);
      return `¿Cómo harías llegar el ${proposal} de «${words[subject].text}» hasta el verbo?`;
    }

    /** The last state and its verb, to begin a sentence. @param {number[]} z */
    function describeChoice(z) {
      const h = lastState(z);
      const verb = h > 0 ? verbs.plural : verbs.singular;
      if (Math.abs(h) >= 0.005) return `El estado acaba en ${signed(h, 2)} y elige «${verb}»`;
      return `El estado acaba apenas ${h > 0 ? "por encima" : "por debajo"} de 0 y elige «${verb}»`;
    }

    /** Why that verb was chosen. @param {number[]} z */
    function explainChoice(z) {
      if (succeeds(z)) return `el ${subjectNumber} llegó hasta el verbo`;
      if (choosesRightVerb(z)) return "acierta, pero no gracias al sujeto";
      if (z.every((z_t) => z_t === 1) && proposals[subject + 1] !== proposals[subject]) {
        return `el ${subjectNumber} se borró en la palabra siguiente`;
      }
      const other = subjectNumber === "plural" ? "singular" : "plural";
      const count = words.filter((word) => word.number === other).length;
      return count === 1 ? `el ${other} pesa más` : `los ${other}es pesan más`;
    }

    /** @param {number[]} z */
    function describeEnding(z) {
      if (lastState(z) !== 0) return `${describeChoice(z)}: ${explainChoice(z)}.`;
      const wrote = z.some((z_t, t) => z_t * proposals[t] !== 0);
      const reason = wrote ? "lo que se escribió se anuló después" : "no quedó escrito nada";
      return `El estado acaba en 0: ${reason}, y no hay verbo.`;
    }

    /** The ending with one fixed z, and whether any other would do. @param {number[]} z */
    function describeFixedGates(z) {
      if (lastState(z) === 0) return describeEnding(z);
      const start = describeChoice(z);
      const hundredths = Array.from({ length: 100 }, (_, k) => (k + 1) / 100);
      if (hundredths.some((value) => choosesRightVerb(everywhere(value)))) {
        return `${start}. Aquí sirve alguna z fija. ¿Servirá siempre?`;
      }
      return `${start}. Ninguna z fija sirve (líneas finas). ¿Qué probarías?`;
    }

    return {
      proposals,
      everywhere,
      computeStates,
      succeeds,
      askQuestion,
      describeEnding,
      describeFixedGates,
    };
  }

  return { signed, create };
})();
