/**
 * A widget that goes step by step. On a slide, each fragment inside it is one more stage; in the
 * article, two buttons change the stage. Paper shows the last, or the one that deck/paper.js gave
 * this copy.
 */
Lecture.stages = (root, onChange) => {
  const { el, button } = Lecture.dom;
  const fragments = [...root.querySelectorAll(".fragment")];
  const onSlide = root.closest(".reveal") !== null;
  const stageOnPaper = Number(root.dataset.stage ?? fragments.length);
  const state = { stage: 0 }; // in the article
  let stageOnSlide = 0;
  let printing = onSlide && Reveal.isPrintView();

  function now() {
    if (printing) return stageOnPaper;
    return onSlide ? stageOnSlide : state.stage;
  }

  /** @param {number} before */
  function reportChange(before) {
    if (now() !== before) onChange(now(), before);
  }

  function readFragments() {
    // reveal.js also marks the fragments of the slides that it jumps over.
    if (!Reveal.getCurrentSlide()?.contains(root)) return;
    const before = now();
    stageOnSlide = fragments.filter((fragment) => fragment.matches(".visible")).length;
    reportChange(before);
  }

  /** @param {Event} event */
  function followPrinting(event) {
    const before = now();
    printing = event.type === "beforeprint";
    reportChange(before);
  }

  /** @param {number} step */
  function move(step) {
    const before = now();
    state.stage = Math.max(0, Math.min(fragments.length, state.stage + step));
    reportChange(before);
  }

  // `onChange` is first called in a microtask, when the view that passed it is complete.
  if (printing) {
    queueMicrotask(() => onChange(now(), 0));
  } else {
    addEventListener("beforeprint", followPrinting);
    addEventListener("afterprint", followPrinting);
  }
  if (onSlide) {
    const observer = new MutationObserver(readFragments);
    for (const fragment of fragments) observer.observe(fragment, { attributeFilter: ["class"] });
    Reveal.on("slidechanged", readFragments);
    queueMicrotask(readFragments);
    return { now, state, buttons: [] };
  }
  const previous = button("Anterior", () => move(-1));
  const next = button("Siguiente", () => move(1));
  return { now, state, buttons: [el("div", { class: "bar turns" }, previous, next)] };
};
