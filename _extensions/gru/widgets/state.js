// A widget's state is the values of its controls, and its view's `state` if it has one. That is
// what the other windows are told after each change, and what «Reiniciar» puts back.

/** @param {string} name @param {HTMLElement} root @param {View} view */
Lecture.keepState = (name, root, view) => {
  const MAX_LENGTH = 20000; // characters: past every widget's limit, and within the browser's storage
  const controls = /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll("input, select")]);
  const viewState = view.state ?? {};

  function save() {
    const values = controls.map((control) => ({
      value: control.value.slice(0, MAX_LENGTH),
      checked: control.checked,
    }));
    return { controls: values, state: structuredClone(viewState) };
  }

  /** @param {ReturnType<typeof save>} saved */
  function restore(saved) {
    for (const [k, control] of controls.entries()) Object.assign(control, saved.controls[k]);
    Object.assign(viewState, structuredClone(saved.state));
    view.update();
  }

  const initial = save();
  function reset() {
    view.reset?.();
    restore(initial);
  }

  function publish() {
    Lecture.windows.publish(name, save());
  }

  root.append(Lecture.dom.button("Reiniciar", reset, { "data-action": "reset", "data-built": "" }));
  root.addEventListener("input", publish);
  root.addEventListener("click", publish);
  document.addEventListener("classrestarted", () => {
    reset();
    publish();
  });
  Lecture.windows.subscribe(name, restore);
};
