// Sends forms without leaving the page, so that a refusal costs nobody what they typed.

import { beforeSending } from "./lost-replies.js";
import { morph } from "./morph.js";
import { askForPassphrase } from "./passphrase.js";
import { ask } from "./server.js";
import { keepSaying, toast } from "./toast.js";

// The next prompt's button appears under the same finger within milliseconds, where the second
// half of a double tap would answer it. So after a tap, that spot rests for this long.
const REST_MS = 350;
const FINGER = 30;
const EVERYWHERE = { x: 0, y: 0, reach: Infinity };
const BEATEN_MS = 1200;
const LARGE_FILE = 500000;
const UPLOAD_MS = 900000;

const sending = new Set();
let restTimer, restingSpot, begun;

export function sendFormsInPlace() {
  let tap;
  document.addEventListener("click", (event) => {
    tap = event.detail ? event : null;
    begun = event.target.closest(".controls form") ?? begun;
  }, { capture: true });

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (form.getAttribute("method") !== "post" || event.submitter?.formTarget) return;
    event.preventDefault();
    const again = tap && restingSpot && Math.hypot(tap.x - restingSpot.x, tap.y - restingSpot.y) < restingSpot.reach;
    if (again || sending.has(event.submitter)) return;
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;

    if (tap) rest({ x: tap.x, y: tap.y, reach: FINGER }, REST_MS);
    begun = null;
    sending.add(event.submitter);
    await send(form, event.submitter);
    sending.delete(event.submitter);
  });
}

// An answer that was half entered has gone from the page, and the next tap was meant for it.
export function tellIfBeaten(by) {
  if (!begun || begun.isConnected) return;
  begun = null;
  if (!by) return;
  toast(`${by} got there first, so what you were entering was not sent.`);
  rest(EVERYWHERE, BEATEN_MS);
}

function rest(spot, milliseconds) {
  restingSpot = spot;
  document.body.setAttribute("aria-disabled", "true");
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    restingSpot = null;
    document.body.removeAttribute("aria-disabled");
  }, milliseconds);
}

async function send(form, button) {
  const reply = await post(form, button?.getAttribute("formaction") ?? form.getAttribute("action"), button);
  if (reply?.go) location[form.id === "key" ? "replace" : "assign"](reply.go);
  else if (reply && form.dataset.then) location.assign(form.dataset.then);
  else if (reply?.said) tell(form, reply.said);
  else if (reply?.advice) advise(reply);
  else if (reply?.html) morph(form.closest("[data-redrawn]"), reply.html);
  if (reply && button?.matches("[data-closes]")) document.querySelector("dialog[open]")?.close();
  if (reply && form.querySelector("[data-clears]")) form.reset();
  for (const field of reply ? form.querySelectorAll("[data-empties]") : []) field.value = ""; // The rest stays as it was set.
  if (reply) document.dispatchEvent(new CustomEvent("form-sent", { detail: { form, button } }));
}

function tell(form, words) {
  form.closest("dialog")?.close();
  toast(words, "advice");
}

function advise({ advice, words }) {
  const meant = [...document.querySelectorAll(".controls [name=answer]")].find(({ value }) => value === advice);
  if (!meant) return; // The table has moved on.
  if (meant.type === "radio") meant.click();
  meant.focus();
  toast(words, "advice");
}

// Returns the server's reply, or shows its refusal and returns nothing.
export function post(form, url, button) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  return postBody(form, url, body);
}

async function postBody(form, url, body) {
  showProblem(form, "");
  const checkIfSaved = beforeSending((words) => showProblem(form, words));
  const large = [...body.values()].find((value) => value.size > LARGE_FILE);
  const done = large && keepSaying(`Sending ${large.name}…`);
  const { reply, problem, dialog, isAQuestion, mayHaveArrived } = await ask(url, { method: "POST", body }, large && UPLOAD_MS);
  done?.();
  if (dialog && (await givePassphrase(dialog))) return postBody(form, url, body);
  if (isAQuestion) {
    body.set("confirmed", "true");
    return confirm(problem) ? postBody(form, url, body) : undefined;
  }
  if (mayHaveArrived && checkIfSaved) checkIfSaved();
  else if (problem) showProblem(form, problem);
  return reply;
}

export const givePassphrase = (dialog) => askForPassphrase(dialog, (form) => post(form, form.action));

export function showProblem(form, text) {
  const nearby = form.isConnected && (form.closest("dialog[open]") ?? form).querySelector(".problem");
  if (nearby) nearby.textContent = text;
  else toast(text);
}
