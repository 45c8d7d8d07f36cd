// What the projector and the speaker window's copies of the deck must agree on. Each thing has a
// name and a JSON value. The projector keeps them across a reload, and hands them to each copy.
Lecture.windows = (() => {
  const isCopy = new URLSearchParams(location.search).has("receiver");
  // With the route, since a slide that opens over a route shares that page's storage.
  const KEY = `widgets ${location.pathname}${location.search}`;
  /** @type {Record<string, unknown>} */
  const values = isCopy ? {} : keptAcrossReload(KEY);
  /** @type {Map<string, (value: Untyped) => void>} */
  const listeners = new Map();
  /** @type {Set<Window>} */
  const peers = new Set(isCopy && parent.opener ? [parent.opener] : []);

  /** @param {Window} peer @param {Record<string, unknown>} widgets */
  const send = (peer, widgets) => peer.postMessage(JSON.stringify({ widgets }), "*");

  /** @param {string} name @param {unknown} value @param {Window} [from] */
  function publish(name, value, from) {
    values[name] = value;
    if (!isCopy) sessionStorage.setItem(KEY, JSON.stringify(values));
    for (const peer of peers) if (peer !== from) send(peer, { [name]: value });
  }

  /** @param {string} name @param {(value: Untyped) => void} listener */
  function subscribe(name, listener) {
    listeners.set(name, listener);
    if (name in values) listener(values[name]);
  }

  addEventListener("message", ({ source, data }) => {
    const from = /** @type {Window} */ (source);
    if (!String(data).startsWith('{"widgets"')) return;
    if (!peers.has(from) && from?.parent?.opener !== window) return;
    for (const [name, value] of Object.entries(JSON.parse(data).widgets)) {
      publish(name, value, from);
      listeners.get(name)?.(value);
    }
    if (!peers.has(from)) send(from, values); // only now, or it would undo the copy's own change
    peers.add(from);
  });
  // A projector that was reloaded knows of no copy until it hears from it.
  for (const projector of peers) {
    send(projector, {});
    setInterval(send, 1000, projector, {});
  }

  return { isCopy, publish, subscribe };
})();
