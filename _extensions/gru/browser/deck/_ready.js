// What the deck's scripts share.

// Runs `action` with the object that reveal.js's keyboard, touch and plug-ins call. Not for a PDF.
function whenReady(action) {
  if (Reveal.isPrintView()) return;
  const begin = () => Reveal.registerPlugin({ id: `lecture-${Object.keys(Reveal.getPlugins()).length}`, init: action });
  // Reveal.isReady() is true before the other plug-ins have heard "ready".
  if (document.querySelector(".reveal.ready")) queueMicrotask(begin); // once all our scripts have run
  else Reveal.on("ready", begin);
}

const TURNING_KEYS = [32, 33, 34, 37, 38, 39, 40, 72, 74, 75, 76, 78, 80]; // space, pages, arrows, HJKLNP

// Reveal.getSlides leaves out those that are off the route.
const allSlides = () => [...document.querySelectorAll("#title-slide, .slides section.slide")];

function goTo(slide) {
  const { h, v } = Reveal.getIndices(slide);
  Reveal.slide(h, v ?? 0);
}
