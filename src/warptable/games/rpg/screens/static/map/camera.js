// What part of the map is in view. It follows the action, except just after someone has moved it.

import { mayMove } from "../../../shell/js/motion.js";
import { distance, floor, map, placeOf, side, size, tokens } from "./page.js";

// A square's size on the screen, in rem, when the camera chooses.
const SMALLEST = { tv: 4.4, phone: 2.8, host: 2.8 };
const LARGEST = { tv: 6, phone: 3.3, host: 4.5 };
const FOR_A_RIVAL = 0.7; // It goes this far below the smallest, if that brings the nearest rival into view.
const CLOSEST_REM = 12;
const EDGE = 0.6; // Squares of margin round the map, for its letters and numbers.
const ROOM = 1.6; // Round a token.
const HANDS_OFF_MS = 12000;
const GLIDE_MS = 450;

const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
const role = () => Object.keys(SMALLEST).find((name) => map().closest(`.play.${name}`));
const frame = () => (({ width, height }) => [width, height])(map().getBoundingClientRect());

// Its middle is a point on the map, and its scale is pixels to a square.
// A view of the whole map stays whole when the window's width changes.
let view, shownMap, movers = [], movedAt = -Infinity, glide, watched;

const resizes = new ResizeObserver(() => follow({ isSudden: true }));

document.addEventListener("cue", ({ detail: { cue } }) => movers.push(cue.piece, cue.on));
document.addEventListener("shown", () => {
  follow();
  movers = [];
});
document.addEventListener("click", ({ target }) => {
  const zoom = target.closest("[data-zoom]")?.dataset.zoom;
  if (zoom === "all") takeOver(role() === "host" ? whole() : explored());
  else if (zoom) zoomBy(Number(zoom));
});

export function panBy(pixels) {
  takeOver({ scale: view.scale, middle: view.middle.map((at, axis) => at - pixels[axis] / view.scale) });
}

// The point `about` stays where it is on the screen.
export function zoomBy(factor, about = view.middle) {
  const scale = Math.min(Math.max(view.scale * factor, whole().scale * 0.8), Math.max(CLOSEST_REM * rem(), whole().scale));
  takeOver({ scale, middle: about.map((at, axis) => at + ((view.middle[axis] - at) * view.scale) / scale) });
}

export function bringIntoView(point) {
  if (!isInView(point)) takeOver({ scale: view.scale, middle: point });
}

export function holdStill() {
  takeOver(view);
}

export function letTheCameraFollow() {
  movedAt = -Infinity;
}

function takeOver(wanted) {
  movedAt = performance.now();
  cancelAnimationFrame(glide);
  show({ ...wanted, middle: wanted.middle.map((at, axis) => Math.min(Math.max(at, 0), size()[axis])) });
}

function follow({ isSudden = false } = {}) {
  if (map() && watched !== map()) resizes.observe((watched = map()).parentNode);
  if (!floor() || !frame()[0]) return;
  const isNew = shownMap !== floor().dataset.name;
  shownMap = floor().dataset.name;
  const cast = inOrderOfInterest();
  if (isNew) return show(role() === "host" ? whole() : framing(cast));
  const isHeld = performance.now() - movedAt < HANDS_OFF_MS && !isOwnTurnOutOfView();
  const isContent = role() === "host" && !(tokens(".turn").length && (!isInView(placeOf(cast[0])) || view.scale < rem() * 1.8));
  const isOutgrown = view.wholeAtWidth && view.wholeAtWidth !== frame()[0];
  if (isHeld || isContent) show(isOutgrown ? whole() : view);
  else if (isSudden || !mayMove()) show(framing(cast));
  else glideTo(framing(cast));
}

function isOwnTurnOutOfView() {
  return role() === "phone" && tokens(".mine.turn").some((token) => !isInView(placeOf(token)));
}

