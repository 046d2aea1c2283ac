// Fills each `data-fetches` element from that address, when the figures are ready. One request an
// element is ever in flight, and it catches up afterwards.

const shown = new WeakMap();
const busy = new WeakSet();

export function fetchFigures() {
  for (const element of document.querySelectorAll("[data-fetches]")) fill(element);
}

async function fill(element) {
  const url = element.dataset.fetches;
  if (busy.has(element) || shown.get(element) === url || !element.isConnected) return;
  busy.add(element);
  try {
    const response = await fetch(url, { headers: { Accept: "application/json" } });
    const { html, detail } = await response.json();
    if (response.ok) element.innerHTML = html;
    else element.textContent = detail;
    shown.set(element, url);
  } catch {
    return; // The next update tries again.
  } finally {
    busy.delete(element);
  }
  fill(element);
}
