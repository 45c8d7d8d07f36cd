// Mount the widgets, and share the keyboard between them and reveal.js.
(() => {
  const mounted = new Map();

  function onKey(event) {
    const typed = event.target.matches("input:not([type=range], [type=checkbox])");
    const fromAClicker = ["PageDown", "PageUp"].includes(event.key) || event.key === "." && !typed;
    if (fromAClicker && window.Reveal) {
      // It must turn or blank the slide, not move the slider that has the focus.
      event.preventDefault();
      event.target.blur();
      Reveal.triggerKey(event.keyCode);
    } else if (event.key === "Escape") {
      event.target.blur();
    } else if (event.target.matches("button") && event.key.startsWith("Arrow")) {
      return; // a button has no use for arrows, so they still turn the slide
    }
    event.stopPropagation();
  }

  // A widget that cannot start, as with a malformed example, says why and leaves the others working.
  function createView(root) {
    try {
      return Lecture.views[root.dataset.widget](root);
    } catch (error) {
      const text = `The widget "${root.dataset.widget}" cannot start. ${error.message}`;
      root.replaceChildren(Lecture.dom.el("p", { class: "takeaway", role: "alert", lang: "en", "data-built": "" }, text));
      root.dataset.widget = ""; // so that its own layout does not apply
      reportError(error);
    }
  }

  function mount() {
    const counts = new Map();
    for (const root of document.querySelectorAll("[data-widget]")) {
      // By its slide and its position there, so that it has the same name on every route.
      const slide = root.closest("section")?.id;
      counts.set(slide, (counts.get(slide) ?? 0) + 1);
      const name = `${slide} ${counts.get(slide)}`;
      if (mounted.has(name)) {
        // Reveal has rebuilt the slides: the live widget, with all that was typed, goes back in.
        if (root !== mounted.get(name)) root.replaceWith(mounted.get(name));
        continue;
      }
      mounted.set(name, root);
      const view = createView(root);
      if (!view) continue;
      const { nodes, update } = view;
      for (const node of nodes) node.setAttribute("data-built", "");
      root.append(...nodes);
      for (const control of root.querySelectorAll("input")) control.setAttribute("data-prevent-swipe", "");
      root.addEventListener("input", update);
      root.addEventListener("click", (event) => event.target.closest("button") && update());
      root.addEventListener("keydown", onKey);
      root.addEventListener("keypress", (event) => event.stopPropagation());
      update();
      Lecture.putInWords(root, view);
      Lecture.keepState(name, root, view);
    }
  }

  // All at once, since some share their state.
  document.addEventListener("DOMContentLoaded", () => whenNeeded((part) => part.querySelector("[data-widget]") && mount()));
})();
