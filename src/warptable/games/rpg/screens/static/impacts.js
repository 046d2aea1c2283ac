// Shows a hit, a miss or a knock-out over its figure, at one size however far the map is zoomed.

import { animate, mayMove } from "../../shell/js/motion.js";

const SHOWN_MS = 1700;

const waiting = new Set();

document.addEventListener("cue", ({ detail: { cue, delay } }) => {
  if (cue.cue !== "impact") return;
  waiting.add(setTimeout(() => show(cue), delay));
});

document.addEventListener("cues-stopped", () => {
  for (const timer of waiting) clearTimeout(timer);
  waiting.clear();
});

function figureCalled(name) {
  const named = ({ dataset }) => (dataset.piece ?? dataset.figure) === name;
  return [...document.querySelectorAll(".token, [data-figure]")].find(named)?.querySelector(".body");
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width };
}

export function burst(text, kind, { x, y }) {
  const words = Object.assign(document.createElement("b"), { className: `impact ${kind}`, textContent: text });
  words.setAttribute("aria-hidden", "true");
  Object.assign(words.style, { left: `${x}px`, top: `${y}px` });
  document.body.append(words);
  setTimeout(() => words.remove(), SHOWN_MS);
  return words;
}

function show({ on, by, text, kind }) {
  const target = figureCalled(on), attacker = figureCalled(by);
  const at = target && middleOf(target);
  if (!at?.width) return;
  for (const earlier of document.querySelectorAll(".impact")) if (earlier.dataset.on === on) earlier.remove();
  burst(text, kind, { x: at.x, y: at.y - at.width / 3 }).dataset.on = on;
  if (!mayMove()) return;

  const from = attacker && middleOf(attacker);
  if (from) nudge(attacker, Math.atan2(at.y - from.y, at.x - from.x), [0, 26, 0]);
  if (kind === "hit" || kind === "out") nudge(target, 0, [0, -9, 9, -6, 6, 0]);
  if (kind === "miss" && from) nudge(target, Math.PI / 2, [0, -18, 0]);
}

function nudge(element, angle, distances) {
  const transform = distances.map((far) => `translate(${far * Math.cos(angle)}px, ${far * Math.sin(angle)}px)`);
  animate(element, { transform }, { duration: 380 });
}
