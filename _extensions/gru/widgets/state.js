// A widget's state is the values of its controls, and its view's `state` if it has one. That is
// what the other windows are told after each change, and what «Reiniciar» puts back.

/** @param {string} name @param {HTMLElement} root @param {View} view */
Lecture.keepState = (name, root, view) => {
  const LONGEST = 20000; // characters: past every widget's limit, and within the browser's storage
  const controls = /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll("input, select")]);
  const save = () => ({
    controls: controls.map(({ value, checked }) => ({ value: value.slice(0, LONGEST), checked })),
    state: structuredClone(view.state ?? {}),
  });

  /** @param {ReturnType<typeof save>} saved */
  function restore(saved) {
    for (const [k, control] of controls.entries()) Object.assign(control, saved.controls[k]);
    Object.assign(view.state ?? {}, structuredClone(saved.state));
    view.update();
  }

  const first = save();
  function reset() {
    view.reset?.();
    restore(first);
  }
  root.append(Lecture.dom.button("Reiniciar", reset, { "data-action": "reset", "data-built": "" }));
  for (const event of ["input", "click"]) {
    root.addEventListener(event, () => Lecture.windows.publish(name, save()));
  }
  document.addEventListener("classrestarted", () => {
    reset();
    Lecture.windows.publish(name, save());
  });
  Lecture.windows.subscribe(name, restore);
};
