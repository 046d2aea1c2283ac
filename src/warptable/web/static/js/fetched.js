// Fills each `data-fetches` element from that address, when the figures are ready. One request an
// element is ever in flight, and it catches up afterwards. While a reply has `more`, it is asked again.

import { ask } from "./server.js";

const shown = new WeakMap();
const busy = new WeakSet();

export function fetchFigures() {
  for (const element of document.querySelectorAll("[data-fetches]")) fill(element);
}

async function fill(element) {
  const wanted = element.dataset.fetches;
  if (busy.has(element) || shown.get(element) === wanted || !element.isConnected) return;
  busy.add(element);
  const { reply, problem, isSilent, isFromProxy } = await ask(wanted);
  busy.delete(element);
  if (isSilent) return; // The next update tries again.
  if (problem) element.textContent = problem;
  else element.innerHTML = reply.html;
  if (isFromProxy) return;
  shown.set(element, reply?.more ? "" : wanted);
  fill(element);
}
