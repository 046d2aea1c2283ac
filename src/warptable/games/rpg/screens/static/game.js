// A campaign's page.

import "./attention.js";
import "./editors.js";
import "./impacts.js";
import "./map/gestures.js";
import "./map/keyboard.js";
import "./retrying.js";
import "./stat-blocks.js";
import "./timing.js";

// On a phone, the tabs choose which part of the page shows.
document.addEventListener("change", ({ target }) => {
  if (target.name === "tab") target.closest(".campaign").dataset.tab = target.value;
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-widens]")) target.setAttribute("aria-pressed", target.closest(".campaign").classList.toggle("widened"));
});
