// The laboratory's training. It runs in short bursts, so the page answers.
// The networks follow from `choices` alone, so two windows that share those have the same ones.
Lecture.labSession =
  Lecture.data.lab &&
  (() => {
    /** @typedef {{ seed: number, distance: number, until: number, paced: boolean }} Choices */
    const { steps, opening } = Lecture.data.lab.settings;
    const [DURATION, BURST, SCORES] = [5000, 25, 30]; // ms to watch, ms of work, times it is scored
    /** @type {Choices} */
    const FIRST = { seed: 1, distance: opening, until: 0, paced: true };
    /** @type {Record<string, Untyped>} */
    const runs = {};
    const session = { FIRST, choices: FIRST, state: "idle", step: 0, runs };
    let [timer, started] = [0, ""];

    /** Most of the learning comes early, so the pace stretches the first steps.
     * @param {number} step */
    const progress = (step) => Math.sqrt(step / steps);

    /** @param {number} began */
    function advance(began, burst = BURST) {
      const [now, { until, paced }, before] = [performance.now(), session.choices, session.step];
      const due = paced ? Math.min(until, steps * ((now - began + 1) / DURATION) ** 2) : until;
      for (; session.step < due && performance.now() - now < burst; session.step++) {
        for (const run of Object.values(runs)) run.train();
      }
      const running = session.step < until;
      const [was, is] = [before, session.step].map((step) => Math.floor(SCORES * progress(step)));
      if (!running || (paced && is > was)) {
        for (const run of Object.values(runs)) run.accuracy = run.score();
      }
      if (running) timer = setTimeout(advance, 5, began);
      const resting = until === 0 ? "idle" : until < steps ? "stopped" : "done";
      session.state = running ? "running" : resting;
      document.dispatchEvent(new Event("labchange"));
    }

    /** @param {Choices} choices @param {number} [burst] */
    function follow(choices, burst) {
      clearTimeout(timer);
      session.choices = choices;
      const { until, paced: _, ...networks } = choices;
      if (started !== JSON.stringify(networks) || session.step > until) {
        [started, session.step] = [JSON.stringify(networks), 0];
        for (const cell of Object.keys(Lecture.data.lab.names)) {
          const run = Lecture.lab.start(cell, choices);
          runs[cell] = { ...run, accuracy: run.score() };
        }
      }
      advance(performance.now() - DURATION * progress(session.step), burst);
    }

    /** @param {Partial<Choices>} changes @param {number} [burst] */
    function set(changes, burst) {
      follow({ ...session.choices, ...changes }, burst);
      Lecture.windows.publish("lab", session.choices);
    }

    function train() {
      if (session.state === "done") set({ until: 1, paced: false }); // from the start again
      set({ until: steps, paced: true });
    }

    /** The view calls it, as the networks are not needed before. @param {() => void} draw */
    function watch(draw) {
      if (!started) Lecture.windows.subscribe("lab", follow);
      if (!started) follow(FIRST);
      document.addEventListener("labchange", draw);
    }

    // In one go, so that no click can come before the result.
    const finish = () => set({ until: steps, paced: false }, Infinity);
    const stop = () => set({ until: session.step, paced: false });
    return Object.assign(session, { set, train, watch, finish, stop });
  })();
