// What part of the board is in view. A wide screen zooms in until the board's names can be read from
// a sofa, and a phone pans. Both keep to the pawns, and mark at the edge any that do not fit.

import { mayMove } from "./motion.js";

const NAME_REM = 1.32; // 28 px on a 1080p TV.
const ROOM_REM = 4.5; // Around a pawn, for the name of its space.
const TOUR_MS = 8000;
const HANDS_OFF_MS = 12000;

const board = () => document.querySelector(".board");
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
const pawns = (which = "") => [...board().querySelectorAll(`.pawn${which}`)];

let movers = [], pannedAt = -Infinity, wantsItWhole = false, tourStop = 0;

export function startCamera() {
  for (const gesture of ["pointerdown", "wheel", "keydown"]) {
    const notice = ({ target }) => target.closest?.(".board") && (pannedAt = performance.now());
    document.addEventListener(gesture, notice, { passive: true });
  }
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#zoom")) wantsItWhole = !wantsItWhole;
    if (target.closest("#zoom, #pane")) takeBackTheCamera();
  });
  document.addEventListener("scroll", ({ target }) => target === board() && markThoseBeyond(), { capture: true });
  addEventListener("resize", () => aim("auto"));
  setInterval(tour, TOUR_MS);
  aim("auto");
}

// Stays on these pieces while they move. With none, it goes back to whoever is to play.
export function lookAt(pieces) {
  movers = pieces.filter((piece) => piece?.matches(".pawn"));
  aim();
}

export function aim(behavior = mayMove() ? "smooth" : "auto") {
  if (!board()?.offsetParent) return document.querySelector("#beyond")?.replaceChildren();
  if (zoom()) behavior = "auto";
  const frame = board().getBoundingClientRect();
  const spots = inOrderOfInterest().map(spotOf);
  if (spots.length && performance.now() - pannedAt > HANDS_OFF_MS) {
    const [left, top] = middleOfThoseThatFit(spots, frame);
    board().scrollBy({ left: left - frame.x - frame.width / 2, top: top - frame.y - frame.height / 2, behavior });
  }
  markThoseBeyond();
}

function takeBackTheCamera() {
  pannedAt = -Infinity;
  aim("auto");
}

// In a game where all play at once, the camera visits in turn those who are out of view.
function tour() {
  if (!board()?.matches(".zoomed") || pawns(".active").length) return;
  const all = pawns(":not(.out)");
  const next = all.findIndex((_, ahead) => isBeyond(spotOf(all[(tourStop + ahead) % all.length])));
  if (next < 0) return;
  tourStop = (tourStop + next) % all.length;
  aim();
}

// A board opts in with `data-name-size`: the size of its smallest names. Says whether the size changed.
function zoom() {
  const sheet = board().firstElementChild;
  const { dataset, viewBox } = sheet.firstElementChild;
  const scale = (NAME_REM * rem()) / dataset.nameSize;
  const [width, height] = [viewBox.baseVal.width * scale, viewBox.baseVal.height * scale];
  const canZoom = matchMedia("(min-width: 56rem)").matches && (width > board().offsetWidth || height > board().offsetHeight);
  const isZoomed = canZoom && !wantsItWhole;
  const button = document.querySelector("#zoom");
  button.hidden = !canZoom;
  button.setAttribute("aria-pressed", wantsItWhole);
  board().classList.toggle("zoomed", isZoomed);
  const before = sheet.style.width;
  sheet.style.width = isZoomed ? `${Math.ceil(width)}px` : "";
  sheet.style.height = isZoomed ? `${Math.ceil(height)}px` : "";
  return sheet.style.width !== before;
}

function inOrderOfInterest() {
  const playing = pawns(":not(.out)");
  const own = pawns(`#pawn-${board().closest(".play").dataset.seat}`);
  return [...movers.filter((pawn) => pawn.isConnected), ...pawns(".active"), ...own, ...playing.slice(tourStop), ...playing];
}

// Where a pawn comes to rest, on the screen.
function spotOf(pawn) {
  const { x, y } = new DOMPoint(...pawn.dataset.at.split(" ")).matrixTransform(pawn.parentNode.getScreenCTM());
  return [x, y];
}

function middleOfThoseThatFit(spots, { width, height }) {
  const room = 2 * ROOM_REM * rem();
  const span = (group, axis) => [Math.min, Math.max].map((end) => end(...group.map((spot) => spot[axis])));
  const fits = (group) => [width, height].every((size, axis) => span(group, axis).reduce((low, high) => high - low) <= size - room);
  const framed = spots.reduce((group, spot) => (!group.length || fits([...group, spot]) ? [...group, spot] : group), []);
  return [0, 1].map((axis) => span(framed, axis).reduce((low, high) => (low + high) / 2));
}

function isBeyond([x, y]) {
  const { left, right, top, bottom } = board().getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

function markThoseBeyond() {
  const layer = document.querySelector("#beyond");
  const origin = layer.getBoundingClientRect(), frame = board().getBoundingClientRect();
  const size = 2.1 * rem(), taken = [];
  const within = (at, low, high) => Math.min(Math.max(at, low + size * 0.7), high - size * 0.7);
  const marks = pawns(":not(.out)").filter((pawn) => isBeyond(spotOf(pawn))).map((pawn) => {
    const spot = spotOf(pawn);
    const at = [within(spot[0], frame.left, frame.right), within(spot[1], frame.top, frame.bottom)];
    // Marks that would cover each other line up along their edge, towards its middle.
    const axis = at[0] === spot[0] ? 0 : 1;
    const step = at[axis] < [frame.x + frame.width / 2, frame.y + frame.height / 2][axis] ? size : -size;
    while (taken.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < size - 1)) at[axis] += step;
    taken.push(at);
    return markFor(pawn, at[0] - origin.x, at[1] - origin.y);
  });
  layer.replaceChildren(...marks);
}

function markFor(pawn, x, y) {
  const mark = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  mark.setAttribute("class", "badge");
  mark.setAttribute("viewBox", "-27 -27 54 54");
  mark.append(pawn.querySelector(".mark").cloneNode(true));
  Object.assign(mark.style, { left: `${x}px`, top: `${y}px` });
  return mark;
}
