// The room builds the cell: one number reads a sentence whose proposals are set by hand.
Lecture.views.build = (root) => {
  const { el, button, slider, number } = Lecture.dom;
  const { lane, gate, axis, column } = Lecture.strip;
  const WORDS = "las llaves de la puerta del garaje del vecino".split(" ");
  const PROPOSED = [0, 1, 0, 0, -1, 0, -1, 0, -1];
  const STEPS = ["proposals", "overwrite", "fixed", "fixed", "chosen"]; // at each click
  const share = slider("z", "z fija", [0, 1, 0.05], 0.5);
  const stages = Lecture.stages(root, update);
  /** @type {Record<number, number>} the fixed z of each stage that has one */
  const fixed = { 2: 0.5, 3: 0.1 };
  const z = PROPOSED.map((value) => Number(value > 0));
  const state = Object.assign(stages.state, { z, fixed });
  share.input.addEventListener("input", () => {
    state.fixed[stages.now()] = share.input.valueAsNumber;
  });

  /** h before any word, and after each. @param {number[]} z */
  function states(z) {
    const h = [0];
    for (const [t, z_t] of z.entries()) h.push((1 - z_t) * h[t] + z_t * PROPOSED[t]);
    return h;
  }
  /** @param {number} z */
  const always = (z) => WORDS.map(() => z);
  /** @returns {number[]} */
  const gates = () =>
    ({ overwrite: always(1), fixed: always(state.fixed[stages.now()]) })[STEPS[stages.now()]] ??
    state.z;
  /** @param {number} value @param {number} decimals */
  const signed = (value, decimals) => (value > 0 ? "+" : "") + number(value, decimals);

  function ending() {
    const [stage, h] = [stages.now(), states(gates())[WORDS.length]];
    if (stage === 0) return "¿Cómo harías llegar el +1 de «llaves» hasta el verbo?";
    const written = gates().some((z_t, t) => z_t * PROPOSED[t] !== 0);
    const why = written ? "lo que se escribió se anuló después" : "no quedó escrito nada";
    if (h === 0) return `El estado acaba en 0: ${why}, y no hay verbo.`;
    const verb = `El estado acaba en ${signed(h, 2)} y elige ${h > 0 ? "«están»" : "«está»"}`;
    if (stage === 1) return `${verb}: el plural se borró en la palabra siguiente.`;
    if (stage === 3) return `${verb}. Ninguna z fija sirve (líneas finas). ¿Qué probarías?`;
    return `${verb}: ${h > 0 ? "el plural llegó hasta el verbo" : "los singulares pesan más"}.`;
  }

  /** With the attempt's name, for whoever cannot see it. */
  function result() {
    const attempt = root.querySelector(`.steps > .${STEPS[stages.now()]} strong`);
    return `${stages.now() ? `${attempt?.textContent?.split(":")[0]}. ` : ""}${ending()}`;
  }

  const parts = WORDS.map((word, t) => {
    const next = () => (state.z[t] = (state.z[t] + 0.5) % 1.5);
    return { z: button("", next, { "data-word": word }), h: el("span", { class: "state" }) };
  });
  const outcome = el("p", { class: "message", "aria-hidden": "true" });

  function update() {
    const [stage, z] = [stages.now(), gates()];
    const tried = [[], [], [], [1, 0.9, 0.7, 0.5, 0.3, 0.2, 0.05], [1, 0.5]][stage];
    const lines = tried.map((value) => ({ values: states(always(value)), look: "earlier" }));
    if (stage > 0) lines.push({ values: states(z), look: "" });
    for (const [t, part] of parts.entries()) {
      part.z.replaceChildren(gate(z[t]));
      part.z.disabled = STEPS[stage] !== "chosen";
      part.z.ariaLabel = `Cambiar la z de «${WORDS[t]}», que vale ${number(z[t], 1)}`;
      part.h.replaceChildren(lane(lines, t, -1));
    }
    for (const step of root.querySelectorAll(".steps > div")) {
      step.toggleAttribute("hidden", !step.matches(`.${STEPS[stage]}`));
    }
    root.dataset.step = STEPS[stage];
    root.classList.toggle("mixes", stage > 1);
    share.input.valueAsNumber = state.fixed[stage] ?? fixed[2];
    share.show(number(share.input.valueAsNumber, 2));
    outcome.textContent = ending();
    outcome.classList.toggle("takeaway", stage > 0 && states(z)[WORDS.length] > 0);
  }

  const names = [
    el("b"),
    el("strong", { class: "candidate" }, "propone"),
    el("strong", { class: "update" }, "z"),
    el("strong", { class: "state" }, axis("plural", "estado h", "singular")),
  ];
  const columns = WORDS.map((word, t) => {
    const proposed = el("strong", { class: "candidate" }, signed(PROPOSED[t], 0));
    return column([el("b", {}, word), proposed, parts[t].z, parts[t].h], {
      "data-subject": t === 1,
    });
  });
  function tables() {
    const [z, h] = [gates(), states(gates())];
    const columns = stages.now() ? 4 : 2; // before any attempt, z would be the solution
    const numbers = WORDS.map((_, t) => [PROPOSED[t], z[t], h[t + 1]].map((x) => number(x, 2)));
    const rows = WORDS.map((word, t) => [word, ...numbers[t]]);
    const grid = [["Palabra", "Propone", "z", "Estado"], ...rows];
    return { "Cada palabra y sus números": grid.map((row) => row.slice(0, columns)) };
  }
  const strip = el("div", { class: "strip" }, column(names), columns);
  return { update, result, tables, state, nodes: [...stages.buttons, strip, share.node, outcome] };
};
