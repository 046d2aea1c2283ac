// The panel that a `data-panel` link opens over the table. A form in it that is not posted fetches
// the panel again. A `data-closes-panel` button saves its form, so leaving before that asks first.
// If the attribute has a value, that is the panel to go back to.

import { morph } from "./morph.js";
import { ask } from "./server.js";
import { toast } from "./toast.js";

const holder = () => document.querySelector("#panel");
const panel = () => holder().firstElementChild;

let address, opener, isUnsaved, isOpening, latest = 0;

export async function openPanel(wanted, { takesFocus = true } = {}) {
  if (!mayLeave()) return;
  const from = document.activeElement;
  isOpening = true;
  const html = await fetchPanel(wanted, toast);
  isOpening = false;
  if (!html) return;
  if (!holder().contains(from)) opener = from;
  holder().innerHTML = html;
  isUnsaved = false;
  // On a touch screen, the keyboard would cover what the panel was opened to show.
  const field = panel().querySelector(matchMedia("(hover: hover)").matches ? "[data-focus]" : "[data-focus=always]");
  if (takesFocus) (field ?? panel()).focus({ preventScroll: true });
}

export function usePanels() {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-panel], [data-closes-panel]");
    if (!link?.href || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link.matches("[data-panel]")) openPanel(link.href);
    else if (mayLeave()) close();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !panel() || document.querySelector("dialog[open]")) return;
    event.stopPropagation();
    if (mayLeave()) close();
  }, { capture: true });

  holder().addEventListener("input", ({ target: { form } }) => {
    if (form?.matches("[data-as-typed]")) refresh(addressOf(form));
    if (form?.querySelector("[data-closes-panel]")) isUnsaved = true;
  });

  holder().addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("method") === "post") return;
    event.preventDefault();
    (form.matches("[data-as-typed]") ? refresh : openPanel)(addressOf(form));
  });

  document.addEventListener("form-sent", ({ detail: { form, button } }) => {
    if (!holder().contains(form)) return;
    if (button?.matches("[data-closes-panel]") || (button?.matches("[data-leaves-panel]") && mayLeave())) close();
    if (button?.dataset.closesPanel) openPanel(button.dataset.closesPanel);
  });
  document.addEventListener("shown", () => !isOpening && panel()?.matches("[data-follows]") && refresh(address));
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}

const addressOf = (form) => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
const mayLeave = () => !isUnsaved || confirm("Leave this form? What you have entered has not been saved.");

function close() {
  latest++;
  isUnsaved = false;
  holder().replaceChildren();
  opener?.focus({ preventScroll: true });
}

async function refresh(wanted) {
  const html = await fetchPanel(wanted, () => isUnsaved || close()); // What it was about has gone.
  if (html) morph(holder(), html);
}

async function fetchPanel(wanted, onRefusal) {
  const number = ++latest, before = address;
  address = wanted;
  const { reply, problem, isSilent } = await ask(wanted);
  if (number !== latest) return undefined;
  if (problem) {
    address = before;
    (isSilent ? toast : onRefusal)(problem);
  }
  return reply?.html;
}
