// An upright phone gets reveal's scroll view, which it enters and leaves by rebuilding the slides.
(() => {
  // Reveal's template forbids zooming, which students need on a phone.
  document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";

  let place = decodeURIComponent(openedAt.slice(2));

  function offerTheArticle() {
    if (!hasArticle) return;
    for (const page of document.querySelectorAll(".scroll-page-sticky:not(:has(.to-article))")) {
      const { id, dataset } = Object.assign(page.querySelector("section"), { ariaHidden: null }); // as it was off screen
      const href = `../apuntes.html${id === "title-slide" ? "" : "#" + (dataset.continues ?? id)}`;
      page.append(Object.assign(document.createElement("a"), { href, className: "to-article", textContent: "Leer en los apuntes" }));
    }
  }

  // Reveal counts every element of this class as a page, whether it shows or not.
  function list(page, listed) {
    page.classList.toggle("scroll-page", listed);
    page.hidden = !listed;
  }

  function leaveOutDetours() {
    const pages = document.querySelectorAll(".scroll-page:not(:has(section:not(.off-route)))");
    for (const page of pages) list(page, false);
    if (pages.length) Reveal.layout();
  }

  whenReady((deck) => {
    let scrolling = deck.isScrollView();
    function arrange() {
      const slide = document.getElementById(place);
      offerTheArticle();
      leaveOutDetours();
      if (slide?.matches("section")) goTo(slide);
      scrolling = deck.isScrollView();
      if (slide) history.replaceState(null, "", `#/${slide.id}`);
    }
    // Reveal aims at the very edge between two slides, and may land on the earlier one.
    deck.on("beforeslidechange", (event) => {
      const target = deck.isScrollView() && document.querySelector(`[data-index-h="${event.indexh}"][data-index-v="${event.indexv || 0}"]`);
      if (!target) return;
      event.preventDefault();
      const page = target.closest(".slides > *");
      if (page.hidden) { // a link or the menu reaches a slide that is off the route
        list(page, true);
        deck.layout();
      }
      page.scrollIntoView();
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
