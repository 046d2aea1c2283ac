// The map editor. The server keeps the map and draws it, so this only sends each change in turn.

import { post } from "../../shell/js/forms.js";
import { morph } from "../../shell/js/morph.js";

const DRAG_PIXELS = 5;
const NUDGES = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };

const form = document.querySelector(".map-editor");
const positionOf = (handle) => handle.dataset.at.split(" ").map(Number);
let queue = Promise.resolve();
let drag, wasDragged, picking;

// Each waits for the one before, whose reply has the version that the next must name.
function send(does) {
  queue = queue.then(async () => {
    const value = typeof does === "function" ? does() : does;
    form.setAttribute("aria-busy", "true");
    const reply = await post(form, form.getAttribute("action"), value && { name: "do", value });
    form.removeAttribute("aria-busy");
    if (!reply) return form.querySelector(".problem:not(:empty)")?.scrollIntoView({ block: "nearest" });
    const typing = !value && form.querySelector("input:not([type=checkbox]):focus");
    const typed = typing && typing.value !== typing.defaultValue && [typing.value, typing.selectionStart];
    morph(form, reply.html);
    form.reset(); // A morph would keep the last level's name in the field.
    if (typed) keepTyping(typing, ...typed);
    if (["add", "side-path"].includes(value)) form.elements.name.select();
    keepInView();
    history.replaceState(null, "", `?level=${form.elements.level.value}`);
  });
}

// Where the board is larger than its frame, it pans to the selected tile.
function keepInView() {
  const scroller = form.querySelector(".scroller");
  form.style.setProperty("--width", form.querySelector(".overworld").getAttribute("width"));
  const frame = scroller.getBoundingClientRect(), tile = form.querySelector(".handle[aria-current]").getBoundingClientRect();
  if (tile.left > frame.left && tile.right < frame.right && tile.top > frame.top && tile.bottom < frame.bottom) return;
  scroller.scrollBy(tile.x - frame.x - (frame.width - tile.width) / 2, tile.y - frame.y - (frame.height - tile.height) / 2);
}

function keepTyping(field, text, caret) {
  field.value = text;
  if (caret !== null) field.setSelectionRange(caret, caret);
}

function pick(exit) {
  picking = exit;
  form.classList.toggle("is-picking", Boolean(exit));
  form.querySelector(".picking").textContent = exit ? `Select the tile that the ${exit} exit leads to.` : "";
}

function choose(level) {
  if (!picking) return send(`select ${level}`);
  const menu = form.elements[picking];
  pick(null);
  if (!menu.querySelector(`[value="${level}"]`)) return;
  menu.value = level;
  send();
}

function onTheBoard({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(form.querySelector(".handles").getScreenCTM().inverse());
  return [x, y];
}

function draw(handle, at) {
  const tile = form.querySelector(`[data-tile="${CSS.escape(handle.dataset.id)}"]`);
  for (const part of [tile, handle.firstElementChild]) part.setAttribute("transform", `translate(${at.join(" ")})`);
}

form.classList.add("has-script");
keepInView();

form.querySelector(".zoom").addEventListener("click", ({ target }) => {
  target.setAttribute("aria-pressed", form.classList.toggle("is-zoomed"));
  keepInView();
});

form.addEventListener("change", () => send());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation();
  send(event.submitter?.value);
});

form.addEventListener("click", (event) => {
  const { level, picks } = event.target.closest("[data-level], [data-picks]")?.dataset ?? {};
  const link = event.target.closest("a.button");
  if (picks) return pick(picks === picking ? null : picks);
  if (!level && !link) return;
  event.preventDefault();
  if (link) queue.then(() => location.assign(link.href)); // What was just typed is saved first.
  else if (!wasDragged || !event.detail) choose(level);
});

form.addEventListener("keydown", (event) => {
  const handle = event.target.closest(".handle"), nudge = NUDGES[event.key];
  if (event.key === "Escape") pick(null);
  if (!handle || !nudge) return;
  event.preventDefault();
  send(() => `move ${handle.dataset.level} ${positionOf(handle).map((at, axis) => at + nudge[axis]).join(" ")}`);
});

form.addEventListener("dragstart", (event) => event.target.closest?.(".handle") && event.preventDefault());

// A finger pans the board, unless it is on the tile that is already selected.
form.addEventListener("pointerdown", (event) => {
  const handle = event.target.closest(event.pointerType === "touch" ? ".handle[aria-current]" : ".handle");
  wasDragged = false;
  drag = handle && !picking && !event.button && { handle, pressed: event, from: onTheBoard(event) };
});

form.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });

addEventListener("pointermove", (event) => {
  if (!drag) return;
  const { handle, pressed, from } = drag;
  wasDragged = wasDragged || Math.hypot(event.x - pressed.x, event.y - pressed.y) > DRAG_PIXELS;
  if (!wasDragged) return;
  drag.to = onTheBoard(event).map((now, axis) => Math.round(positionOf(handle)[axis] + now - from[axis]));
  draw(handle, drag.to);
});

addEventListener("pointerup", () => {
  if (drag?.to) send(`move ${drag.handle.dataset.level} ${drag.to.join(" ")}`);
  drag = null;
});

addEventListener("pointercancel", () => {
  if (drag) draw(drag.handle, positionOf(drag.handle));
  drag = null;
});
