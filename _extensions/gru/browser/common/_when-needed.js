/**
 * Calls `prepare` on the slide that is showing, and then on the others, one a task, so that the
 * deck opens without waiting for them. What shows every slide at once gets the whole document.
 * @param {(part: ParentNode) => void} prepare It may be given the same part again.
 */
// biome-ignore lint/correctness/noUnusedVariables: the pages' other scripts call it
function whenNeeded(prepare) {
  const everything = () => prepare(document);
  if (!("Reveal" in window) || Reveal.isPrintView()) return everything();

  const current = () => prepare(Reveal.getCurrentSlide() ?? document);
  async function begin() {
    current();
    await new Promise(requestAnimationFrame);
    for (const slide of document.querySelectorAll(".slides section:not(.stack)")) {
      await new Promise((resume) => setTimeout(resume));
      prepare(slide);
    }
    everything(); // a footer is on no slide
  }

  // While capturing, so that reveal.js's other listeners find the slide prepared.
  if (Reveal.isReady()) begin();
  else addEventListener("ready", begin, { capture: true, once: true });
  addEventListener("slidechanged", current, true);
  for (const event of ["beforeprint", "overviewshown", "slidesrebuilt"]) {
    addEventListener(event, everything, true);
  }
}
