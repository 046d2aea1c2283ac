// The map as the page has it. A point is [x, y] in squares, and need not be whole.

import { post } from "../../../shell/js/forms.js";

const KNOB = 0.25; // How much further a door can be tapped from at its middle than along its leaf.

export const map = () => document.querySelector(".map");
export const floor = () => document.querySelector("#floor");
export const side = () => Number(floor().dataset.side);
export const size = () => ["width", "height"].map((name) => floor().getAttribute(name) / side());
export const tokens = (which = "") => [...map().querySelectorAll(`.token${which}`)];
export const placeOf = (token) => token.dataset.at.split(" ").map((at) => at / side());
export const squareAt = (point) => point.map(Math.floor);
export const middleOf = (square) => square.map((at) => at + 0.5);
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
export const isSame = (one, other) => String(one) === String(other);
export const isOnTheMap = (square) => square.every((at, axis) => at >= 0 && at < size()[axis]);
export const nearestSquare = (point) => squareAt(point).map((at, axis) => Math.min(Math.max(at, 0), size()[axis] - 1));

export function pointUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse());
  return [x / side(), y / side()];
}

// Where a hidden figure shares a square, the one in view comes first.
export function tokenAt(point) {
  const here = tokens().filter((token) => isSame(squareAt(placeOf(token)), squareAt(point)) && token.getClientRects().length);
  return here.find((token) => !token.matches(".gms-only")) ?? here[0];
}

export function doorNear(point, reach) {
  const away = (door) => {
    const [x1, y1, x2, y2] = JSON.parse(door.dataset.line).map((at) => at / 1000);
    const along = (share) => [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
    const nearest = ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / distance([x1, y1], [x2, y2]) ** 2 || 0;
    return Math.min(distance(point, along(0.5)), distance(point, along(Math.min(Math.max(nearest, 0), 1))) + KNOB);
  };
  return [...map().querySelectorAll(".doorway")].filter((door) => away(door) <= reach).sort((a, b) => away(a) - away(b))[0];
}

export function nameOf([x, y]) {
  const columns = map().querySelectorAll(".bearings text");
  return `${columns[x].textContent}${y + 1}`;
}

export function drawLine(id, points) {
  const path = points.map((point) => point.map((at) => at * side())).join("L");
  document.getElementById(id).setAttribute("d", path && `M${path}`);
}

export function markSquare(square) {
  const [x, y] = square ?? [0, 0], length = square ? side() : 0;
  const box = { x: x * length, y: y * length, width: length, height: length };
  for (const [name, value] of Object.entries(box)) document.querySelector("#cursor").setAttribute(name, value);
}

export function say(words, { offersToGo = false } = {}) {
  document.querySelector(".plan p").textContent = words;
  document.querySelector(".plan").classList.toggle("said", Boolean(words));
  document.querySelector(".plan button").hidden = !offersToGo;
}

export function send(answer, seq = document.querySelector("#screen").dataset.seq) {
  const form = document.querySelector("#on-the-map");
  form.elements.seq.value = seq;
  form.elements.answer.value = JSON.stringify(answer);
  return post(form, form.getAttribute("action"));
}
