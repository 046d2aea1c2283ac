// The map by keyboard: a cursor stands in for the finger.

import { bringIntoView, zoomBy } from "./camera.js";
import { useDoor } from "./moving.js";
import { doorNear, floor, markSquare, middleOf, nameOf, nearestSquare, placeOf, say, size, tokenAt, tokens } from "./page.js";
import { takeUp, tool } from "./tools.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 0.7 };
const DOOR_REACH = 1.2;

let cursor, drag;

const middleOfTheCursor = () => middleOf(cursor);

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".map") || !floor() || event.ctrlKey || event.metaKey || event.altKey) return;
  const act = actionFor(event.key);
  if (!act) return;
  event.preventDefault();
  event.stopPropagation(); // The page has its own uses for these keys.
  const own = tokens(".mine.turn")[0] ?? tokens(".mine.hero")[0];
  cursor = nearestSquare(cursor ?? (own ? placeOf(own) : size().map((length) => length / 2)));
  act();
}, { capture: true });

document.addEventListener("focusout", ({ target }) => target.matches?.(".map") && (cursor = undefined));

function actionFor(key) {
  if (key in ARROWS) return () => step(ARROWS[key]);
  if (key in ZOOMS) return () => zoomBy(ZOOMS[key]);
  return { Enter: press, Escape: escape, d: door, D: door }[key];
}

function step(by) {
  cursor = nearestSquare(cursor.map((at, axis) => at + by[axis]));
  const point = middleOfTheCursor();
  bringIntoView(point);
  if (drag) drag.moveTo(point);
  else tool().hover?.(cursor);
  markSquare(cursor);
  say([nameOf(cursor), tokenAt(point)?.dataset.piece, doorNear(point, DOOR_REACH)?.querySelector("title").textContent].filter(Boolean).join(". "));
}

// A tool that draws begins on one Enter, and ends on the next.
function press() {
  const point = middleOfTheCursor(), begun = drag;
  drag = begun || tool().hover ? undefined : tool().grab?.(point);
  if (drag) say("Move to the other end, and press Enter again.");
  else if (begun) begun.release(point);
  else tool().tap(point);
}

function escape() {
  drag?.cancel();
  drag = cursor = undefined;
  takeUp("move");
}

function door() {
  const near = doorNear(middleOfTheCursor(), DOOR_REACH);
  if (near) useDoor(near);
  else say("There is no door beside that square.");
}
