// The chalkboard's drawings stay with their slide: through its stages, on every route and on a new
// visit. The plug-in files them by a slide's place and stage, and only in memory. So each slide's
// are stored under its id, and handed to the plug-in by the messages that it has for sharing them.
whenReady((deck) => {
  const chalkboard = deck.getPlugin("RevealChalkboard");
  // With `src`, the plug-in loads its drawings from the lecturer's file.
  if (!chalkboard || deck.getConfig().chalkboard.src || deck.isSpeakerNotes()) return;

  /** @typedef {{ h: number, v: number, f?: number }} Place */
  /** @typedef {{ slide: Place }} Drawing */
  const PREFIX = `drawings ${location.pathname}#`;
  const { width, height } = deck.getConfig();
  /** The pen's drawings, and the board's. The plug-in adds to these lists. @type {Drawing[][]} */
  let layers = [];
  /** The slide whose drawings have changed. @type {Element | null} */
  let unsaved = null;

  /** @param {Element} slide @returns {Place} */
  function placeOf(slide) {
    const { h, v } = deck.getIndices(slide);
    return { h, v: v ?? 0 };
  }

  // So the plug-in finds a slide's drawings, whichever stage they were made at.
  function fileUnderPresentStage() {
    const { f } = deck.getIndices();
    for (const drawing of layers.flat()) drawing.slide = { ...drawing.slide, f };
  }

  // On this event it redraws at once. After a turn it would wait, and close a board opened meanwhile.
  function redraw() {
    deck.dispatchEvent({ type: "fragmenthidden", data: { fragments: [] } });
  }

  function load() {
    layers = [[], []];
    for (const slide of allSlides()) {
      const stored = JSON.parse(localStorage.getItem(PREFIX + slide.id) ?? "[]");
      for (const [layer, drawing] of stored.entries()) {
        if (drawing) layers[layer].push({ ...drawing, slide: placeOf(slide) });
      }
    }
    const storage = layers.map((data) => ({ width, height, data }));
    const content = { sender: "chalkboard-plugin", type: "init", timestamp: 0, mode: 0, board: 0 };
    document.dispatchEvent(
      Object.assign(new Event("received"), { content: { ...content, storage } }),
    );
    redraw();
  }

  function save() {
    if (!unsaved) return;
    const { h, v } = placeOf(unsaved);
    const drawings = layers.map((layer) =>
      layer.find(({ slide }) => slide.h === h && slide.v === v),
    );
    localStorage.setItem(PREFIX + unsaved.id, JSON.stringify(drawings));
    unsaved = null;
  }

  for (const event of ["slidechanged", "fragmentshown", "fragmenthidden"]) {
    addEventListener(event, fileUnderPresentStage, true); // before the plug-in hears it
  }
  deck.on("slidechanged", redraw);
  load();

  document.addEventListener("broadcast", (event) => {
    const { type } = /** @type {Untyped} */ (event).content;
    if (["draw", "erase", "clear"].includes(type)) unsaved = deck.getCurrentSlide();
  });
  for (const event of ["mouseup", "touchend", "keyup", "beforeslidechange", "pagehide"]) {
    addEventListener(event, save);
  }
  // Another tab has drawn, or erased.
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && load());

  // The plug-in's own binding erases them all without asking.
  deck.addKeyBinding(KEY_CODES.backspace, () => {
    if (!confirm("¿Borrar todos los dibujos?")) return;
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) localStorage.removeItem(key);
    }
    load();
  });
});
