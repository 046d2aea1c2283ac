// A form that the server redraws after each change, so that it offers only what is allowed.

import { fetchFigures } from "./fetched.js";
import { post } from "./forms.js";
import { morph } from "./morph.js";

const form = document.querySelector("[data-live]");
let latest = 0;

async function redraw(button) {
  const number = ++latest;
  form.setAttribute("aria-busy", "true");
  const reply = await post(form, form.dataset.live, button);
  if (number !== latest) return;
  form.removeAttribute("aria-busy");
  for (const input of form.querySelectorAll("[type=file]")) input.value = ""; // The form now holds what it had.
  if (!reply) return;
  // Some buttons must replace what was typed, which is just what a morph would keep.
  if (button?.dataset.redraws) form.querySelector(button.dataset.redraws).replaceChildren();
  morph(form, reply.html);
  for (const radio of form.querySelectorAll("[type=radio]")) radio.checked = radio.defaultChecked;
  fetchFigures();
}

fetchFigures();

form.addEventListener("change", ({ target }) => {
  if (target.matches(".options *, .choosing *, [type=radio], select, [name^=player]")) redraw();
});

form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-redraws]")) redraw(target);
  if (target.matches("[data-sets]")) {
    for (const [name, value] of Object.entries(JSON.parse(target.dataset.sets))) form.elements.namedItem(name).value = value;
    redraw();
  }
  if (target.matches("[data-fills]")) {
    const box = target.nextElementSibling;
    if (box.value.trim() && !confirm("Replace the rows that you have typed?")) return;
    box.value = target.dataset.fills;
    redraw();
  }
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "preset") return;
  event.preventDefault();
  form.elements.save.click();
});
