// For a view that needs the trained GRU: until there is one, a line that says why and a button.

/**
 * @param {HTMLElement} root
 * @param {() => void} draw called when the training starts, stops or ends
 */
Lecture.trainedGRU = (root, draw) => {
  const { el, button } = Lecture.dom;
  const session = Lecture.labSession;
  const train = () => session.train({ paced: false });
  const start = button("Entrenar", train, { class: "main", "data-action": "train" });
  const why = el("span");
  const notice = el("p", { class: "bar waiting" }, why, start);
  /** @type {Record<string, string>} */
  const REASONS = {
    idle: "La GRU todavía no está entrenada.",
    running: "Entrenando la GRU…",
    stopped: "El entrenamiento se detuvo antes de terminar.",
  };

  let state = "";
  session.watch(() => state !== session.state && draw());

  // A clicker cannot press the button, so reaching the slide trains. Not in the speaker window,
  // which also shows the slide that comes next.
  function onArrival() {
    if (session.state === "idle" && Reveal.getCurrentSlide()?.contains(root)) train();
  }
  if ("Reveal" in window && !Lecture.windows.isCopy) {
    for (const event of ["ready", "slidechanged"]) Reveal.on(event, onArrival);
    setTimeout(onArrival);
  }

  /** The run, once it has ended. */
  function run() {
    state = session.state;
    notice.hidden = state === "done";
    start.hidden = state === "running";
    why.textContent = REASONS[state] ?? "";
    return state === "done" ? session.runs.gru : undefined;
  }
  return { notice, run };
};
