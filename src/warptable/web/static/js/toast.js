// A message for this screen alone, which goes by itself.

const TOAST_MS = 6000;

let timer;

export function toast(text, tone = "") {
  const box = document.querySelector("#toast");
  box.className = tone;
  box.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (box.textContent = ""), TOAST_MS);
}

// For something that is under way. It stays until the function that it returns is called.
export function keepSaying(text) {
  toast(text, "advice");
  clearTimeout(timer);
  return () => document.querySelector("#toast").textContent === text && toast("");
}
