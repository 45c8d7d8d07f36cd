// How much survives along the GRU's direct path, beside the measured gradient of a simple RNN.
Lecture.views.memory = () => {
  const { el, svg, svgText, number, percent, slider } = Lecture.dom;
  const rnn = Lecture.data.rnnLog10Gradient;
  const [LONGEST, FLOOR] = [rnn.length - 1, -8];
  const Z = [0, 0.001, 0.002, 0.005, 0.01, 0.013, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1];
  const gate = slider("z", "Actualización z", [0, Z.length - 1, 1], Z.indexOf(0.01));
  const distance = slider("distance", "Distancia en pasos", [0, LONGEST, 1], 100);

  const x = (T) => 150 + (1000 * T) / LONGEST;
  const y = (log) => 40 + 580 * Math.min(log / FLOOR, 1);
  const raised = (n) => [...String(n)].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻").join("");

  function written(log) {
    if (log === -Infinity) return "0";
    if (log >= -3) return percent(10 ** log, 1);
    const [digit, carry] = (10 ** (log - Math.floor(log))).toExponential(0).split("e");
    return [`${digit} × 10`, el("sup", {}, number(Math.floor(log) + Number(carry)))];
  }

  // Up to where the curve leaves the chart.
  function curve(log) {
    const points = [];
    for (let T = 0; T <= LONGEST && (T === 0 || log(T - 1) > FLOOR); T++) points.push([x(T), y(log(T))]);
    return points.join(" ");
  }

  const series = Object.entries({
    GRU: ["GRU, con z fijada a mano", (T) => Lecture.maths.log10Surviving(Z[gate.input.value], T)],
    RNN: ["RNN simple, sin entrenar", (T) => rnn[T]],
  }).map(([name, [caption, log]]) => ({
    name, caption, log,
    line: svg("polyline", { class: name }),
    dot: svg("circle", { class: name, r: 13 }),
    value: el("b", { "data-survives": name }),
  }));
  const cursor = svg("line", { class: "cursor", y1: y(0), y2: y(FLOOR) });
  const chart = svg("svg",
    { class: "chart", viewBox: "0 0 1200 730", role: "img", "aria-label": "Fracción de la señal que queda según la distancia, en la GRU y en la RNN simple" },
    [0, -2, -4, -6, -8].flatMap((log) => [
      svg("line", { x1: x(0), x2: x(LONGEST), y1: y(log), y2: y(log) }),
      svgText(x(0) - 20, y(log) + 11, log ? "10" + raised(log) : "1", "end"),
    ]),
    [0, 1, 2, 3, 4].map((k) => svgText(x((k * LONGEST) / 4), 668, number((k * LONGEST) / 4))),
    svgText(650, 718, "distancia en pasos"),
    svg("g", { transform: "rotate(-90)" }, svgText(-330, 32, "fracción que queda")),
    cursor, series.flatMap(({ line, dot }) => [line, dot]));

  for (const label of chart.querySelectorAll("text")) label.ariaHidden = true;

  function update() {
    const T = distance.input.valueAsNumber;
    gate.show(String(Z[gate.input.value]).replace(".", Lecture.data.decimal));
    distance.show(number(T));
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(T));
    for (const { log, line, dot, value } of series) {
      line.setAttribute("points", curve(log));
      dot.setAttribute("cx", x(T));
      dot.setAttribute("cy", y(log(T)));
      dot.style.display = log(T) < FLOOR ? "none" : "";
      value.replaceChildren(...[written(log(T))].flat());
    }
  }

  const readouts = series.map(({ name, caption, value }) =>
    el("div", { class: `readout ${name}` }, el("span", {}, caption), value));
  const said = (log) => (log >= -3 || log === -Infinity ? (log < -3 ? "0" : `el ${written(log)}`) : `${written(log)[0]} elevado a ${written(log)[1].textContent}`);
  const result = () => {
    const T = distance.input.valueAsNumber;
    return `Tras ${T} pasos queda ${said(series[0].log(T))} en la GRU, y ${said(series[1].log(T))} en la RNN simple.`;
  };
  const tables = () => [{
    caption: "Fracción de la señal que queda",
    rows: [["Pasos", ...series.map(({ caption }) => caption)], ...[1, 10, 50, 100, LONGEST].map((T) => [String(T), ...series.map(({ log }) => said(log(T)))])],
  }];
  return { update, result, tables, nodes: [el("div", { class: "picture" }, chart), el("div", { class: "knobs" }, gate.node, distance.node, readouts)] };
};
