// In a PDF, a slide whose parts replace each other takes a page for each: its tabs, the layers of a
// stack, or the stages that a widget names in data-print.
if (Reveal.isPrintView()) {
  const PASSING = ".fade-out, .current-visible, .fade-in-then-out";

  /** @param {Element} slide */
  const stagesOf = (slide) =>
    slide.querySelector("[data-print]")?.getAttribute("data-print")?.split(" ") ?? [];

  /** @param {Element} page @param {number} k */
  function keep(page, k) {
    for (const list of page.querySelectorAll(".panel-tabset-tabby, .tab-content")) {
      list.replaceChildren(list.children[Math.min(k, list.children.length - 1)]);
      if (list.matches("ul")) list.className = "printed-tab";
    }
    for (const { children } of page.querySelectorAll(".r-stack")) {
      const top = Math.min(k, children.length - 1);
      for (const [n, layer] of [...children].entries()) {
        if (n > top || (n < top && layer.matches(PASSING))) layer.remove();
        else layer.classList.remove("fragment");
      }
    }
    page.querySelector("[data-print]")?.setAttribute("data-stage", stagesOf(page)[k]);
    return page;
  }

  /** A question or a prediction stays as it is before its first click. */
  function hideAnswers() {
    document.documentElement.classList.add("without-answers");
    for (const answer of document.querySelectorAll(".answer")) answer.removeAttribute("data-right");
    for (const slide of document.querySelectorAll("section.predict")) {
      slide.querySelector("[data-widget]")?.setAttribute("data-print", "0");
      for (const figure of slide.querySelectorAll("svg[role=img]:has(.fragment)")) {
        figure.ariaLabel = "La figura, antes de la respuesta.";
      }
    }
  }

  /** The summary, what comes after it and the appendix repeat the answers. */
  function endBeforeSummary() {
    WHOLE_DECK.filter((slide) => slide.matches(".appendix-slide")).forEach(leaveOut);
    const summary = WHOLE_DECK.findLastIndex((slide) => slide.querySelector(".outline.summary"));
    if (summary < 0) return;
    const opensItsBlock = WHOLE_DECK[summary - 1]?.matches(".divider");
    WHOLE_DECK.slice(opensItsBlock ? summary - 1 : summary).forEach(leaveOut);
  }

  // For reading before the class.
  const unanswered = new URLSearchParams(location.search).has("sin-respuestas");
  if (unanswered) {
    hideAnswers();
    endBeforeSummary();
  }

  const several = ".slides section.slide:has(.panel-tabset, .r-stack, [data-print])";
  for (const slide of document.querySelectorAll(several)) {
    const asks = unanswered && slide.matches(".predict, .question");
    const boxes = [...slide.querySelectorAll(asks ? ".tab-content" : ".tab-content, .r-stack")];
    const length = Math.max(1, stagesOf(slide).length, ...boxes.map((box) => box.children.length));
    const copy = () => /** @type {Element} */ (slide.cloneNode(true));
    slide.replaceWith(...Array.from({ length }, (_, k) => keep(copy(), k)));
  }
  // Paper has no notes, and their formulas take time to draw.
  if (!Reveal.getConfig().showNotes) {
    for (const notes of document.querySelectorAll("aside.notes")) notes.remove();
  }
}
