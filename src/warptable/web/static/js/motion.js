// Animations that can be skipped, and that never run for someone who has asked for less motion.

import { play } from "./sounds.js";

const running = [];

export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export function animate(element, frames, timing) {
  if (mayMove()) running.push(element.animate(frames, timing));
}

export function finishAnimations() {
  for (const animation of running.splice(0)) animation.finish();
}

// Pops up the `data-reveal` parts, a beat apart, by their numbers. Gives the time of the last.
export function revealInOrder(root, start, beat) {
  const parts = [...root.querySelectorAll("[data-reveal]")];
  const turns = [...new Set(parts.map((part) => Number(part.dataset.reveal)))].sort((a, b) => a - b);
  const pop = { opacity: [0, 1], transform: ["translateY(1.5rem) scale(.8)", "none"] };
  for (const part of parts) {
    const delay = start + beat * turns.indexOf(Number(part.dataset.reveal));
    animate(part, pop, { delay, duration: 320, easing: "cubic-bezier(.3, 1.5, .6, 1)", fill: "backwards" });
  }
  if (mayMove()) turns.forEach((_, turn) => play("hop", start + beat * turn));
  return start + beat * Math.max(turns.length - 1, 0);
}
