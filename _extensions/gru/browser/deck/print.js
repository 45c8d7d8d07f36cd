// Reveal's styles for paper undo a slide's layout. This class turns them off; print.css takes over.
if (!Reveal.isPrintView()) {
  addEventListener("beforeprint", () => document.documentElement.classList.add("print-pdf"));
  addEventListener("afterprint", () => document.documentElement.classList.remove("print-pdf"));
}
