// A row of tagged words. A keystroke changes little in it, so its elements stay and are only
// updated: new ones would each have to be styled and laid out.
Lecture.tokens = (() => {
  const { el, percent } = Lecture.dom;
  /**
   * @typedef {object} Token
   * @property {string} word
   * @property {string} tag
   * @property {number} probability
   * @property {number} ems its width
   * @property {boolean} hidden whether it is on another page of a long sentence
   * @property {boolean} differs whether the two networks disagree on it
   * @property {boolean} wrong whether its tag is known to be wrong
   */
  const MAX_LETTERS = 100;

  function createElement() {
    const parts = ["word", "tag", "confidence"].map((name) => el("span", { class: name }, ""));
    return el("div", { class: "token" }, parts);
  }

  /** @param {Element} span @param {string} text */
  function setText(span, text) {
    const node = /** @type {Text} */ (span.firstChild);
    if (node.data !== text) node.data = text;
  }

  /** @param {Element} element @param {string} name @param {string} value */
  function setAttribute(element, name, value) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }

  /** In words too, so that colour alone says nothing. @param {Token} token */
  function describeConfidence({ probability, differs, wrong }) {
    if (wrong) return `${percent(probability)} (mal)`;
    if (differs) return `${percent(probability)} (≠)`;
    return percent(probability);
  }

  /** @param {Element} element @param {Token} token */
  function updateElement(element, token) {
    setAttribute(element, "data-token", token.word);
    setAttribute(element, "data-tag", token.tag);
    setAttribute(element, "style", `flex-basis: ${token.ems}em`);
    element.toggleAttribute("hidden", token.hidden);
    element.classList.toggle("differs", token.differs);
    element.classList.toggle("wrong", token.wrong);
    const [word, tag, confidence] = element.children;
    setText(word, token.word.slice(0, MAX_LETTERS));
    setText(tag, Lecture.sentence.NAMES[token.tag]);
    setText(confidence, describeConfidence(token));
  }

  /** @param {Element} row @param {Token[]} tokens */
  function draw(row, tokens) {
    while (row.children.length < tokens.length) row.append(createElement());
    while (row.children.length > tokens.length) row.lastElementChild?.remove();
    for (const [t, token] of tokens.entries()) updateElement(row.children[t], token);
  }

  return { draw };
})();
