// Measurements of what the browser really shows. Most return a list of faults.
window.measure = {
  root: () => window.Reveal?.getCurrentSlide() ?? document.body,

  async show(id) {
    const { h, v } = Reveal.getIndices(document.getElementById(id));
    Reveal.slide(h, v ?? 0, 99);
    await new Promise(requestAnimationFrame);
    await document.fonts.ready;
  },

  // Painting a slide takes longer than measuring it, so this waits only for fonts and images.
  async onEverySlide(names) {
    const found = {};
    Reveal.configure({ viewDistance: 1 });
    for (const slide of Reveal.getSlides()) {
      const { h, v } = Reveal.getIndices(slide);
      Reveal.slide(h, v ?? 0, 99);
      slide.getBoundingClientRect(); // the layout asks for the fonts
      await (document.fonts.status === "loaded" || document.fonts.ready); // and observers run
      for (const image of slide.querySelectorAll("img")) await image.decode();
      const all = names.flatMap((name) => this[name]());
      if (all.length) found[slide.id] = all;
    }
    return found;
  },

  text() {
    return [this.root().innerText];
  },

  // What its printed page must hold.
  words() {
    const parts = this.root().querySelectorAll("h1, h2, svg text, .word, pre code > span");
    return [...parts].filter((part) => part.checkVisibility({ visibilityProperty: true })).map((part) => part.textContent);
  },

  *texts() {
    const walker = document.createTreeWalker(this.root(), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const [node, range] = [walker.currentNode, new Range()];
      const element = node.parentElement;
      range.selectNode(node);
      const text = node.data.replaceAll("\u200b", "").trim();
      if (text && element.checkVisibility() && !element.closest(".katex-mathml, .unseen, option")) {
        yield { text, element, box: range.getBoundingClientRect() };
      }
    }
  },

  overflow() {
    const [slide, faults] = [this.root(), []];
    const frame = document.querySelector(".slides").getBoundingClientRect();
    const outside = (a, b, slack) =>
      Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > slack;
    for (const { text, element, box } of this.texts()) {
      // A line's box is taller than its letters, hence the slack.
      const holder = element.closest("svg, div.sourceCode, .card, .plain, .answer, .options li, .token, h2");
      if (element.closest(".word")) continue; // cut short with an ellipsis
      if (outside(box, frame, 1) || (holder && outside(box, holder.getBoundingClientRect(), 8 * Reveal.getScale()))) faults.push(text);
    }
    for (const element of [slide, ...slide.querySelectorAll(":not(.katex *, .unseen, svg *, input, select, .word)")]) {
      const bounded = getComputedStyle(element).overflow !== "visible" || element.matches("section, .slide-body, h2, .words");
      const excess = Math.max(element.scrollHeight - element.clientHeight, element.scrollWidth - element.clientWidth);
      if (bounded && excess > 2) faults.push(`${element.tagName}.${element.classList} by ${excess}px`);
    }
    return faults;
  },

  smallText() {
    const faults = [];
    for (const { text, element } of this.texts()) {
      if (element.closest("sub, sup, .msupsub")) continue;
      const matrix = element.getScreenCTM?.();
      const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : Reveal.getScale());
      if (size < (element.closest("svg, .token, .strip, .csl-entry") ? 24 : 36) - 0.01) faults.push(`${text}: ${size}px`);
    }
    // Formulas in figures are outlines, so each figure states its smallest size.
    for (const svg of this.root().querySelectorAll("svg[data-smallest-text]")) {
      const size = svg.dataset.smallestText * svg.getScreenCTM().a;
      if (svg.checkVisibility() && size < 24) faults.push(`figure: ${size}px`);
    }
    return faults;
  },

  badTeX() {
    const failed = document.querySelectorAll(".math:not(:has(.katex)), .katex-error, .katex [style*='#cc0000']");
    const raw = [...this.texts()].filter(({ text, element }) => !element.closest("pre") && /\$|\\[a-zA-Z(]|\{python\}/.test(text));
    return [...[...failed].map((node) => node.textContent), ...raw.map(({ text }) => text)];
  },

  figureWidths() {
    return [...this.root().querySelectorAll(".drawing svg")].map((svg) => svg.clientWidth);
  },

  collapsedFigures: () => [...document.querySelectorAll("svg[role=img]")]
    .filter((svg) => !svg.closest(".convention-torch, [hidden]:not(section)") && svg.getBoundingClientRect().width < 150)
    .map((svg) => svg.ariaLabel),

  async accessibility() {
    const { violations } = await axe.run(document, { preload: false, resultTypes: ["violations"] });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`));
  },
};
