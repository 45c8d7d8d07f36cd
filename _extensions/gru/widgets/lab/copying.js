// Which units of the trained cell copy the state, and the message that says so. A network may keep
// the plural in one unit and the singular in another. Nothing here touches the page.
Lecture.copying = (() => {
  const { number } = Lecture.dom;
  /**
   * A unit along the two examples. z and h have a row for the singular and one for the plural.
   * @typedef {{ index: number, z: number[][], h: number[][] }} Unit
   */
  const SENTENCES = [0, 1];
  const NUMBERS = ["singular", "plural"];
  const TALL_BAR = 0.25; // from here on, a bar is plainly a write
  const APART = 0.5; // from here on, the two lines are plainly apart

  /** @template T @param {T[]} values */
  const afterSubject = (values) => values.slice(Lecture.data.lab.subject + 1);

  /** @param {Unit} unit @param {number} sentence */
  function meanLaterGate(unit, sentence) {
    const later = afterSubject(unit.z[sentence]);
    return later.reduce((sum, z) => sum + z) / later.length;
  }

  /** @param {Unit} unit @param {number} sentence */
  function copies(unit, sentence) {
    return meanLaterGate(unit, sentence) < Lecture.data.lab.settings.copies_below;
  }

  /** @param {Unit} unit @param {number} t */
  const linesAreApart = ({ h }, t) => Math.abs(h[1][t] - h[0][t]) >= APART;

  /**
   * For each sentence, the unit to look at: one that copies in it, or else the one that decides.
   * A unit that ends alike in both sentences may copy, but not the subject's number.
   * @param {Unit[]} units the one that decides the verb comes first
   */
  function chooseUnits([deciding, ...others]) {
    const last = deciding.h[0].length - 1;
    const candidates = [deciding, ...others.filter((unit) => linesAreApart(unit, last))];
    const inBoth = candidates.find((unit) => copies(unit, 0) && copies(unit, 1));
    if (inBoth) return [inBoth, inBoth];
    return SENTENCES.map((n) => candidates.find((unit) => copies(unit, n)) ?? deciding);
  }

  /**
   * A mean hides a single write, so this speaks of the tallest bars after the subject.
   * @param {Unit[]} chosen @param {number[]} sentences those that copy @param {string[]} words
   */
  function describeBars(chosen, sentences, words) {
    const later = sentences.map((n) => afterSubject(chosen[n].z[n]));
    const highest = Math.max(...later.flat());
    if (highest < 0.005) return ": z ≈ 0";
    const tallest = number(highest, 2);
    const written = afterSubject(words).filter((_, t) => later.some((z) => z[t] >= TALL_BAR));
    if (written.length === 0) return `: z no pasa de ${tallest}`;
    const where = written.length === 1 ? `«${written[0]}»` : `${written.length} palabras`;
    return `, salvo en ${where}, donde z llega a ${tallest}`;
  }

  /** @param {Unit[]} chosen by sentence @param {string[]} words */
  function describe(chosen, words) {
    const copied = SENTENCES.filter((n) => copies(chosen[n], n));
    const means = SENTENCES.map((n) => number(meanLaterGate(chosen[n], n), 2));
    if (copied.length === 0) {
      return `Tras el sujeto, sigue escribiendo: la z media es ${means[1]} con el plural y ${means[0]} con el singular.`;
    }

    const bars = describeBars(chosen, copied, words);
    const [forSingular, forPlural] = chosen;
    if (copied.length === 1) {
      const [n] = copied;
      const who = forSingular === forPlural ? "" : `la unidad ${chosen[n].index + 1} `;
      return `Tras el sujeto, ${who}copia con el ${NUMBERS[n]}${bars}. Con el ${NUMBERS[1 - n]} sigue escribiendo.`;
    }
    if (forSingular !== forPlural) {
      return (
        "Tras el sujeto, cada unidad escribe en una oración y copia en la otra. " +
        `La ${forPlural.index + 1} copia con el plural, y la ${forSingular.index + 1}, con el singular${bars}.`
      );
    }
    if (linesAreApart(forPlural, Lecture.data.lab.subject)) {
      return `Escribe en el sujeto, donde las líneas se separan, y luego copia${bars}.`;
    }
    return `Tras el sujeto, copia el estado${bars}.`;
  }

  return { chooseUnits, describe };
})();
