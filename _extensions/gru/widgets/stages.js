// A widget that goes step by step. On a slide, each fragment inside it is one more step; in the
// article, two buttons are. Paper shows the last, or the one that deck/paper.js gave this copy.
Lecture.stages = (root, onChange) => {
  const { el, button } = Lecture.dom;
  const fragments = [...root.querySelectorAll(".fragment")];
  const onSlide = root.closest(".reveal") !== null;
  const state = { stage: 0 }; // of the article
  let [shown, printing] = [0, onSlide && Reveal.isPrintView()];
  const onPaper = Number(root.dataset.stage ?? fragments.length);
  const now = () => (printing ? onPaper : onSlide ? shown : state.stage);

  /** @param {() => void} change */
  function after(change) {
    const before = now();
    change();
    if (now() !== before) onChange(now(), before);
  }

  // Reveal.js also marks the fragments of the slides that it jumps over.
  function read() {
    if (!Reveal.getCurrentSlide()?.contains(root)) return;
    after(() => (shown = fragments.filter((f) => f.matches(".visible")).length));
  }
  if (onSlide) {
    const observer = new MutationObserver(read);
    for (const fragment of fragments) observer.observe(fragment, { attributeFilter: ["class"] });
    Reveal.on("slidechanged", read);
    queueMicrotask(printing ? () => onChange(now(), 0) : read);
  }
  for (const event of ["beforeprint", "afterprint"]) {
    if (!printing) addEventListener(event, () => after(() => (printing = event === "beforeprint")));
  }

  /** @param {string} text @param {number} step */
  const move = (text, step) =>
    button(text, () =>
      after(() => (state.stage = Math.max(0, Math.min(fragments.length, state.stage + step)))),
    );
  const bar = el("div", { class: "bar turns" }, move("Anterior", -1), move("Siguiente", 1));
  return { now, state, buttons: onSlide ? [] : [bar] };
};
