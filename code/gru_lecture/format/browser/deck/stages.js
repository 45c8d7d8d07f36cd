// Each slide keeps the stage at which it was left, across jumps and reloads. Reveal.js would
// show every stage of the slides before the current one, answers included.
whenReady((deck) => {
  if (deck.isPrintView()) return;
  const KEY = `stages ${location.pathname}`;
  const stages = keptAcrossReload(KEY);

  function mark(slide, name) {
    for (const fragment of slide.querySelectorAll(".fragment")) {
      fragment.classList.toggle(name, Number(fragment.dataset.fragmentIndex) <= (stages[slide.id] ?? -1));
    }
  }

  function remember() {
    if (deck.isOverview() || deck.isScrollView()) return;
    const slide = deck.getCurrentSlide();
    stages[slide.id] = Math.max(-1, ...[...slide.querySelectorAll(".fragment.visible")].map((f) => f.dataset.fragmentIndex));
    mark(slide, "was-shown");
    sessionStorage.setItem(KEY, JSON.stringify(stages));
  }

  for (const slide of allSlides()) mark(slide, "was-shown");
  if (!deck.isScrollView()) deck.navigateFragment(stages[deck.getCurrentSlide().id] ?? -1);
  deck.on("beforeslidechange", ({ indexh }) => {
    const stack = deck.getHorizontalSlides()[indexh];
    for (const slide of stack && !deck.isScrollView() ? [stack, ...stack.querySelectorAll("section")] : []) mark(slide, "visible");
  });
  for (const event of ["slidechanged", "fragmentshown", "fragmenthidden"]) deck.on(event, remember);
});
