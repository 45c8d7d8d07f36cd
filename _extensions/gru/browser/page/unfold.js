// A link to a section that is folded whole unfolds it. An answer stays folded.
(() => {
  function unfold() {
    const section = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    section?.querySelector(":scope > details.further")?.setAttribute("open", "");
  }
  addEventListener("hashchange", unfold);
  unfold();
})();
