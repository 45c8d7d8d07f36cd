// The parameters of a classifier, by the formula and as PyTorch counts them.
Lecture.views.parameters = () => {
  const { el, number, percent, choice } = Lecture.dom;
  const PARTS = { embedding: "Embedding", recurrent: "Recurrente", output: "Salida", total: "Total" };
  const SIZES = {
    layers: ["Capas", 100],
    d: ["Entrada d", 20000],
    hidden: ["Estado Dₕ", 20000],
    vocabulary: ["Vocabulario", 10000000],
    classes: ["Clases", 1000000],
  };
  const cell = choice("cell", "Celda", { RNN: "RNN", GRU: "GRU", LSTM: "LSTM" }, "GRU");
  const directions = choice("directions", "Direcciones", { 1: "una", 2: "dos" }, "1");
  const fields = Object.entries(SIZES).map(([name, [caption, limit]]) => {
    const input = el("input", { name, inputmode: "numeric", value: Lecture.data.sizes[name] ?? 1 });
    return { name, caption, limit, input, node: el("label", { class: "field" }, el("span", {}, caption), input) };
  });
  const [body, message] = [el("tbody"), el("p", { class: "message", role: "status" })];

  // Thousands may be set off by spaces, points or commas: 10 000, 10.000, 10,000.
  const whole = (text) => (/^(\d+|\d{1,3}([\s.,]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : NaN);

  function update() {
    const model = { cell: cell.input.value, directions: Number(directions.input.value) };
    for (const { name, input } of fields) model[name] = whole(input.value.trim());
    const bad = fields.find(({ name, limit }) => !(model[name] >= 1 && model[name] <= limit));
    for (const field of fields) field.input.setAttribute("aria-invalid", field === bad);
    message.textContent = bad ? `${bad.caption}: escribe un número entero entre 1 y ${number(bad.limit)}.` : "";
    const [formula, torch] = [1, 2].map((biases) => {
      const parts = Lecture.maths.parameters(model, biases);
      return { ...parts, total: parts.embedding + parts.recurrent + parts.output };
    });
    body.replaceChildren(...Object.entries(PARTS).map(([part, name]) => {
      const share = bad ? 0 : torch[part] / torch.total;
      const texts = [number(formula[part]), number(torch[part]), percent(share, 1)];
      return el("tr", { "data-part": part }, el("th", { scope: "row" }, name), texts.map((text, k) =>
        el("td", k === 2 && { class: "share", style: `--share: ${100 * share}%` }, bad ? "—" : text)));
    }));
  }

  const head = el("tr", {}, ["Parte", "Fórmula", "PyTorch", "Proporción"].map((name) => el("th", { scope: "col" }, name)));
  const shown = (part, column) => body.querySelector(`[data-part=${part}]`).children[column].textContent;
  return {
    update,
    result: () => (message.textContent ? "" : `En PyTorch son ${shown("total", 2)} parámetros; el embedding es el ${shown("embedding", 3)}.`),
    nodes: [
      el("div", { class: "bar" }, cell.node, directions.node, fields.map(({ node }) => node)),
      el("div", { class: "table-box" }, el("table", {}, el("thead", {}, head), body)),
      message,
    ],
  };
};