function inOrderOfInterest() {
  const standing = tokens(":not(.down):not(.gms-only)");
  const moved = tokens().filter(({ dataset }) => movers.includes(dataset.piece));
  const own = role() === "phone" ? tokens(".mine.hero") : [];
  const first = role() === "phone" && !tokens(".turn").length ? own : [];
  const leading = [...tokens(".turn.mine"), ...first, ...moved, ...tokens(".turn"), ...own];
  const [focus] = [...leading, ...standing];
  // Then its rivals and its friends, the nearest first.
  const away = (token) => distance(placeOf(token), placeOf(focus)) + 1000 * !areRivals(token, focus);
  return [...leading, ...standing.sort((one, other) => away(one) - away(other))];
}

function areRivals(one, other) {
  return one.matches(".enemy") !== other.matches(".enemy");
}

function whole() {
  const scale = Math.min(...frame().map((pixels, axis) => pixels / (size()[axis] + EDGE * 1.5)));
  return { scale, middle: size().map((length) => length / 2 - EDGE / 4), wholeAtWidth: frame()[0] };
}

// The rest of a map in fog is blank.
function explored() {
  const corners = map().querySelector("[data-explored]")?.dataset.explored;
  if (!corners) return whole();
  const [left, top, right, bottom] = JSON.parse(corners);
  const fits = [right - left, bottom - top].map((length, axis) => frame()[axis] / (length + 2 * EDGE));
  return { scale: Math.min(...fits, LARGEST[role()] * rem()), middle: [(left + right) / 2, (top + bottom) / 2] };
}

// As many of these tokens as fit, the first for certain, as large as suits this screen.
function framing(cast) {
  const spots = cast.map(placeOf), usual = SMALLEST[role()] * rem();
  if (!spots.length || whole().scale >= usual * 0.85) return whole();
  const span = (group, axis) => [Math.min, Math.max].map((end) => end(...group.map((spot) => spot[axis])));
  const scaleFor = (group) => Math.min(...frame().map((pixels, axis) => pixels / (span(group, axis).reduce((low, high) => high - low) + 2 * ROOM)));
  const rival = cast.find((token) => areRivals(token, cast[0]));
  const forBoth = rival ? scaleFor([spots[0], placeOf(rival)]) : usual;
  const smallest = forBoth >= usual * FOR_A_RIVAL ? Math.min(forBoth, usual) : usual;
  const framed = spots.reduce((group, spot) => (!group.length || scaleFor([...group, spot]) >= smallest ? [...group, spot] : group), []);
  // With nobody to fight, there is more to gain from seeing the room than the faces.
  const scale = tokens(".turn").length ? Math.min(Math.max(scaleFor(framed), smallest), LARGEST[role()] * rem()) : smallest;
  const middle = frame().map((pixels, axis) => {
    const half = pixels / scale / 2 - EDGE, length = size()[axis];
    return length < 2 * half ? length / 2 : Math.min(Math.max(span(framed, axis).reduce((low, high) => (low + high) / 2), half), length - half);
  });
  return { scale, middle };
}

function isInView(point) {
  return point.every((at, axis) => Math.abs(at - view.middle[axis]) < frame()[axis] / view.scale / 2 - 0.4);
}

function glideTo(goal) {
  const from = view, began = performance.now();
  cancelAnimationFrame(glide);
  const step = () => {
    const done = Math.min((performance.now() - began) / GLIDE_MS, 1), eased = done * (2 - done);
    const mix = (one, other) => one + (other - one) * eased;
    if (!floor()) return;
    show({ scale: mix(from.scale, goal.scale), middle: from.middle.map((at, axis) => mix(at, goal.middle[axis])) });
    if (done < 1) glide = requestAnimationFrame(step);
  };
  step();
}

function show(wanted) {
  view = wanted;
  const lengths = frame().map((pixels) => pixels / view.scale);
  const corner = view.middle.map((at, axis) => at - lengths[axis] / 2);
  map().setAttribute("viewBox", [...corner, ...lengths].map((each) => each * side()).join(" "));
}
