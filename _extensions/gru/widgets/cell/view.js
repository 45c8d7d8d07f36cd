// The cell diagram, alive. Its SVG marks a place for each number: .value-x, .value-h, ...
Lecture.views.cell = (root) => {
  const { el, number, slider, button } = Lecture.dom;
  const PRESETS = {
    Copiar: { r: 1, z: 0 },
    Mezclar: { r: 1, z: 0.5 },
    Reemplazar: { r: 1, z: 1 },
    "Empezar de cero": { r: 0, z: 1 },
  };
  const sliders = {
    x: slider("x", "Entrada x", [-2, 2, 0.05], -1.2),
    h: slider("h", "Estado anterior h", [-1, 1, 0.05], 0.8),
    r: slider("r", "Reset r", [0, 1, 0.05], 1),
    z: slider("z", "Actualización z", [0, 1, 0.05], 0.25),
  };
  const torch = el("input", { type: "checkbox", name: "torch" });

  // The slider shows z in the chosen convention; PyTorch's is the lecture's 1 − z.
  const converted = (z) => (torch.checked ? 1 - z : z);
  torch.addEventListener("input", () => (sliders.z.input.value = 1 - sliders.z.input.value));

  let shown;
  function update() {
    const set = Object.fromEntries(Object.entries(sliders).map(([name, { input }]) => [name, input.valueAsNumber]));
    for (const name in sliders) sliders[name].show(number(set[name], 2));
    sliders.z.node.firstChild.textContent = torch.checked ? "z de PyTorch" : "Actualización z";
    const given = { ...set, z: converted(set.z) };
    shown = { ...set, ...Lecture.maths.rounded(Lecture.maths.step(given)) };
    for (const [name, value] of Object.entries(shown)) {
      for (const text of root.querySelectorAll(`.value-${name} text`)) text.textContent = number(value, 2);
    }
    for (const [name, share] of Object.entries({ past: given.r, kept: 1 - given.z, written: given.z })) {
      for (const wire of root.querySelectorAll(`.flow-${name} path`)) {
        wire.style.strokeWidth = 2 + 11 * share;
        wire.style.opacity = 0.25 + 0.75 * share;
      }
    }
    root.classList.toggle("as-torch", torch.checked);
  }

  const presets = Object.entries(PRESETS).map(([name, gates]) => button(name, () => {
    [sliders.r.input.value, sliders.z.input.value] = [gates.r, converted(gates.z)];
  }));
  const NAMES = {
    x: "Entrada x", h: "Estado anterior", r: "Reset r", past: "Pasado que ve el candidato", candidate: "Candidato",
    z: "Compuerta z", kept: "Parte que se conserva", written: "Parte que se escribe", next: "Estado nuevo",
  };
  return {
    update,
    result: () => `El estado nuevo es ${number(shown.next, 2)}: conserva ${number(shown.kept, 2)} y escribe ${number(shown.written, 2)}.`,
    tables: () => ({
      "Los números de la celda": [["Conexión", "Valor"], ...Object.entries(NAMES).map(([name, caption]) => [caption, number(shown[name], 2)])],
    }),
    nodes: [
      el("div", { class: "knobs" }, Object.values(sliders).map(({ node }) => node)),
      el("div", { class: "bar" }, presets, el("label", { class: "switch" }, torch, "Convención de PyTorch")),
    ],
  };
};
