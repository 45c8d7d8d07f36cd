// The laboratory's training. It runs in short bursts, so the page answers.
// The networks follow from `choices` alone, so two windows that share those have the same ones.
Lecture.labSession = Lecture.data.lab && (() => {
  const { steps, opening } = Lecture.data.lab.settings;
  const [DURATION, BURST, SCORES] = [6000, 25, 30]; // ms to watch it, ms of work, times it is scored
  const FIRST = { seed: 1, distance: opening, rival: "rnn", until: 0, paced: true };
  const session = { FIRST, choices: FIRST, state: "idle", step: 0, runs: {} };
  let timer, started;

  // Most of the learning comes early, so the pace stretches the first steps.
  const progress = (step) => Math.sqrt(step / steps);

  function advance(began, burst = BURST) {
    const [now, { until, paced }, before] = [performance.now(), session.choices, session.step];
    const due = paced ? Math.min(until, steps * ((now - began + 1) / DURATION) ** 2) : until;
    for (; session.step < due && performance.now() - now < burst; session.step++) {
      for (const run of Object.values(session.runs)) run.train();
    }
    const running = session.step < until;
    const [was, is] = [before, session.step].map((step) => Math.floor(SCORES * progress(step)));
    if (!running || paced && is > was) for (const run of Object.values(session.runs)) run.accuracy = run.score();
    if (running) timer = setTimeout(advance, 5, began);
    session.state = running ? "running" : until === 0 ? "idle" : until < steps ? "stopped" : "done";
    document.dispatchEvent(new Event("labchange"));
  }

  function follow(choices, burst) {
    clearTimeout(timer);
    const { until, paced, ...networks } = (session.choices = choices);
    if (started !== JSON.stringify(networks) || session.step > until) {
      [started, session.step] = [JSON.stringify(networks), 0];
      session.runs = Object.fromEntries([choices.rival, "gru"].map((cell) => {
        const run = Lecture.lab.start(cell, choices);
        return [cell, { ...run, accuracy: run.score() }];
      }));
    }
    advance(performance.now() - DURATION * progress(session.step), burst);
  }

  session.set = (changes, burst) => {
    follow({ ...session.choices, ...changes }, burst);
    Lecture.windows.publish("lab", session.choices);
  };
  session.train = () => {
    if (session.state === "done") session.set({ until: 0 });
    session.set({ until: steps, paced: true });
  };
  // In one go, so that no click can come before the result.
  session.finish = () => session.set({ until: steps, paced: false }, Infinity);
  session.stop = () => session.set({ until: session.step, paced: false });

  // Called by the view, as the networks are not needed before it is built.
  session.watch = (draw) => {
    Lecture.windows.subscribe("lab", follow);
    if (!started) follow(FIRST);
    document.addEventListener("labchange", draw);
  };
  return session;
})();
