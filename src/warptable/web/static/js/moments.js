// Shows a card or a ribbon over the board for as long as it takes to read. It takes no taps.

import { animate, revealInOrder } from "./motion.js";

const BEAT_MS = 350;

const timers = new Map(); // For each moment that is showing or waiting to.

// Gives the time at which it ends.
export function showMoment({ html, milliseconds }, delay) {
  const layer = document.querySelector("#moments");
  if (!layer) return delay;
  layer.insertAdjacentHTML("beforeend", html);
  const moment = layer.lastElementChild;
  moment.hidden = true;
  const begin = () => {
    for (const other of timers.keys()) if (!other.hidden) end(other);
    moment.hidden = false;
    animate(moment, { opacity: [0, 1] }, { duration: 200 });
    revealInOrder(moment, 0, BEAT_MS);
    timers.set(moment, setTimeout(() => end(moment), milliseconds));
  };
  timers.set(moment, setTimeout(begin, delay));
  return delay + milliseconds;
}

// A card gives way to the next answer. A ribbon hides nothing, so it may stay.
export function endMoments({ keepsRibbons }) {
  for (const moment of timers.keys()) if (!(keepsRibbons && moment.matches(".is-ribbon"))) end(moment);
}

function end(moment) {
  clearTimeout(timers.get(moment));
  timers.delete(moment);
  moment.remove();
}
