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
      else if (slide && !Reveal.isPrintView()) {
        element.dataset.visibility = "uncounted";
        element.classList.add("off-route");
      } else element.remove();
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

    // Where she left the route. Off it, a slide has no number.
    let left;
    const track = (slide) => {
      if (onRoute(slide)) left = slide;
      deck.getRevealElement().classList.toggle("on-a-detour", !onRoute(slide));
    };
    track(deck.getCurrentSlide());
    deck.on("slidechanged", ({ currentSlide }) => track(currentSlide));

    function turn(step, fragment) {
      if (deck[fragment]()) return;
      const [here, ...rest] = onward(step);
      // The appendix is paged slide by slide; from any other detour, a turn goes back to the route.
      const browsing = !onRoute(here) && here.matches(".appendix-slide") && rest[0]?.matches(".appendix-slide");
      return browsing ? rest[0] : !onRoute(here) && left || rest.find(onRoute);
    }
    function inOverview(step, name) {
      const [here, ...rest] = onward(step);
      const column = (slide) => deck.getIndices(slide).h;
      const fits = ["left", "right"].includes(name)
        ? (slide) => column(slide) !== column(here) && !deck.getIndices(slide).v
        : (slide) => column(slide) === column(here) || ["prev", "next"].includes(name);
      return rest.filter(onRoute).find(fits);
    }
    function onward(step) {
      const all = step > 0 ? allSlides() : allSlides().reverse();
      return all.slice(all.indexOf(deck.getCurrentSlide()));
    }
    // Keys, swipes and the arrows all call these methods. Key bindings would miss the last two, and
    // `beforeslidechange` cannot tell turning the page from a jump by the menu or a link.
    for (const [name, step] of Object.entries({ next: 1, right: 1, down: 1, prev: -1, left: -1, up: -1 })) {
      const usual = deck[name];
      deck[name] = Reveal[name] = (options) => {
        if (deck.isScrollView()) return usual(options);
        const target = deck.isOverview() ? inOverview(step, name) : turn(step, step > 0 ? "nextFragment" : "prevFragment");
        if (target) goTo(target);
      };
    }
  });
})();
