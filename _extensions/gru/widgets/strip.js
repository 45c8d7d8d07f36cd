// A measure painted on a sentence: a column for each word.
Lecture.strip = (() => {
  const { el, svg, number } = Lecture.dom;

  /** A value from −1 to 1, as a distance from the lane's top. @param {number} value */
  const toY = (value) => 50 * (1 - value);

  /**
   * The part of some lines that lies under word t: each moves to its new value, and holds it.
   * A screen reader gets the same numbers from the view's tables.
   * @param {{ values: number[], look: string }[]} lines the value before any word comes first
   * @param {number} t
   */
  function lane(lines, t) {
    const paths = lines.map(({ values, look }) => {
      const outline = `M0 ${toY(values[t])}L50 ${toY(values[t + 1])}H100`;
      return svg("path", { class: look, d: outline });
    });
    const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
    const zero = svg("path", { class: "axis", d: "M0 50H100" });
    return svg("svg", { class: "lane", ...frame }, zero, paths);
  }

  /** A bar as tall as z, with its value. @param {number} z */
  function gate(z) {
    const withoutTrailingZeros = number(z, 2).replace(/[.,]?0+$/, "");
    return el("span", { class: "gate", style: `--z: ${100 * z}%` }, withoutTrailingZeros);
  }

  /** The names along a lane's side, from the top. @param {string[]} names */
  function axis(...names) {
    const labels = names.map((name) => el("span", {}, name));
    return el("span", { class: "lane" }, labels);
  }

  /** @param {Child[]} parts @param {Attributes} attributes */
  const column = (parts, attributes = {}) => el("div", { class: "place", ...attributes }, parts);

  /** On a narrow page, this box scrolls sideways and shows that it does. @param {Element} strip */
  const scrollingBox = (strip) => el("div", { class: "table-box strip-box" }, strip);

  /** Stands the words upright if, side by side, they would take more than so many ems.
   * @param {HTMLElement} strip @param {string[]} words @param {number} room */
  function fitWords(strip, words, room) {
    const widths = words.map((word) => 0.5 * word.length + 0.3); // a letter is about half an em
    const total = widths.reduce((sum, width) => sum + width);
    strip.classList.toggle("long", total > room);
    strip.style.setProperty("--longest-word", `${Math.max(...widths)}em`);
  }

  return { lane, gate, axis, column, scrollingBox, fitWords };
})();
