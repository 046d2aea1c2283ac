// The pages before a table.

import { sendFormsInPlace } from "./forms.js";

sendFormsInPlace();

const key = document.querySelector("#key");
if (key) {
  turnKey();
  addEventListener("hashchange", turnKey); // Pasting a corrected link does not reload the page.
}

function turnKey() {
  key.elements.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname); // Keep the token off the screen.
  key.requestSubmit();
}

document.addEventListener("click", ({ target }) => target.matches("[data-prints]") && print());
