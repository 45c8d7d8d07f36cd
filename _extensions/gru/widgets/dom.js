// Building blocks of the views. Text goes in as text nodes, so what users type is never markup.
Object.assign(Lecture, { views: {}, maths: {} });

Lecture.dom = (() => {
  function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") node.addEventListener(name, value);
      else if (value !== false) node.setAttribute(name, value === true ? "" : value);
    }
    node.append(...children.flat());
    return node;
  }
  const el = (tag, attributes = {}, ...children) =>
    fill(document.createElement(tag), attributes, children);
  const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

  function number(value, decimals = 0) {
    const [whole, fraction] = Math.abs(value).toFixed(decimals).split(".");
    const digits = whole.replace(/\B(?=(\d{3})+$)/g, "\u00a0") + (fraction ? Lecture.data.decimal + fraction : "");
    return (value < 0 && /[1-9]/.test(digits) ? "−" : "") + digits;
  }
  const percent = (share, decimals = 0) => number(100 * share, decimals) + "\u00a0%";

  function slider(name, caption, [min, max, step], value) {
    const input = el("input", { type: "range", name, min, max, step, value });
    const shown = el("b");
    const node = el("label", { class: `slider ${name}` }, el("span", {}, caption), shown, input);
    const show = (text) => {
      shown.textContent = text;
      input.setAttribute("aria-valuetext", text);
    };
    return { node, input, show };
  }

  // A browser's own pop-up would take a clicker's keys for itself, so the list opens in the page.
  function openInPlace(select) {
    const close = () => select.removeAttribute("size");
    function open(event) {
      event.preventDefault();
      select.style.width = `${select.offsetWidth}px`;
      select.size = select.length;
      select.focus();
    }
    let wasOpen = false;
    select.addEventListener("mousedown", (event) => (wasOpen = select.size > 0) || open(event));
    select.addEventListener("click", () => wasOpen && close());
    select.addEventListener("blur", close);
    select.addEventListener("keydown", (event) => {
      if (![" ", "Enter", "F4"].includes(event.key) && !(event.altKey && event.key.startsWith("Arrow"))) return;
      event.preventDefault();
      if (select.size) close();
      else open(event);
    });
  }

  function choice(name, caption, options, value) {
    const items = Object.entries(options).map(([key, text]) =>
      el("option", { value: key, selected: key === value }, text));
    const input = el("select", { name }, items);
    if (window.Reveal && !matchMedia("(pointer: coarse)").matches) openInPlace(input);
    return { node: el("label", { class: "field" }, el("span", {}, caption), el("span", { class: "slot" }, input)), input };
  }

  const button = (text, click, attributes = {}) =>
    el("button", { type: "button", click, ...attributes }, text);

  // As replaceChildren, but children that did not change stay, and are not laid out again.
  function patch(parent, nodes) {
    const old = [...parent.children];
    for (const [k, node] of nodes.entries()) {
      if (k >= old.length) parent.append(node);
      else if (!node.isEqualNode(old[k])) old[k].replaceWith(node);
    }
    for (const extra of old.slice(nodes.length)) extra.remove();
  }

  return { patch, el, svg, number, percent, slider, choice, button };
})();
