// Keeps the page's regions as the server has them.

import { morph } from "./morph.js";

// While a screen looks back, the present's forms wait here with whatever was entered in them.
const setAside = new Map();
const latest = new Map();

export function updateRegions(screen, changed, isLookingBack) {
  for (const [name, change] of Object.entries(changed)) {
    latest.set(name, Array.isArray(change) ? patched(latest.get(name), change) : change);
  }
  const names = new Set([...Object.keys(changed), ...(isLookingBack ? [] : setAside.keys())]);
  for (const name of names) {
    const region = screen.querySelector(`[data-region="${name}"]`);
    const hadFocus = region.contains(document.activeElement);
    if (isLookingBack) putAside(name, region);
    else bringBack(name, region);
    morph(region, latest.get(name));
    // A finished prompt takes its buttons with it. The next Tab should find the new ones.
    if (hadFocus && !region.contains(document.activeElement)) region.focus({ preventScroll: true });
  }
}

export function replaceRegions(screen, html) {
  setAside.clear();
  screen.innerHTML = html;
}

// A log comes as its new lines, around a count of the old lines that stay.
function patched(old, [first, kept, last]) {
  return [...first, ...old.split("\n").slice(0, kept), ...last].join("\n");
}

function putAside(name, region) {
  if (setAside.has(name) || !region.querySelector("form")) return;
  const present = [...region.childNodes];
  setAside.set(name, present);
  region.replaceChildren(...present.map((node) => node.cloneNode(true)));
}

function bringBack(name, region) {
  if (setAside.has(name)) region.replaceChildren(...setAside.get(name));
  setAside.delete(name);
}
