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

  // For reading before the class: a question or a prediction stays as it is before its first click.
  const unanswered = new URLSearchParams(location.search).has("sin-respuestas");
  document.documentElement.classList.toggle("without-answers", unanswered);
  for (const answer of unanswered ? document.querySelectorAll(".answer") : []) {
    answer.removeAttribute("data-right");
  }
  for (const slide of unanswered ? document.querySelectorAll("section.predict") : []) {
    slide.querySelector("[data-widget]")?.setAttribute("data-print", "0");
    for (const figure of slide.querySelectorAll("svg[role=img]:has(.fragment)")) {
      figure.ariaLabel = "La figura, antes de la respuesta.";
    }
  }
  // The summary and what comes after it repeat the answers.
  const summary = WHOLE_DECK.findLast((slide) => slide.querySelector(".outline.summary"));
  if (unanswered) {
    const divider = summary?.previousElementSibling?.closest(".divider");
    const end = WHOLE_DECK.findIndex((slide) => slide === divider || slide === summary);
    for (const [k, slide] of WHOLE_DECK.entries()) {
      if ((summary && k >= end) || slide.matches(".appendix-slide")) leaveOut(slide);
    }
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
  for (const notes of Reveal.getConfig().showNotes
    ? []
    : document.querySelectorAll("aside.notes")) {
    notes.remove();
  }
}
