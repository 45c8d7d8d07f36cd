// The laboratory's training. It runs in short bursts, so that the page keeps answering.
// The networks follow from `choices` alone, so two windows that share those have the same ones.
Lecture.labSession = (() => {
  if (!Lecture.data.lab) return undefined; // the lecture has dropped that experiment

  /**
   * `until` is the step to train to. If `paced`, it goes slowly enough to be watched.
   * @typedef {{ seed: number, distance: number, until: number, paced: boolean }} Choices
   */
  const { steps, opening } = Lecture.data.lab.settings;
  const PACED_MS = 5000;
  const BURST_MS = 25;
  const SCORINGS = 30; // in a paced training
  /** @type {Choices} */
  const INITIAL = { seed: 1, distance: opening, until: 0, paced: true };
  /** Each cell's network, its accuracy and the functions that train and score it.
   * @type {Record<string, Untyped>} */
  const runs = {};
  // The state is "idle", "running", "stopped" or "done".
  const session = { INITIAL, choices: INITIAL, state: "idle", step: 0, runs };
  let timer = 0;

  // Most of the learning comes early, so the first steps get more of the time.
  /** @param {number} step */
  const shareOfTime = (step) => Math.sqrt(step / steps);
  /** @param {number} elapsed ms */
  const stepDueAfter = (elapsed) => steps * ((elapsed + 1) / PACED_MS) ** 2;
  /** @param {number} step */
  const scoringsBefore = (step) => Math.floor(SCORINGS * shareOfTime(step));

  const hasNetworks = () => Object.keys(runs).length > 0;

  function findState() {
    const { until } = session.choices;
    if (session.step < until) return "running";
    if (until === 0) return "idle";
    return until < steps ? "stopped" : "done";
  }

  /** @param {number} began when step 0 was due @param {number} burst how many ms it may work */
  function advance(began, burst) {
    const now = performance.now();
    const { until, paced } = session.choices;
    const due = paced ? Math.min(until, stepDueAfter(now - began)) : until;
    const firstStep = session.step;
    while (session.step < due && performance.now() - now < burst) {
      for (const run of Object.values(runs)) run.train();
      session.step += 1;
    }
    session.state = findState();

    const running = session.state === "running";
    const scoringIsDue = paced && scoringsBefore(session.step) > scoringsBefore(firstStep);
    if (scoringIsDue || !running) {
      for (const run of Object.values(runs)) run.accuracy = run.score();
    }
    if (running) timer = setTimeout(advance, 5, began, BURST_MS);
    document.dispatchEvent(new Event("labchange"));
  }

  /** @param {Choices} choices */
  function createNetworks(choices) {
    session.step = 0;
    for (const cell of Object.keys(Lecture.data.lab.names)) {
      const run = Lecture.lab.start(cell, choices);
      runs[cell] = { ...run, accuracy: run.score() };
    }
  }

  /** @param {Choices} choices @param {number} [burst] */
  function applyChoices(choices, burst = BURST_MS) {
    clearTimeout(timer);
    const { seed, distance } = session.choices;
    const sameNetworks = hasNetworks() && choices.seed === seed && choices.distance === distance;
    if (!sameNetworks || session.step > choices.until) createNetworks(choices);
    session.choices = choices;
    advance(performance.now() - PACED_MS * shareOfTime(session.step), burst);
  }

  /** @param {Partial<Choices>} changes @param {number} [burst] */
  function set(changes, burst) {
    applyChoices({ ...session.choices, ...changes }, burst);
    Lecture.windows.publish("lab", session.choices);
  }

  function train() {
    // An earlier step makes every window start again. Step 0 would also rewind the slide.
    if (session.state === "done") set({ until: 1, paced: false });
    set({ until: steps, paced: true });
  }

  /** Trains to the end in one go, so that no click can come before the result. */
  function finish() {
    set({ until: steps, paced: false }, Infinity);
  }

  function stop() {
    set({ until: session.step, paced: false });
  }

  /** Calls `onChange` after each change. The networks are created when a view first watches them.
   * @param {() => void} onChange */
  function watch(onChange) {
    if (!hasNetworks()) Lecture.windows.subscribe("lab", applyChoices); // as before a reload
    if (!hasNetworks()) applyChoices(INITIAL);
    document.addEventListener("labchange", onChange);
  }

  return Object.assign(session, { set, train, watch, finish, stop });
})();
