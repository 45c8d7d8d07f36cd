// What the windows that show the deck must agree on. Each thing has a name and a JSON value. The
// projector keeps them across a reload, and hands them to its followers: the speaker window's
// copies of the deck, and a slide that is open over the class in a frame.
Lecture.windows = (() => {
  const query = new URLSearchParams(location.search);
  const isCopy = query.has("receiver");
  const projector = findProjector();
  // With the route, since the frames of one page share their storage.
  const KEY = `widgets ${location.pathname}${location.search}`;
  /** @type {Record<string, unknown>} */
  const values = projector ? {} : keptAcrossReload(KEY);
  /** @type {Map<string, (value: Untyped) => void>} */
  const listeners = new Map();
  /** @type {Set<Window>} */
  const peers = new Set();

  /** @returns {Window | null} the window that this one follows, if it follows one */
  function findProjector() {
    if (isCopy) return parent.opener;
    if (query.has("encima") && parent !== window) return parent;
    return null;
  }

  function store() {
    if (!projector) sessionStorage.setItem(KEY, JSON.stringify(values));
  }

  /** @param {Window} peer @param {Record<string, unknown>} widgets */
  const send = (peer, widgets) => peer.postMessage(JSON.stringify({ widgets }), "*");

  /** @param {string} name @param {unknown} value @param {Window} [from] */
  function publish(name, value, from) {
    values[name] = value;
    store();
    for (const peer of peers) {
      if (peer !== from) send(peer, { [name]: value });
    }
  }

  /** @param {string} name @param {(value: Untyped) => void} listener */
  function subscribe(name, listener) {
    listeners.set(name, listener);
    if (name in values) listener(values[name]);
  }

  addEventListener("message", ({ source, data }) => {
    if (!String(data).startsWith('{"widgets"')) return;
    const from = /** @type {Window} */ (source);
    const isFollower = from?.parent === window || from?.parent?.opener === window;
    if (!isFollower && from !== projector) return;
    for (const [name, value] of Object.entries(JSON.parse(data).widgets)) {
      publish(name, value, from);
      listeners.get(name)?.(value);
    }
    if (!peers.has(from)) {
      peers.add(from);
      send(from, values); // only now, or it would undo the follower's own change
    }
  });

  // The widgets in this page restart themselves. Those off the route are not here to do so.
  document.addEventListener("classrestarted", () => {
    for (const name of Object.keys(values)) {
      if (!listeners.has(name)) delete values[name];
    }
    store();
  });

  if (projector) {
    peers.add(projector);
    // A projector that was reloaded knows of no follower until it hears from it.
    send(projector, {});
    setInterval(send, 1000, projector, {});
  }

  return { isCopy, publish, subscribe };
})();
