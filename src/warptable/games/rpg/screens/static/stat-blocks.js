// A tap on a figure opens its stat block, which for the GM is also its menu.

import { openPanel } from "../../shell/js/panel.js";

function open(name, options) {
  const card = [...document.querySelectorAll(".cast li")].find(({ dataset }) => dataset.key === name);
  if (card) openPanel(card.querySelector("a").href, options);
}

document.addEventListener("click", ({ target }) => {
  const figure = target.closest("[data-figure]");
  if (figure) open(figure.dataset.figure);
});

// A first tap picks a token up. Only on the GM's wide screen is there room for its menu meanwhile.
document.addEventListener("token-tapped", ({ detail: { name, isPickedUp } }) => {
  const hasRoom = matchMedia("(min-width: 56rem)").matches && document.querySelector(".host:not(.widened)");
  const isByKeyboard = document.querySelector(".map").matches(":focus-visible");
  if (!isPickedUp || hasRoom) open(name, { takesFocus: !(isPickedUp && isByKeyboard) });
});
