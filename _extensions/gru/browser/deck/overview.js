// On a route, the overview hides the other slides, and closes their gaps in reveal.js's grid.
whenReady((deck) => {
  if (!document.querySelector(".slides .off-route")) return;
  const OFF = ":is(.off-route, .stack:not(:has(> :not(.off-route)))):not(.present)";
  const GUTTER = "70px"; // reveal.js's

  /** How many of those before it, in its row or its column, are hidden. @param {Element} slide */
  const gaps = (slide) => {
    const line = [...(slide.parentElement?.children ?? [])];
    return line.slice(0, line.indexOf(slide)).filter((other) => other.matches(OFF)).length;
  };

  function closeGaps() {
    // reveal.js centres the present slide's usual place, so the others move and it does not.
    const centre = [".slides > .present", ".slides .present > .present"].map((selector) => {
      const slide = document.querySelector(selector);
      return slide ? gaps(slide) : 0;
    });
    for (const slide of document.querySelectorAll(".slides section")) {
      const axis = deck.isVerticalSlide(slide) ? 1 : 0;
      const move = `${axis ? "0" : ""} calc(${centre[axis] - gaps(slide)} * (100% + ${GUTTER}))`;
      if (deck.isOverview()) deck.loadSlide(slide); // it may be nearer than reveal.js thinks
      for (const box of [slide, deck.getSlideBackground(slide)].filter(Boolean)) {
        box.style.translate = deck.isOverview() ? move : "";
        box.classList.toggle("left-out", deck.isOverview() && slide.matches(OFF));
      }
    }
  }
  for (const event of ["overviewshown", "overviewhidden"]) deck.on(event, closeGaps);
  deck.on("slidechanged", () => deck.isOverview() && closeGaps());
});
