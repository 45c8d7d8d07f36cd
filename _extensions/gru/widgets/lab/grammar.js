// The laboratory's sentences: the twin of experiments/agreement/grammar.py.
Lecture.grammar = (() => {
  /** One sentence in five is never trained on. @param {number[]} tokens */
  const isHeldOut = (tokens) => tokens.reduce((hash, k) => (hash * 31 + k) % 1009, 0) % 5 === 0;

  /** @param {number} plural @param {number} distance @param {() => number} random */
  function anySentence(plural, distance, random) {
    const { phrases, settings } = Lecture.data.lab;
    /** @param {string} role @returns {number[]} */
    const phrase = (role, number = Number(random() < 0.5)) =>
      phrases[role][Math.floor(random() * phrases[role].length)][number];
    const opening = random() < settings.opening_share ? phrase("opening") : [];
    const tokens = [...opening, ...phrase("subject", plural)];
    for (let k = 0; k < distance; k++) tokens.push(...phrase("modifier"));
    return tokens;
  }

  /**
   * The subjects alternate, so chance is exactly a half.
   * @param {number} count @param {number} distance @param {boolean} heldOut
   * @param {() => number} random
   */
  const draw = (count, distance, heldOut, random) =>
    Array.from({ length: count }, (_, k) => {
      for (;;) {
        const tokens = anySentence(k % 2, distance, random);
        if (isHeldOut(tokens) === heldOut) return { tokens, plural: k % 2 };
      }
    });

  return { draw };
})();
