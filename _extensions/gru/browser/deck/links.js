// reveal.js follows the links to its own slides. These are the ones that it cannot follow.
(() => {
  /** @param {MouseEvent} event */
  function followLink(event) {
    const link = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href") ?? "";
    const slide = link.startsWith("#") && slideAt(link);
    if (!slide || slide.id === Reveal.getCurrentSlide()?.id) return;

    if (Reveal.isSpeakerNotes()) tellWindow(parent.opener, { link });
    else if (OVERLAID_ID) tellWindow(parent, { link });
    else if (!document.getElementById(slide.id)) slideOverlay.follow(link);
    else return;
    event.preventDefault();
    event.stopPropagation();
    Reveal.getPlugin("menu")?.closeMenu();
  }
  whenReady(() => addEventListener("click", followLink, true));
})();
