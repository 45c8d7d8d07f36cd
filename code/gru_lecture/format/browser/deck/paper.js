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
    page.classList.toggle("later-page", k > 0);
    return page;
  }

  const several = ".slides section.slide:has(.panel-tabset, .r-stack, [data-print])";
  for (const slide of document.querySelectorAll(several)) {
    const boxes = [...slide.querySelectorAll(".tab-content, .r-stack")];
    const length = Math.max(stagesOf(slide).length, ...boxes.map((box) => box.children.length));
    const copy = () => /** @type {Element} */ (slide.cloneNode(true));
    slide.replaceWith(...Array.from({ length }, (_, k) => keep(copy(), k)));
  }

  // For reading before the class: a question or a prediction stays as it is before its first click.
  addEventListener("withoutanswers", () => {
    document.documentElement.classList.add("without-answers");
    for (const page of document.querySelectorAll(".later-page:is(.predict, .question)")) {
      page.closest(".pdf-page")?.remove();
    }
    for (const answer of document.querySelectorAll(".answer")) answer.removeAttribute("data-right");
    for (const figure of document.querySelectorAll(".predict svg[role=img]:has(.fragment)")) {
      figure.ariaLabel = "La figura, antes de la respuesta.";
    }
  });
}
