// The examples that a widget takes from its slide's source. If one is malformed, the error says how
// to write it, and start.js shows that in the widget's place.
Lecture.examples = (() => {
  /** @typedef {{ text: string, number: "plural" | "singular" | null }} Word */
  /** @typedef {{ sentence: string, position: number, tag: string }} HardExample */

  /** @param {string | null} text */
  const collapseSpaces = (text) => (text ?? "").replace(/\s+/g, " ").trim();

  /** The words under a node. A marked span is one word, whatever it holds.
   * @param {Node} node @returns {Word[]} */
  function readWords(node) {
    const text = collapseSpaces(node.textContent);
    if (!text) return [];
    if (node instanceof Text) return text.split(" ").map((word) => ({ text: word, number: null }));
    if (node instanceof Element && node.matches(".plural")) return [{ text, number: "plural" }];
    if (node instanceof Element && node.matches(".singular")) return [{ text, number: "singular" }];
    return [...node.childNodes].flatMap(readWords);
  }

  /** A sentence up to its verb, the position of its subject, and the verb's two forms.
   * @param {HTMLElement} root */
  function readAgreement(root) {
    const box = root.querySelector(".example");
    const plural = collapseSpaces(box?.getAttribute("data-plural") ?? "");
    const singular = collapseSpaces(box?.getAttribute("data-singular") ?? "");
    if (!box || !plural || !singular) {
      throw new Error(
        "Put the sentence in a box that gives both forms of its verb: " +
          '::: {.example data-plural="…" data-singular="…"}',
      );
    }
    const words = readWords(box);
    const subject = words.findIndex((word) => word.number !== null);
    if (subject === -1) {
      throw new Error(
        "Mark each noun of the example as […]{.plural} or […]{.singular}. The first is the subject.",
      );
    }
    return { words, subject, verbs: { plural, singular } };
  }

  /** The items of a list, or none if the widget lacks that box.
   * @param {HTMLElement} root @param {string} boxClass */
  function readItems(root, boxClass) {
    const items = [...root.querySelectorAll(`.${boxClass} li`)];
    if (
      items.length === 0 &&
      collapseSpaces(root.querySelector(`.${boxClass}`)?.textContent ?? "")
    ) {
      throw new Error(`Write ::: ${boxClass} as a list, with "- " before each sentence.`);
    }
    return items.filter((item) => collapseSpaces(item.textContent) !== "");
  }

  /** @param {HTMLElement} root */
  function readSentences(root) {
    return readItems(root, "examples").map((item) => collapseSpaces(item.textContent));
  }

  /** @param {Element} item @returns {HardExample} */
  function readHardExample(item) {
    const { tokenize } = Lecture.text;
    const sentence = collapseSpaces(item.textContent);
    const marks = item.querySelectorAll("[data-expected]");
    const howToMark = `In «${sentence}», mark one whole word as […]{data-expected="NOUN"}.`;
    if (marks.length !== 1) throw new Error(howToMark);
    const [mark] = marks;

    const textBefore = new Range();
    textBefore.setStart(item, 0);
    textBefore.setEndBefore(mark);
    const position = tokenize(textBefore.toString()).length;
    const marked = tokenize(mark.textContent).join(" ");
    if (tokenize(sentence)[position] !== marked) throw new Error(howToMark);

    const tag = collapseSpaces(mark.getAttribute("data-expected")).toUpperCase();
    const tags = Object.keys(Lecture.sentence.NAMES);
    if (!tags.includes(tag)) {
      throw new Error(`In «${sentence}», "${tag}" is not a tag. Use one of ${tags.join(", ")}.`);
    }
    return { sentence, position, tag };
  }

  /** Sentences, each with the position of one word and that word's right tag.
   * @param {HTMLElement} root */
  const readHardExamples = (root) => readItems(root, "hard-examples").map(readHardExample);

  return { readAgreement, readSentences, readHardExamples };
})();
