// An upright phone gets reveal's scroll view, which it enters and leaves by rebuilding the slides.
(() => {
  // Reveal's template forbids zooming, which students need on a phone.
  document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";

  let place = decodeURIComponent(openedAt.slice(2));

  function offerTheArticle() {
    if (!hasArticle) return;
    for (const page of document.querySelectorAll(".scroll-page-sticky:not(:has(.to-article))")) {
      const { id } = Object.assign(page.querySelector("section"), { ariaHidden: null }); // as it was off screen
      const href = `../apuntes.html${id === "title-slide" ? "" : "#" + id}`;
      page.append(Object.assign(document.createElement("a"), { href, className: "to-article", textContent: "Leer en los apuntes" }));
    }
  }

  function returnToPlace() {
    const slide = document.getElementById(place);
    if (slide?.matches("section")) goTo(slide);
  }

  whenReady((deck) => {
    if (deck.isPrintView()) return;
    let scrolling = deck.isScrollView();
    // Reveal aims at the very edge between two slides, and may land on the earlier one.
    deck.on("beforeslidechange", (event) => {
      const target = deck.isScrollView() && document.querySelector(`[data-index-h="${event.indexh}"][data-index-v="${event.indexv || 0}"]`);
      if (!target) return;
      event.preventDefault();
      target.closest(".scroll-page").scrollIntoView();
    });
    deck.on("slidechanged", ({ currentSlide }) => {
      if (scrolling === deck.isScrollView()) place = currentSlide.id;
    });
    new MutationObserver(() => {
      document.dispatchEvent(new Event("slidesrebuilt"));
      offerTheArticle();
      returnToPlace();
      scrolling = deck.isScrollView();
    }).observe(document.querySelector(".slides"), { childList: true });
    offerTheArticle();
    if (scrolling) returnToPlace();
    else place = deck.getCurrentSlide().id;
  });
})();
