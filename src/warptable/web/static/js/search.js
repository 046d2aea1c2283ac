// Narrows a long list of buttons as someone types.

const simplify = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function searchLists() {
  document.addEventListener("input", ({ target }) => {
    const list = target.closest(".searchable");
    if (!list) return;
    for (const button of list.querySelectorAll("button")) {
      button.hidden = !simplify(button.textContent).includes(simplify(target.value));
    }
    list.querySelector("p").hidden = shown(list).length > 0;
  });

  // Enter would press the form's first button. It should pick only when one name is left.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".searchable input")) return;
    event.preventDefault();
    const left = shown(event.target.closest(".searchable"));
    if (left.length === 1) left[0].click();
  });
}

function shown(list) {
  return list.querySelectorAll("button:not([hidden])");
}
