// index.html?ruta=60 pages through that route alone. A link or the menu still reaches any slide.
(() => {
  const route = new URLSearchParams(location.search).get("ruta");
  const names = (element) => element.dataset.routes?.split(" ") ?? [route]; // the cover is on all
  const known = route && [...document.querySelectorAll("[data-routes]")].some((element) => names(element).includes(route));
  const onRoute = (element) => !known || names(element).includes(route);

  function keepToTheRoute() {
    document.querySelector(".reveal").classList.add("on-route");
    for (const element of document.querySelectorAll(".slides [data-routes]")) {
      const slide = element.matches("section");
      if (onRoute(element)) element.hidden &&= slide; // what stands in for a slide that is skipped
      else if (slide && !/print-pdf|view=print/.test(location.search)) element.dataset.visibility = "uncounted";
      else element.remove();
    }
    for (const empty of document.querySelectorAll(".outline .card:not(:has(.entry)), .slides > section:not([id], :has(section))")) empty.remove();
  }
  if (known) keepToTheRoute();

  whenReady((deck) => {
    for (const { dataset } of allSlides()) dataset.timing = Math.round(60 * (dataset.minutes ?? 0)); // for the speaker window
    const last = () => allSlides().findLast((slide) => onRoute(slide) && !slide.matches(".appendix-slide"));
    deck.addKeyBinding(35, () => goTo(last())); // End
    if (!known) return;
    deck.sync(); // it may have numbered the slides before the route was marked
    document.addEventListener("slidesrebuilt", keepToTheRoute);

    const move = (step, fragment) => () => {
      if (deck[fragment]()) return;
      const all = step > 0 ? allSlides() : allSlides().reverse();
      const [here, ...rest] = all.slice(all.indexOf(deck.getCurrentSlide()));
      const target = rest.find(onRoute) ?? (onRoute(here) ? null : rest[0]); // as in the appendix
      if (target) goTo(target);
    };
    // Keys, swipes and the arrows all call these methods. Key bindings would miss the last two, and
    // `beforeslidechange` cannot tell turning the page from a jump by the menu or a link.
    const [next, prev] = [move(1, "nextFragment"), move(-1, "prevFragment")];
    const moves = { next, right: next, down: next, prev, left: prev, up: prev };
    for (const [name, own] of Object.entries(moves)) {
      const usual = deck[name];
      deck[name] = Reveal[name] = (options) => (deck.isScrollView() || deck.isOverview() ? usual(options) : own());
    }
  });
})();
