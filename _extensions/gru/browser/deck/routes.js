// index.html?ruta=60, or ?ruta=mezcla,laboratorio, is a deck that holds those slides alone.
(() => {
  const address = new URL(location.href);
  const slides = allSlides();

  /** A route's slides, or those whose ids are listed. @param {string} name */
  function findSlides(name) {
    const named = slides.filter((slide) => slide.dataset.routes?.split(" ").includes(name));
    const ids = name.split(",").map((id) => id.trim());
    if (named.length === 0) return slides.filter((slide) => ids.includes(slide.id));
    return slides.filter((slide) => slide.id === "title-slide" || named.includes(slide));
  }

  const name = address.searchParams.get("ruta");
  const route = name ? findSlides(name) : [];
  if (route.length === 0) return;

  // An address that names a slide off its route is for the whole deck.
  function wholeDeckAddress() {
    const slide = slideAt(location.hash);
    if (!slide || route.some(({ id }) => id === slide.id)) return undefined;
    address.searchParams.delete("ruta");
    address.hash = location.hash;
    return address;
  }
  if (wholeDeckAddress()) return history.replaceState(null, "", address);
  addEventListener("hashchange", (event) => {
    if (!wholeDeckAddress()) return;
    event.stopImmediatePropagation(); // reveal.js would write the present slide's address back
    location.replace(address);
  });

  // Text follows the slide that it names: see filters/needs.lua. A block counts if any slide does.
  const dividers = route.map((slide) => slide.closest(".slides > *")?.querySelector(".divider"));
  const taught = [...route, ...dividers].map((slide) => slide?.id);
  for (const text of document.querySelectorAll("[data-with-slide]")) {
    if (!taught.includes(text.getAttribute("data-with-slide") ?? "")) text.remove();
  }
  for (const text of document.querySelectorAll("[data-without-slide]")) {
    if (taught.includes(text.getAttribute("data-without-slide") ?? "")) text.remove();
    else text.removeAttribute("hidden");
  }
  for (const card of document.querySelectorAll(".outline .card:not(:has(.entry))")) card.remove();

  if (OVERLAID_ID) return; // overlaid.js chooses that page's one slide
  slides.filter((slide) => !route.includes(slide)).forEach(leaveOut);
})();
