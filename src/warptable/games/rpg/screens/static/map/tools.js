// What is in the GM's hand. A tool may `tap` a point, and may `grab` one to begin a drag.

import { toast } from "../../../shell/js/toast.js";
import { letGo, move } from "./moving.js";
import { doorNear, drawLine, isOnTheMap, isSame, map, nearestSquare, send, side, size, squareAt } from "./page.js";

const field = (name) => document.querySelector(`#map-tools [name=${name}]`);
const picked = (name) => document.querySelector(`#map-tools [name=${name}]:checked`)?.value;
const isRectangle = () => picked("shape") === "rectangle";
const inThousandths = (points) => points.flat().map((at) => Math.round(at * 1000));
const onTheMap = (point) => point.map((at, axis) => Math.min(Math.max(at, 0), size()[axis]));
// Thin walls and doors keep to corners, and on a picture to half squares too.
const snapped = (point, parts = field("squares") ? 2 : 1) => onTheMap(point).map((at) => Math.round(at * parts) / parts);

const TOOLS = {
  move,
  party: tapping((square) => ({ do: "place-party", ...square }), { isOnce: true }),
  creature: tapping((square) => ({ do: "summon", creature: field("creature").value, hidden: field("hidden").checked, ...square })),
  label: tapping(label),
  floor: painting(() => ({ do: "paint", floor: picked("floor") })),
  wall: painting(() => ({ do: "paint", obstacle: "wall" })),
  pit: painting(() => ({ do: "paint", obstacle: "pit" })),
  prop: painting(() => ({ do: "paint", prop: picked("prop") })),
  erase: painting(() => ({ do: "paint", erase: true })),
  fog: painting(() => ({ do: "paint-fog", to: picked("fog") ?? "reveal" })),
  "thin-wall": {
    grab: ruling(snapped, (from, to) => (isRectangle() ? [from, [to[0], from[1]], to, [from[0], to[1]], from] : [from, to]), (line) => ({ do: "draw-wall", line })),
    tap: (point) => send({ do: "draw-wall", line: nearestSide(point) }),
  },
  door: { grab: ruling(snapped, (from, to) => [from, to], (line) => ({ do: "draw-door", line })), tap: tapForADoor },
  "line-up": {
    grab: ruling(onTheMap, squaredUp, (line) => ({ do: "line-up", line: laidFlat(line), squares: field("squares").value })),
    tap: () => toast("Drag across the picture’s squares, from a corner of one.", "advice"),
  },
};

export const tool = () => TOOLS[picked("tool") ?? "move"];

export function takeUp(name) {
  const radio = document.querySelector(`#map-tools [name=tool][value=${name}]`);
  if (radio) radio.checked = true;
  letGo();
  showTheTool();
}

// Each map that is dropped in fog needs the party first.
let waitedOn;
document.addEventListener("shown", () => {
  const waiting = document.querySelector("#map-tools [data-key=waiting]")?.dataset.picture;
  if (waiting !== undefined && waiting !== waitedOn) takeUp("party");
  waitedOn = waiting;
  if (map()) showTheTool();
});

document.addEventListener("change", ({ target }) => {
  if (target.closest("#map-tools")) takeUp(picked("tool"));
});

function showTheTool() {
  const name = picked("tool") ?? "move", frame = map().closest(".battle-map");
  frame.dataset.tool = name;
  frame.classList.toggle("as-players", Boolean(field("as-players")?.checked));
  for (const part of frame.querySelectorAll("[data-for]")) part.classList.toggle("in-hand", part.dataset.for.split(" ").includes(name));
}

function tapping(command, { isOnce = false } = {}) {
  return {
    async tap(point) {
      const [x, y] = squareAt(point);
      const given = isOnTheMap([x, y]) && command({ x, y });
      if (given && (await send(given)) && isOnce) takeUp("move");
    },
  };
}

function label(square) {
  const text = field("text").value.trim();
  if (!text) toast("Type the label’s words first.", "advice");
  return text && { do: "label", text, secret: field("secret").checked, ...square };
}

// The whole stroke is one command, so that one undo takes it back.
function painting(command) {
  const grab = (point) => {
    const start = nearestSquare(point), brushed = new Map([[String(start), start]]);
    let last = start;
    const moveTo = (there) => {
      const square = nearestSquare(there), steps = Math.max(...square.map((at, axis) => Math.abs(at - last[axis])));
      for (let step = 1; step <= steps; step++) {
        const between = last.map((at, axis) => Math.round(at + ((square[axis] - at) * step) / steps));
        brushed.set(String(between), between);
      }
      last = square;
      shade(isRectangle() ? [[start, last]] : [...brushed.values()].map((each) => [each, each]));
    };
    const release = async (there) => {
      moveTo(there);
      await send({ ...command(), rectangle: isRectangle(), squares: (isRectangle() ? [start, last] : [...brushed.values()]).flat() });
      shade([]);
    };
    return { moveTo, release, cancel: () => shade([]) };
  };
  return { grab, tap: (point) => isOnTheMap(squareAt(point)) && grab(point).release(point) };
}

function shade(boxes) {
  const edges = (box, axis) => [Math.min(box[0][axis], box[1][axis]), Math.max(box[0][axis], box[1][axis]) + 1].map((at) => at * side());
  const outline = ([left, right], [top, bottom]) => `M${left} ${top}H${right}V${bottom}H${left}Z`;
  document.querySelector("#stroke").setAttribute("d", boxes.map((box) => outline(edges(box, 0), edges(box, 1))).join(""));
}

function ruling(snap, shape, command) {
  return (point) => {
    const pointsTo = (there) => shape(snap(point), snap(there));
    const cancel = () => drawLine("route", []);
    const release = async (there) => {
      if (!isSame(snap(point), snap(there))) await send(command(inThousandths(pointsTo(there))));
      cancel();
    };
    return { moveTo: (there) => drawLine("route", pointsTo(there)), release, cancel };
  };
}

function squaredUp(from, to) {
  const isUpright = Math.abs(to[1] - from[1]) > Math.abs(to[0] - from[0]);
  return [from, isUpright ? [from[0], to[1]] : [to[0], from[1]]];
}

// The command measures from side to side.
function laidFlat([x, y, farX, farY]) {
  return [x, y, farX + Math.abs(farY - y), y];
}

function nearestSide(point) {
  const [x, y] = onTheMap(point), [column, row] = nearestSquare(point);
  const isUpright = Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
  return inThousandths(isUpright ? [[Math.round(x), row], [Math.round(x), row + 1]] : [[column, Math.round(y)], [column + 1, Math.round(y)]]);
}

function tapForADoor(point) {
  if (picked("door") === "draw") return send({ do: "draw-door", line: nearestSide(point) });
  const door = doorNear(point, 0.8);
  if (door) send({ do: "door", at: JSON.parse(door.dataset.door), open: false, locked: !door.matches(".locked") });
}
