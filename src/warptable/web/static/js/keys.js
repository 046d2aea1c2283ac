// Keyboard shortcuts: a key presses the button that lists it in `data-keys`.

export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const key = event.key === " " ? "Space" : event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    if (!key || event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(key, event.target)) return;
    const button = [...document.querySelectorAll(`[data-keys~="${CSS.escape(key)}"]`)].pop();
    if (!button) return;
    event.preventDefault();
    if (button.type === "radio") button.focus(); // So that the arrows go on from there.
    if (!event.repeat || key.startsWith("Arrow")) button.click(); // A held key rolls once.
  });

  // After a mouse click on a button, Space should still roll, and not press that again.
  document.addEventListener("click", (event) => {
    if (event.detail) event.target.closest(".play button")?.blur();
  }, { capture: true }); // Before a dialog opens, or it would hand the focus back on closing.
}

function belongsToFocus(key, focus) {
  if (document.querySelector("dialog[open]")) return true;
  if (focus.matches("[type=range], [type=radio]")) return key.startsWith("Arrow");
  if (focus.matches("input, textarea, select")) return true;
  return ["Space", "Enter"].includes(key) && focus.matches(key === "Enter" ? "a, button" : "button, summary");
}
