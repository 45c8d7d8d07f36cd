// From file://, a browser ignores `download`, unless the link holds the file itself. The first link
// to a file has it.
if (location.protocol === "file:") {
  const files = new Map([...document.querySelectorAll("a[data-content]")].map((link) => [link.pathname, link.dataset.content]));
  for (const link of [...document.links].filter(({ pathname }) => files.has(pathname))) {
    link.download = link.pathname.split("/").at(-1);
    link.href = `data:application/octet-stream;base64,${files.get(link.pathname)}`;
  }
}
