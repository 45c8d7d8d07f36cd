// Runs inside reveal.js's speaker window, so that it outlives a reload of the deck.
(() => {
  /** @type {Record<string, string>} */
  const SPANISH = {
    Upcoming: "Siguiente",
    Time: "Tiempo",
    "Click to Reset": "Pulsa para reiniciar",
    "Pacing – Time to finish current slide": "Tiempo para terminar esta diapositiva",
    Notes: "Notas",
    Default: "Vista normal",
    Wide: "Vista ancha",
    Tall: "Vista alta",
    "Notes only": "Solo las notas",
  };
  for (const { firstChild: text } of document.querySelectorAll(".label, .reset-button, option")) {
    if (text) text.textContent = `${SPANISH[text.textContent?.trim() ?? ""] ?? text.textContent} `;
  }

  // In the flow of the notes, where it covers nothing.
  const layout = document.getElementById("speaker-layout");
  if (layout) document.getElementById("speaker-controls")?.append(layout);

  // reveal.js ignores F5 and Cmd+R here, since a reload would end this window.
  addEventListener(
    "keydown",
    (event) => event.ctrlKey && event.key === "r" && event.preventDefault(),
  );

  // A click there would turn that copy alone.
  document.getElementById("upcoming-slide")?.toggleAttribute("inert", true);

  let shown = "";
  addEventListener("message", ({ source, data }) => {
    const { state } = source === opener ? JSON.parse(data) : {};
    if (!state || shown === `${state.indexh} ${state.indexv}`) return;
    shown = `${state.indexh} ${state.indexv}`;
    document.getElementById("speaker-controls")?.scrollTo(0, 0);
  });

  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link) return;
    link.target = "_blank";
    if (!link.getAttribute("href")?.startsWith("#")) return;
    event.preventDefault();
    opener.postMessage(JSON.stringify({ lecture: { link: link.hash } }), "*");
  });

  // On another route, the copies here would show the wrong slides.
  const copy = /** @type {HTMLIFrameElement} */ (document.querySelector("#current-slide iframe"));
  addEventListener("message", ({ source, data }) => {
    const report = source === opener && JSON.parse(data).lecture;
    if (report && report.route !== new URL(copy.src).searchParams.get("ruta")) close();
  });

  // The deck wrote this page, so a reload would leave it blank, and S would only show the blank.
  addEventListener("pagehide", () => close());
})();
