/** What a page stored for itself. Only a reload gets it back, so a rehearsal leaves no trace.
 * @param {string} key @returns {Record<string, Untyped>} */
// biome-ignore lint/correctness/noUnusedVariables: the pages' other scripts call it
function keptAcrossReload(key) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "reload") return JSON.parse(sessionStorage.getItem(key) ?? "{}");
  sessionStorage.removeItem(key);
  return {};
}
