// A measure painted on a sentence: a column for each word.
Lecture.strip = (() => {
  const { el, svg } = Lecture.dom;

  /**
   * The part of some lines that lies under word t: each moves to its new value, and holds it.
   * @param {{ values: number[], look: string }[]} lines the value before any word comes first
   * @param {number} t @param {number} low the value at the bottom; that at the top is 1
   */
  function lane(lines, t, low) {
    const frame = { class: "lane", viewBox: "0 0 100 100", preserveAspectRatio: "none" };
    const paths = lines.map(({ values, look }) => {
      const [from, to] = values.slice(t, t + 2).map((value) => (100 * (1 - value)) / (1 - low));
      return svg("path", { class: look, d: `M0 ${from}L50 ${to}H100` });
    });
    return svg("svg", frame, svg("path", { class: "axis", d: "M0 50H100" }), paths);
  }

  /** @param {number} z */
  function gate(z) {
    const short = Lecture.dom.number(z, 2).replace(/[.,]?0+$/, "") || "0";
    return el("span", { class: "gate", style: `--z: ${100 * z}%` }, short);
  }

  /** The names of a lane's top, middle and bottom. @param {string[]} names */
  function axis(...names) {
    const labels = names.map((name) => el("span", {}, name));
    return el("span", { class: "lane" }, labels);
  }

  /** @param {Child[]} parts @param {Attributes} attributes */
  const column = (parts, attributes = {}) => el("div", { class: "place", ...attributes }, parts);

  return { lane, gate, axis, column };
})();
