// The chalkboard's drawings stay with their slide: through its stages, a resize and a new visit.
whenReady((deck) => {
  if (!window.RevealChalkboard) return;
  // The plug-in files a drawing under all that this returns, which would include the stage. It has
  // no option for that and takes no place from its events, so the method is overwritten.
  const indices = deck.getIndices;
  deck.getIndices = (slide) => ({ ...indices(slide), f: undefined });
  // On this event it redraws at once. After a turn it would wait, and close a board opened meanwhile.
  const redraw = () => deck.dispatchEvent({ type: "fragmenthidden", data: { fragments: [] } });
  if (indices().f !== undefined) redraw();
  deck.on("slidechanged", redraw);
  dispatchEvent(new Event("resize")); // until then, it draws in the window's pixels, not the slide's
  // The plug-in keeps them for the tab alone. filters/head.lua hands these back to it.
  let drawn = false;
  document.addEventListener("broadcast", () => (drawn = true));
  addEventListener("pagehide", () => drawn && localStorage.setItem(`drawings ${location.pathname}`, RevealChalkboard.updateStorage()));
});
