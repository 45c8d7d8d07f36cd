// A tap on a figure, or its button, shows it large. The point that was tapped stays where it is.
addEventListener("load", () => {
  for (const figure of document.querySelectorAll(".drawing")) {
    // What is drawn, since an <svg> with a height of its own has empty room beside it.
    const picture = figure.querySelector("svg > g, img");
    const button = document.createElement("button");
    if (!picture) continue;

    /** @param {number} x @param {number} y In the window. */
    const toggle = (x, y) => {
      const before = picture.getBoundingClientRect();
      button.ariaPressed = String(figure.classList.toggle("large"));
      const after = picture.getBoundingClientRect();
      const growth = after.width / before.width;
      figure.scrollLeft += after.left + growth * (x - before.left) - x;
      scrollBy(0, after.top + growth * (y - before.top) - y);
    };

    figure.addEventListener("click", (event) => {
      const { clientX, clientY } = /** @type {MouseEvent} */ (event);
      toggle(clientX, clientY);
    });
    button.addEventListener("click", () => {
      const { left, top } = figure.getBoundingClientRect();
      toggle(left, top);
    });
    Object.assign(button, { className: "enlarge", textContent: "Ampliar la figura" });
    button.ariaPressed = "false";
    figure.before(button);
  }
});
