// Fingers and the mouse. One drags with the tool, or else pans. Two pan and pinch, whatever the tool.

import { holdStill, letTheCameraFollow, panBy, zoomBy } from "./camera.js";
import { floor, map, pointUnder } from "./page.js";
import { tool } from "./tools.js";

const WOBBLE_PX = 7;

const pointers = new Map();
let press;

const middle = (points) => ({
  clientX: points.reduce((sum, { clientX }) => sum + clientX, 0) / points.length,
  clientY: points.reduce((sum, { clientY }) => sum + clientY, 0) / points.length,
});
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest(".map") || !floor()) return;
  map().setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  press?.drag?.cancel();
  // Another finger, or another button of the mouse, only moves the view.
  const usesTheTool = pointers.size === 1 && !event.button;
  press = { start: event, point: pointUnder(event), usesTheTool, hasMoved: !usesTheTool };
});

document.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId) || !floor()) return;
  if (!press.hasMoved) {
    if (apart(press.start, event) < WOBBLE_PX) return;
    press.hasMoved = true;
    press.drag = tool().grab?.(press.point);
  }
  const before = [...pointers.values()];
  pointers.set(event.pointerId, event);
  if (press.drag) {
    holdStill();
    return press.drag.moveTo(pointUnder(event));
  }
  const now = [...pointers.values()];
  panBy([middle(now).clientX - middle(before).clientX, middle(now).clientY - middle(before).clientY]);
  if (now.length > 1) zoomBy(apart(...now) / (apart(...before) || 1), pointUnder(middle(now)));
});

document.addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId) || !floor()) return;
  const { drag, hasMoved, point } = press;
  press = { hasMoved: true };
  if (drag) {
    drag.release(pointUnder(event));
    letTheCameraFollow();
  } else if (!hasMoved) {
    tool().tap(point);
  }
});

document.addEventListener("pointercancel", (event) => {
  if (!pointers.delete(event.pointerId)) return;
  press.drag?.cancel();
  press = { hasMoved: true };
});

document.addEventListener("wheel", (event) => {
  if (!event.target.closest?.(".map") || !floor()) return;
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), pointUnder(event)); // A trackpad's pinch holds Ctrl.
}, { passive: false });

document.addEventListener("contextmenu", (event) => event.target.closest(".map") && event.preventDefault());
