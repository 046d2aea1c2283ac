// Reveals each `data-appears-after` element once it has been on the page for that many seconds.

const waiting = new WeakSet();

export function revealLater() {
  for (const element of document.querySelectorAll("[data-appears-after]")) {
    if (waiting.has(element)) continue;
    waiting.add(element);
    setTimeout(() => (element.hidden = false), element.dataset.appearsAfter * 1000);
  }
}
