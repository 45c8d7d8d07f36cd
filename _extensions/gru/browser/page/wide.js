// What is wider than the page scrolls sideways, and says so.
addEventListener("load", () => {
  function mark(box) {
    box.classList.toggle("goes-on", box.scrollWidth - box.scrollLeft > box.clientWidth + 2);
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0; // within reach of the keyboard
  }
  const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => mark(target)));
  const boxes = "pre, .table-box, .math.display, .roles p, .drawing";
  for (const box of document.querySelectorAll(boxes)) {
    sizes.observe(box);
    box.addEventListener("scroll", () => mark(box));
  }
  document.addEventListener("input", () => document.querySelectorAll(boxes).forEach(mark));
});
