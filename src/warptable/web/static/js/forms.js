// Sends forms without leaving the page, so that a refusal costs nobody what they typed.

// The next prompt's button appears under the same finger within milliseconds, where the second
// half of a double tap would answer it. So after a tap, forms rest for this long.
const REST_MS = 350;
const PATIENCE_MS = 15000;
const TOAST_MS = 6000;

let toastTimer;

export function sendFormsInPlace() {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (form.method !== "post") return;
    event.preventDefault();
    if (document.body.hasAttribute("aria-disabled")) return;
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;

    document.body.setAttribute("aria-disabled", "true");
    await Promise.all([send(form, event.submitter), new Promise((done) => setTimeout(done, REST_MS))]);
    document.body.removeAttribute("aria-disabled");
  });
}

async function send(form, button) {
  const reply = await post(form, form.action, button);
  if (reply?.go) location[form.id === "key" ? "replace" : "assign"](reply.go);
  else if (reply && form.querySelector("[data-clears]")) form.reset();
}

// Returns the server's reply, or shows its refusal and returns nothing.
export async function post(form, url, button) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  showProblem(form, "");
  try {
    const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE_MS) });
    const reply = await response.json();
    if (response.ok) return reply;
    showProblem(form, reply.detail);
  } catch {
    showProblem(form, "Warptable did not answer. Check that it is running, and try again.");
  }
}

function showProblem(form, text) {
  const nearby = form.isConnected && (form.closest("dialog") ?? form).querySelector(".problem");
  if (nearby) nearby.textContent = text;
  else toast(text);
}

export function toast(text) {
  const box = document.querySelector("#toast");
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), TOAST_MS);
}
