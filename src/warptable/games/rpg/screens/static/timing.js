// The Timed Hit with no GM: where the bar's marker is at the moment of the tap becomes the answer.

import { burst } from "./impacts.js";

const SHOUTS = { perfect: ["Perfect!", "good"], good: ["Good!", "good"], miss: ["Missed it", "miss"] };

function stopTheMarker(button) {
  const bar = button.form.querySelector(".timing-bar"), marker = bar.querySelector("i").getBoundingClientRect();
  const at = marker.left + marker.width / 2;
  const covers = (zone) => zone.getBoundingClientRect().left <= at && at <= zone.getBoundingClientRect().right;
  const timing = [...bar.querySelectorAll("[data-timing]")].filter(covers).pop()?.dataset.timing ?? "miss";
  button.value = JSON.stringify(timing);
  burst(...SHOUTS[timing], { x: at, y: marker.top });
}

// A finger counts as it lands, since a click comes only when it lifts.
document.addEventListener("pointerdown", ({ target }) => {
  const button = target.closest("[data-times]");
  if (button) stopTheMarker(button);
});

document.addEventListener("click", ({ target, detail }) => {
  if (!detail && target.matches("[data-times]")) stopTheMarker(target);
}, { capture: true });

document.documentElement.classList.add("can-time");
