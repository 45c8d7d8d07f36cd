// Draw the formulas, and again when reveal.js rebuilds the slides from their saved HTML.
(() => {
  function draw(part) {
    for (const span of part.querySelectorAll(".math:not(:has(.katex))")) {
      // The speaker window has no KaTeX styles, so it would show both of KaTeX's usual forms.
      const output = span.closest("aside.notes") ? "mathml" : "htmlAndMathml";
      katex.render(span.textContent, span, { output, displayMode: span.matches(".display"), throwOnError: false });
    }
  }
  for (const title of document.querySelectorAll("h1, h2")) draw(title); // the menu lists them
  whenNeeded(draw);
})();
