// Taps on the map. Each one fills in a form that the keyboard can reach too.

document.addEventListener("click", (event) => {
  const map = event.target.closest(".map");
  if (!map) return;
  const placing = document.querySelector("details[open] .placing");
  if (placing) place(placing, map, event);
  else answer(event.target.closest("[data-answer]")?.dataset.answer);
});

function answer(meant) {
  const offered = [...document.querySelectorAll(".controls button, .controls option")].find(({ value }) => meant && value === meant);
  if (!offered) return;
  if (offered.matches("button")) return offered.click();
  offered.selected = true;
  offered.form.querySelector("button").click();
}

function place({ elements }, map, { target, clientX, clientY }) {
  const token = target.closest(".token");
  if (token) {
    elements.who.value = token.dataset.piece;
    return;
  }
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
  elements.x.value = Math.floor(x / map.dataset.square);
  elements.y.value = Math.floor(y / map.dataset.square);
  if (elements.x.value && elements.y.value) elements.x.form.querySelector("button").click();
}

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
