// A reveal.js plug-in that makes the deck start only once browser/deck/ has run. Those scripts are
// deferred, and they choose the slides and the options with which reveal.js starts.
Object.assign(window, {
  GruLecture: {
    id: "gru-lecture",
    init: () =>
      new Promise((resolve) => {
        document.addEventListener("deckscriptsloaded", resolve);
        document.addEventListener("DOMContentLoaded", resolve); // if they failed to load
      }),
  },
});
