// The pages before a table.

import { sendFormsInPlace } from "./forms.js";

sendFormsInPlace();

const key = document.querySelector("#key");
if (key) {
  turnKey();
  addEventListener("hashchange", turnKey); // Pasting a corrected link does not reload the page.
}

// The token stays in the address until it is redeemed, when the table's page replaces this one.
function turnKey() {
  const button = key.querySelector("button");
  key.elements.token.value = location.hash.slice(1);
  button.hidden = false;
  button.click();
}

document.addEventListener("click", ({ target }) => target.matches("[data-prints]") && print());
