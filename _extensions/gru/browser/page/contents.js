// A way back to a page's contents from anywhere.
if (document.getElementById("TOC")) {
  document.body.append(Object.assign(document.createElement("a"), { href: "#TOC", className: "to-contents", textContent: "Contenido" }));
}
