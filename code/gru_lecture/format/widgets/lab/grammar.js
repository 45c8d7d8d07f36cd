// The laboratory's sentences: the twin of experiments/agreement/grammar.py.
Lecture.grammar = (() => {
  /** @type {<T>(items: T[], random: () => number) => T} */
  const pick = (items, random) => items[Math.floor(random() * items.length)];

  /** One sentence in five is never trained on. @param {number[]} tokens */
  const isHeldOut = (tokens) => tokens.reduce((hash, k) => (hash * 31 + k) % 1009, 0) % 5 === 0;

  /** @param {number} plural @param {number} distance @param {() => number} random */
  function anySentence(plural, distance, random) {
    const { nouns, openings, settings } = Lecture.data.lab;
    const opening = random() < settings.opening_share ? pick(openings, random) : [];
    let noun = pick(nouns, random);
    const tokens = [...opening, ...noun.subject[plural]];
    for (let k = 0; k < distance; k++) {
      const number = Number(random() < 0.5);
      noun = nouns[pick(noun.next, random)];
      tokens.push(...noun.modifier[number]);
    }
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

  /** The words of a sentence whose modifiers are all singular. @param {number} distance
   * @param {string} subject */
  function example(distance, subject) {
    const people = "del vecino,de la abuela,de la amiga,del tío,".repeat(3);
    const modifiers = `de la puerta,del garaje,${people}`.split(",", distance);
    return ["en la casa ,", subject, ...modifiers].join(" ").split(" ");
  }

  return { draw, example };
})();
