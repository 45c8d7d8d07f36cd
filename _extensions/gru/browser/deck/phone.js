// An upright phone gets reveal's scroll view, which it enters and leaves by rebuilding the slides.
(() => {
  // Reveal's template forbids zooming, which students need on a phone.
  document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";

  // In a frame it stays a deck however narrow, and leaves the history to the page around it.
  if (parent !== window) Reveal.configure({ scrollActivationWidth: null, history: false });

  let place = slideAt(location.hash)?.id;

  function offerTheArticle() {
    if (!hasArticle) return;
    for (const page of document.querySelectorAll(".scroll-page-sticky:not(:has(.to-article))")) {
      const { id, dataset } = Object.assign(page.querySelector("section"), { ariaHidden: null }); // as it was off screen
      const href = `../apuntes.html${id === "title-slide" ? "" : "#" + (dataset.continues ?? id)}`;
      page.append(Object.assign(document.createElement("a"), { href, className: "to-article", textContent: "Leer en los apuntes" }));
    }
  }

  whenReady((deck) => {
    let scrolling = deck.isScrollView();
    function arrange() {
      const slide = document.getElementById(place);
      offerTheArticle();
      if (slide?.matches("section")) goTo(slide);
      scrolling = deck.isScrollView();
      if (slide) history.replaceState(null, "", `#/${slide.id}`);
    }
    // Reveal aims at the very edge between two slides, and may land on the earlier one.
    deck.on("beforeslidechange", (event) => {
      const target = deck.isScrollView() && document.querySelector(`[data-index-h="${event.indexh}"][data-index-v="${event.indexv || 0}"]`);
      if (!target) return;
      event.preventDefault();
      target.closest(".slides > *").scrollIntoView();
    });
    deck.on("slidechanged", ({ currentSlide }) => {
      if (scrolling !== deck.isScrollView()) return;
      place = currentSlide.id;
      if (scrolling) history.replaceState(null, "", `#/${place}`); // reveal does not, while scrolling
    });
    new MutationObserver(() => {
      if (scrolling === deck.isScrollView()) return; // the overview changes the list too
      document.dispatchEvent(new Event("slidesrebuilt"));
      arrange();
    }).observe(document.querySelector(".slides"), { childList: true });
    if (scrolling) arrange();
    else place = deck.getCurrentSlide().id;
  });
})();
