// What the keyboard reaches: the slide that is showing, and the chalkboard if it is out.
whenReady((deck) => {
  // reveal.js only makes the slides nearby transparent, so Tab would walk through their controls.
  function confineFocus() {
    const present = deck.isOverview() ? null : deck.getCurrentSlide();
    for (const slide of allSlides()) {
      const away = slide !== present && !deck.isScrollView();
      // Not on the slide itself, which the overview needs to take a click.
      for (const part of slide.children) part.toggleAttribute("inert", away);
    }
  }
  confineFocus();
  for (const event of ["slidechanged", "overviewshown", "overviewhidden", "slidesrebuilt"]) {
    document.addEventListener(event, confineFocus);
  }

  const chalk = deck.getPlugin("RevealChalkboard");
  const boardIsOut = () => document.getElementById("chalkboard")?.style.visibility === "visible";
  /** Whether the board or the pen was out. */
  function putAway() {
    const board = boardIsOut();
    const pen = document.getElementById("notescanvas")?.style.pointerEvents === "auto";
    if (board) chalk.toggleChalkboard();
    if (pen) chalk.toggleNotesCanvas();
    return board || pen;
  }
  // With the board out, a key that turns the page only puts it away.
  /** @param {{ keyCode: number }} key */
  const keyboardCondition = ({ keyCode }) =>
    !(TURNING_KEYS.includes(keyCode) && boardIsOut() && putAway());
  deck.configure({ keyboardCondition });
  const [ESCAPE, BACKSPACE] = [27, 8];
  deck.addKeyBinding(ESCAPE, () => putAway() || deck.hidePreview() || deck.toggleOverview());
  deck.on("overviewshown", putAway);
  // The plug-in's own binding erases them all without asking.
  deck.addKeyBinding(
    BACKSPACE,
    () => confirm("¿Borrar todos los dibujos?") && chalk?.resetAll(true),
  );
});
