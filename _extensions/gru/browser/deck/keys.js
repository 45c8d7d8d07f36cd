// What the keyboard reaches: the slide that is showing, and the chalkboard if it is out.
(() => {
  const PEN_KEYS = [46, 66, 67, 88, 89]; // Delete, B, C, X and Y
  const OVERLAID_KEYS = [...TURNING_KEYS, ...PEN_KEYS, KEY_CODES.period, KEY_CODES.escape];

  // reveal.js only makes the slides nearby transparent, so Tab would walk through their controls.
  function confineFocus() {
    const present = Reveal.isOverview() ? null : Reveal.getCurrentSlide();
    for (const slide of allSlides()) {
      const away = slide !== present && !Reveal.isScrollView();
      // Not on the slide itself, which the overview needs to take a click.
      for (const part of slide.children) part.toggleAttribute("inert", away);
    }
  }
  whenReady(() => {
    confineFocus();
    for (const event of ["slidechanged", "overviewshown", "overviewhidden", "slidesrebuilt"]) {
      document.addEventListener(event, confineFocus);
    }
  });

  if (Reveal.isSpeakerNotes()) return; // speaker-copy.js has its keys

  const boardIsOut = () => document.getElementById("chalkboard")?.style.visibility === "visible";
  const penIsOut = () => document.getElementById("notescanvas")?.style.pointerEvents === "auto";

  function putAwayDrawingTools() {
    const chalkboard = Reveal.getPlugin("RevealChalkboard");
    if (boardIsOut()) chalkboard.toggleChalkboard();
    if (penIsOut()) chalkboard.toggleNotesCanvas();
  }

  /** Whether reveal.js should act on this key. @param {{ keyCode: number }} key */
  function keyboardCondition({ keyCode }) {
    const turns = TURNING_KEYS.includes(keyCode);
    if (slideOverlay.isOpen()) {
      if (turns || keyCode === KEY_CODES.period) slideOverlay.press(keyCode);
      return false;
    }
    if (turns && boardIsOut()) {
      putAwayDrawingTools();
      return false;
    }
    return !OVERLAID_ID || OVERLAID_KEYS.includes(keyCode);
  }
  // Once reveal.js has started, any change of its options lays out the whole deck again.
  Reveal.configure({ keyboardCondition });
  Reveal.on("overviewshown", putAwayDrawingTools);

  Reveal.addKeyBinding(KEY_CODES.escape, () => {
    if (boardIsOut() || penIsOut()) putAwayDrawingTools();
    else if (OVERLAID_ID) tellWindow(parent, { finished: true });
    else if (!Reveal.hidePreview()) Reveal.toggleOverview();
  });
  Reveal.addKeyBinding(KEY_CODES.end, () => {
    const slides = allSlides();
    const lastOfTheClass = slides.findLast((slide) => !slide.matches(".appendix-slide"));
    goTo(lastOfTheClass ?? slides[slides.length - 1]);
  });
})();
