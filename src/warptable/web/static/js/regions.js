// Keeps the page's regions as the server has them.

import { morph } from "./morph.js";

// While a screen looks back, the present's forms wait here with whatever was entered in them.
const setAside = new Map();
const latest = new Map();

export function updateRegions(screen, changed, isLookingBack) {
  for (const [name, html] of Object.entries(changed)) latest.set(name, html);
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
