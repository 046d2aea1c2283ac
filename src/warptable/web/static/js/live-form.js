// A form that the server redraws after each change, so that it offers only what is allowed.

import { post, showProblem } from "./forms.js";
import { morph } from "./morph.js";
import { ask } from "./server.js";

const TYPED = "input:not([type=file]):not([type=hidden])";

const form = document.querySelector("[data-live]");
let latest = 0;
let partsShown, isFetchingParts;

// The form's text. A file that has been loaded is in there too, as the value of a choice.
const entries = () => String(new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string")));

async function redraw(button) {
  const number = ++latest;
  form.setAttribute("aria-busy", "true");
  const reply = await post(form, form.dataset.live, button);
  if (number !== latest) return;
  form.removeAttribute("aria-busy");
  for (const input of form.querySelectorAll("[type=file]")) input.value = ""; // The form now holds what it had.
  // Tapping Start also leaves a field, and Start's refusal may arrive before that field's redraw.
  const refusal = form.querySelector(".problem")?.textContent;
  if (reply) show(reply.html, button);
  if (reply && refusal) showProblem(form, refusal);
  form.dispatchEvent(new CustomEvent("redrawn", { detail: button }));
}

function show(html, button) {
  morph(form, html);
  if (button?.name) form.reset(); // A button may replace what was typed, which a morph would keep.
  for (const radio of form.querySelectorAll("[type=radio]")) radio.checked = radio.defaultChecked;
  remember();
  fetchParts();
}

// Fills each `data-part` from the lab. One request is ever in flight, and it catches up afterwards.
async function fetchParts() {
  const wanted = entries();
  if (!form.dataset.parts || isFetchingParts || wanted === partsShown) return;
  isFetchingParts = true;
  form.classList.add("stale");
  const { reply, problem } = await ask(form.dataset.parts, { method: "POST", body: new URLSearchParams(wanted) });
  isFetchingParts = false;
  form.classList.remove("stale");
  for (const part of form.querySelectorAll("[data-part]")) {
    if (reply) part.innerHTML = reply[part.dataset.part] ?? "";
    else if (part.dataset.part === "estimate") part.textContent = problem;
  }
  partsShown = reply && wanted;
  if (reply) fetchParts();
}

// A browser that comes back restores only the fields that the fresh page has, and no file.
function remember() {
  if ("remembered" in form.dataset) history.replaceState({ entries: entries() }, "");
}

async function restore(saved) {
  form.setAttribute("aria-busy", "true");
  const { reply } = await ask(form.dataset.live, { method: "POST", body: new URLSearchParams(saved) });
  form.removeAttribute("aria-busy");
  if (reply && !latest) form.innerHTML = reply.html;
  fetchParts();
}

if (history.state?.entries) restore(history.state.entries);
else fetchParts();

form.addEventListener("submit", remember);

form.addEventListener("change", ({ target }) => {
  if (!target.dataset.enterPresses) redraw();
});

form.addEventListener("input", ({ target, inputType }) => {
  if (target.matches("[data-pasted]") && inputType === "insertFromPaste") redraw();
});

form.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-redraws]")) {
    event.preventDefault();
    redraw(target);
  }
  if (target.matches("[data-fills]")) {
    const box = target.nextElementSibling;
    if (box.value.trim() && !confirm("Replace the rows that you have typed?")) return;
    box.value = target.dataset.fills;
    redraw();
  }
});

// Enter presses the button that belongs to its field, or else goes on to the next name.
form.addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  if (key !== "Enter" || isComposing || !target.matches(TYPED)) return;
  event.preventDefault();
  if (target.dataset.enterPresses) return form.querySelector(`[name=${target.dataset.enterPresses}]`).click();
  const names = [...form.querySelectorAll("[enterkeyhint=next]")];
  const next = names.includes(target) && names[names.indexOf(target) + 1];
  if (!next) return redraw();
  next.closest("details")?.setAttribute("open", "");
  next.focus();
});
