// The laboratory's sentences: the twin of experiments/agreement/grammar.py.
Lecture.grammar = (() => {
  /** One sentence in five is never trained on. @param {number[]} tokens */
  function isHeldOut(tokens) {
    let hash = 0;
    for (const token of tokens) hash = (hash * 31 + token) % 1009;
    return hash % 5 === 0;
  }

  /** @param {number} plural 0 or 1 @param {number} distance @param {() => number} random */
  function drawSentence(plural, distance, random) {
    const { phrases, settings } = Lecture.data.lab;
    const drawNumber = () => Number(random() < 0.5);
    /** @param {string} role @param {number} number @returns {number[]} */
    function drawPhrase(role, number) {
      const noun = Math.floor(random() * phrases[role].length);
      return phrases[role][noun][number];
    }

    const tokens = [];
    if (random() < settings.opening_share) tokens.push(...drawPhrase("opening", drawNumber()));
    tokens.push(...drawPhrase("subject", plural));
    for (let k = 0; k < distance; k++) tokens.push(...drawPhrase("modifier", drawNumber()));
    return tokens;
  }

  /**
   * The subjects alternate, so chance is exactly a half.
   * @param {number} count @param {number} distance @param {boolean} heldOut
   * @param {() => number} random
   */
  function draw(count, distance, heldOut, random) {
    const sentences = [];
    while (sentences.length < count) {
      /** @type {number} */
      const plural = sentences.length % 2;
      const tokens = drawSentence(plural, distance, random);
      if (isHeldOut(tokens) === heldOut) sentences.push({ tokens, plural });
    }
    return sentences;
  }

  return { draw };
})();
