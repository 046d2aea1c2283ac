// A campaign's page.

import "./impacts.js";
import "./map/gestures.js";
import "./map/keyboard.js";

// On the GM's desk, a tap on someone in the cast chooses them in every list.
document.addEventListener("click", ({ target }) => {
  const name = target.closest(".host .cast li")?.dataset.key;
  for (const option of name ? document.querySelectorAll(".desk select[name=who] option") : []) {
    if (option.value === name) option.selected = true;
  }
});

// On a phone, the tabs choose which part of the page shows.
document.addEventListener("change", ({ target }) => {
  if (target.name === "tab") target.closest(".campaign").dataset.tab = target.value;
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-widens]")) target.setAttribute("aria-pressed", target.closest(".campaign").classList.toggle("widened"));
});
