// The page inside the frame of overlay.js: one slide, which closes when it is turned either way.
if (OVERLAID_ID) {
  WHOLE_DECK.filter((slide) => slide.id !== OVERLAID_ID).forEach(leaveOut);
  // In a loop with a blank slide, any key or swipe past the stages tries to change the slide.
  Reveal.getSlidesElement().append(document.createElement("section"));
  Reveal.configure({
    loop: true,
    hash: false,
    progress: false,
    slideNumber: false,
    controlsAuto: false,
    controls: matchMedia("(pointer: coarse)").matches,
  });
  document.body.classList.add("overlaid");

  whenReady((deck) => {
    if (deck.isSpeakerNotes()) return; // the speaker window's copy of it only follows

    deck.on("beforeslidechange", (/** @type {Event & { indexh: number }} */ event) => {
      if (event.indexh === 0) return;
      event.preventDefault();
      tellWindow(parent, { finished: true });
    });
    hearWindows(({ key }, source) => source === parent && pressKey(key));

    function report() {
      const notes = deck.getSlideNotes();
      tellWindow(parent, { showing: { address: location.href, state: deck.getState(), notes } });
    }
    report();
    for (const event of ["fragmentshown", "fragmenthidden", "paused", "resumed"]) {
      deck.on(event, report);
    }
  });
}
