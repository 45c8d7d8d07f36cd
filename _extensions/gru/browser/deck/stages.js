// Each slide keeps the stage at which it was left, across jumps and reloads. Reveal.js would
// show every stage of the slides before the current one, answers included. Returning to the cover
// starts the class afresh, but for the drawings, which a stray key must not cost.
whenReady((deck) => {
  const KEY = `stages ${location.pathname}${location.search}`;
  let stages = keptAcrossReload(KEY);

  function showStages() {
    for (const fragment of deck.isScrollView() ? [] : document.querySelectorAll(".slides .fragment")) {
      fragment.classList.toggle("visible", Number(fragment.dataset.fragmentIndex) <= (stages[fragment.closest("section").id] ?? -1));
    }
  }

  function remember() {
    if (deck.isOverview() || deck.isScrollView()) return showStages();
    const slide = deck.getCurrentSlide();
    if (slide.id === "title-slide") {
      stages = {};
      if (!deck.isSpeakerNotes()) document.dispatchEvent(new Event("classrestarted")); // for the widgets
    }
    stages[slide.id] = Math.max(-1, ...[...slide.querySelectorAll(".fragment.visible")].map((f) => f.dataset.fragmentIndex));
    sessionStorage.setItem(KEY, JSON.stringify(stages));
  }

  if (!deck.isScrollView()) deck.navigateFragment(stages[deck.getCurrentSlide().id] ?? -1);
  for (const event of ["beforeslidechange", "overviewshown", "beforeprint"]) addEventListener(event, showStages);
  for (const event of ["slidechanged", "overviewhidden", "fragmentshown", "fragmenthidden"]) deck.on(event, remember);
});
