// The class builds the cell, an attempt a click, on the slide's example sentence.
Lecture.views.build = (root) => {
  const { el, button, slider, number } = Lecture.dom;
  const { lane, gate, axis, column, scrollingBox, fitWords } = Lecture.strip;
  // At each stage: the box of `.steps` that shows, and the fixed values of z drawn as thin lines.
  const STAGES = [
    { step: "proposals", compared: [] },
    { step: "overwrite", compared: [] },
    { step: "fixed", compared: [] },
    { step: "fixed", compared: [1, 0.9, 0.7, 0.5, 0.3, 0.2, 0.05] },
    { step: "chosen", compared: [1, 0.5] },
  ];
  const STRIP_EMS = 27; // the width that the words have on the slide

  const example = Lecture.examples.readAgreement(root);
  const mixing = Lecture.mixing.create(example);
  /** @type {string[]} */
  const words = example.words.map((/** @type {{ text: string }} */ word) => word.text);
  const stages = Lecture.stages(root, update);
  const currentStage = () => STAGES[Math.min(stages.now(), STAGES.length - 1)];
  const state = Object.assign(stages.state, {
    /** The z of each word, in the last attempt. */
    z: words.map((_, t) => Number(t === example.subject)),
    /** The slider's z, by stage. @type {Record<number, number>} */
    fixed: { 2: 0.5, 3: 0.1 },
  });

  const fixedGate = slider("z", "z fija", [0, 1, 0.05], state.fixed[2]);
  fixedGate.input.addEventListener("input", () => {
    state.fixed[stages.now()] = fixedGate.input.valueAsNumber;
  });
  const gateButtons = words.map((word, t) => button("", () => cycleGate(t), { "data-word": word }));
  const lanes = words.map(() => el("span", { class: "state" }));
  const hint = el("p", { class: "hint" }, "Pulsa una z para cambiarla.");
  const outcome = el("p", { class: "message", "aria-hidden": "true" });

  /** From 0 to a half, to 1, and to 0 again. @param {number} t */
  function cycleGate(t) {
    state.z[t] = (state.z[t] + 0.5) % 1.5;
  }

  /** @returns {number[]} */
  function currentGates() {
    const { step } = currentStage();
    if (step === "overwrite") return mixing.everywhere(1);
    if (step === "fixed") return mixing.everywhere(state.fixed[stages.now()]);
    return state.z;
  }

  function describeStage() {
    const { step, compared } = currentStage();
    if (step === "proposals") return mixing.askQuestion();
    if (step === "fixed" && compared.length > 0) return mixing.describeFixedGates(currentGates());
    return mixing.describeEnding(currentGates());
  }

  function update() {
    const { step, compared } = currentStage();
    const z = currentGates();
    const lines = compared.map((value) => ({
      values: mixing.computeStates(mixing.everywhere(value)),
      look: "earlier",
    }));
    if (step !== "proposals") lines.push({ values: mixing.computeStates(z), look: "" });
    for (const [t, gateButton] of gateButtons.entries()) {
      gateButton.replaceChildren(gate(z[t]));
      gateButton.disabled = step !== "chosen";
      gateButton.ariaLabel = `Cambiar la z de «${words[t]}», que vale ${gateButton.textContent}`;
      lanes[t].replaceChildren(lane(lines, t));
    }
    for (const box of root.querySelectorAll(".steps > div")) {
      box.classList.toggle("current-step", box.matches(`.${step}`));
    }
    root.dataset.step = step;
    root.classList.toggle("mixes", step === "fixed" || step === "chosen");
    fixedGate.input.valueAsNumber = state.fixed[stages.now()] ?? state.fixed[2];
    fixedGate.show(number(fixedGate.input.valueAsNumber, 2));
    outcome.textContent = describeStage();
    outcome.classList.toggle("takeaway", step !== "proposals" && mixing.succeeds(z));
  }

  /** With the attempt's name, for whoever cannot see it. */
  function result() {
    const title = root.querySelector(".current-step strong")?.textContent;
    if (stages.now() === 0 || !title) return describeStage();
    const [attempt] = title.split(/[:.]/);
    return `${attempt}. ${describeStage()}`;
  }

  function tables() {
    const z = currentGates();
    const h = mixing.computeStates(z);
    const rows = [["Palabra", "Propone", "z", "Estado"]];
    for (const [t, word] of words.entries()) {
      rows.push([word, number(mixing.proposals[t], 2), number(z[t], 2), number(h[t + 1], 2)]);
    }
    const columns = stages.now() === 0 ? 2 : 4; // before any attempt, z would be the solution
    return { "Cada palabra y sus números": rows.map((row) => row.slice(0, columns)) };
  }

  function buildStrip() {
    const names = column([
      el("b"),
      el("strong", { class: "candidate" }, "propone"),
      el("strong", { class: "update" }, "z"),
      el("strong", { class: "state" }, axis("plural", "estado h", "singular")),
    ]);
    const columns = words.map((word, t) => {
      const proposal = Lecture.mixing.signed(mixing.proposals[t], 0);
      const proposed = el("strong", { class: "candidate" }, proposal);
      const parts = [el("b", {}, word), proposed, gateButtons[t], lanes[t]];
      return column(parts, { "data-subject": t === example.subject });
    });
    const strip = el("div", { class: "strip" }, names, columns);
    const gateWide = words.map((word) => word.padEnd(4)); // no column is narrower than its z
    fitWords(strip, gateWide, STRIP_EMS);
    return scrollingBox(strip);
  }

  const nodes = [...stages.buttons, buildStrip(), fixedGate.node, hint, outcome];
  return { update, result, tables, state, nodes };
};
