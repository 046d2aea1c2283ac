// A browser never asks twice for a picture, so a moment without Wi-Fi would leave a hole in the map for good.

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30000;

const waits = new Map();

document.addEventListener("error", ({ target }) => {
  if (!(target instanceof SVGImageElement)) return;
  const address = target.getAttribute("href"), wait = waits.get(address) ?? FIRST_WAIT_MS;
  waits.set(address, Math.min(wait * 2, LONGEST_WAIT_MS));
  setTimeout(() => target.getAttribute("href") === address && target.replaceWith(target.cloneNode()), wait);
}, { capture: true });
