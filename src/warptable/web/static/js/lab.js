// The lab's page. It asks for a slice of games at a time, until the run is complete or is stopped.

import { givePassphrase } from "./forms.js";
import "./live-form.js";
import { morph } from "./morph.js";
import { ask } from "./server.js";

const form = document.querySelector("[data-live]");
const report = document.querySelector("#report");
const announced = document.querySelector("#announced");
let latest = 0;
let isStopped = false;

async function play(address, fields) {
  const number = ++latest;
  isStopped = false;
  report.classList.add("playing");
  fields.set("slice", "");
  const { reply, problem, dialog } = await ask(address, { method: "POST", body: fields });
  if (number !== latest) return;
  if (dialog && (await givePassphrase(dialog))) return play(address, fields);
  if (!reply) return fail(problem);
  const hadFocus = report.contains(document.activeElement);
  morph(report, reply.html);
  history.replaceState(null, "", reply.go); // So that reloading, or coming back, finds the results.
  if (!reply.is_complete && !isStopped) play(progress().action, new FormData());
  else finish();
  if (hadFocus) keepFocus();
}

const progress = () => report.querySelector("[data-continues]");

function finish() {
  report.classList.remove("playing");
  announced.textContent = report.querySelector(".finding h2")?.textContent ?? "";
}

// Stop, Continue and Go on take each other's place.
function keepFocus() {
  if (document.activeElement.offsetParent && report.contains(document.activeElement)) return;
  [...progress().querySelectorAll("button")].find((each) => each.offsetParent)?.focus({ preventScroll: true });
}

// If a run breaks off, the games that it has played still stand, and it can be continued.
function fail(problem) {
  if (progress()) finish();
  else clear();
  form.querySelector(".problem").textContent = problem;
  showProblem();
}

const showProblem = () => form.querySelector(".problem").scrollIntoView({ block: "nearest" });

function clear() {
  latest += 1;
  report.classList.remove("playing");
  report.textContent = announced.textContent = "";
  if (location.search) history.replaceState(null, "", form.action);
}

// A question is asked once the form has been redrawn for it. A refusal takes the old report down.
form.addEventListener("redrawn", ({ detail: button }) => {
  const isRefused = Boolean(form.querySelector(".problem").textContent);
  const asks = button?.matches("[data-asks]");
  if (isRefused || asks) clear();
  if (isRefused) showProblem();
  if (isRefused || !asks) return;
  report.append(document.querySelector("#starting").content.cloneNode(true));
  play(form.action, new FormData(form));
  report.scrollIntoView();
});

form.addEventListener("invalid", ({ target }) => {
  target.closest("details")?.setAttribute("open", "");
  clear();
}, { capture: true });

form.addEventListener("click", (event) => {
  if (!event.target.matches("[data-asks]:not([formnovalidate])") || form.reportValidity()) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input:not([type=file])")) return;
  event.preventDefault();
  event.stopPropagation();
  form.querySelector(".go[data-asks]").click();
}, { capture: true });

report.addEventListener("submit", (event) => {
  if (event.target !== progress()) return;
  event.preventDefault();
  event.stopPropagation();
  const fields = new FormData();
  if (event.submitter?.name) fields.set(event.submitter.name, "");
  form.querySelector(".problem").textContent = "";
  play(event.target.action, fields);
  keepFocus();
});

// The slice that is being played still comes in, so the page shows all that the lab has.
report.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-stops]")) return;
  isStopped = true;
  target.textContent = "Stopping…";
});

// The menu may have been used before this script had loaded.
if (form.elements.change.value !== form.elements["change-was"].value) form.dispatchEvent(new Event("change"));
