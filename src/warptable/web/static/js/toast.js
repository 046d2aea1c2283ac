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
