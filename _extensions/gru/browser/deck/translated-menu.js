// The menu: in Spanish, with each slide's number and whether it is on the route.
(() => {
  // Quarto's menu and the chalkboard know only English.
  const SPANISH = {
    Slides: "Diapositivas",
    Tools: "Herramientas",
    Close: "Cerrar",
    Fullscreen: "Pantalla completa",
    "Speaker View": "Notas y cronómetro",
    "Slide Overview": "Vista general",
    "PDF Export Mode": "Vista de impresión",
    "Scroll View Mode": "Vista continua",
    "Toggle Chalkboard": "Pizarra",
    "Toggle Notes Canvas": "Dibujar sobre la diapositiva",
    "Download Drawings": "Descargar los dibujos",
  };
  const BUTTONS = {
    ".slide-menu-button a": "Abrir el menú",
    ".slide-chalkboard-buttons > :first-child": SPANISH["Toggle Chalkboard"],
    ".slide-chalkboard-buttons > :last-child": SPANISH["Toggle Notes Canvas"],
    "#previousboard": "Pizarra anterior",
    "#nextboard": "Pizarra siguiente",
  };

  function describe(item, slide, numbers, onRoute) {
    const title = slide?.querySelector("h1, h2")?.cloneNode(true);
    if (!title) return;
    for (const twin of title.querySelectorAll(".katex-mathml")) twin.remove();
    const off = !document.getElementById(slide.id) ? "fuera de esta ruta"
      : onRoute ? ""
      : slide.matches(".extra, .appendix-slide.level2") ? "ampliación" : slide.matches(".optional") ? "no en la de 60" : "";
    const number = numbers.has(slide.id) ? `${numbers.get(slide.id)}. ` : "";
    const note = Object.assign(document.createElement("em"), { textContent: off && ` (${off})` });
    item.querySelector(".slide-menu-item-title").replaceChildren(number + (title.textContent || "Sin título"), note);
    item.classList.toggle("off-route", off !== "");
  }

  // The menu listed the whole deck, before the route took its other slides out.
  function retarget(item, slide) {
    const kept = document.getElementById(slide.id);
    const { h, v } = kept ? Reveal.getIndices(kept) : {};
    Object.assign(item.dataset, { slideH: h ?? "", slideV: v ?? 0 });
    item.classList.toggle("active", kept === Reveal.getCurrentSlide());
    if (kept) return;
    const link = Object.assign(document.createElement("a"), { href: `#/${slide.id}` }); // see links.js
    link.append(...item.childNodes);
    item.append(link);
  }

  function translate() {
    const all = (selector) => document.querySelectorAll(selector);
    for (const help of all(".slide-tool-item:has([onclick*=keyboardHelp])")) help.remove();
    for (const { lastChild: text } of all(".slide-menu-toolbar-label, .slide-tool-item a")) {
      text.data = " " + (SPANISH[text.data.trim()] ?? text.data.trim());
    }
    for (const [selector, name] of Object.entries(BUTTONS)) {
      for (const button of all(selector)) Object.assign(button, { title: name, ariaLabel: name }, button.matches("span") && { role: "button" });
    }
    const [slides, onRoute] = [allSlides(), allSlides().length < WHOLE_DECK.length];
    const numbers = new Map(slides.filter(({ dataset }) => dataset.visibility !== "uncounted").map((slide, k) => [slide.id, k + 1]));
    for (const item of all("[data-slide-h]:is(.slide-menu-item, .slide-menu-item-vertical)")) {
      const slide = WHOLE_DECK[item.dataset.item];
      describe(item, slide, numbers, onRoute);
      if (onRoute) retarget(item, slide);
    }
    for (const panel of all(".slide-menu-panel")) panel.tabIndex = 0; // it scrolls
  }
  whenReady(translate);
})();
