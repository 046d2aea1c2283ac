// Narrows a long list of buttons as someone types.

const simplify = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
// Marks and emoji are forgiven in a search, but they tell apart names such as かき and かぎ.
const withMarks = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}\p{M}\p{So}]/gu, "");
const spellings = (text) => [simplify(text), simplify(text.replaceAll("&", "and"))];

export function searchLists() {
  document.addEventListener("input", ({ target }) => {
    const list = target.closest(".searchable");
    if (!list) return;
    const buttons = [...list.querySelectorAll("button")];
    const found = fitting(buttons, target.value, (name, typed) => name.includes(typed));
    const offered = found.length ? found : nearest(buttons, target.value);
    for (const button of buttons) button.hidden = !offered.includes(button);
    list.querySelector("p").hidden = found.length > 0;
  });

  // Enter would press the form's first button. It should pick only the one name that is meant.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".searchable input")) return;
    event.preventDefault();
    const left = [...event.target.closest(".searchable").querySelectorAll("button:not([hidden])")];
    const same = fitting(left, event.target.value, (name, typed) => name === typed);
    const exact = same.find((button) => withMarks(button.textContent) === withMarks(event.target.value)) ?? same[0];
    if (exact || left.length === 1) (exact ?? left[0]).click();
  });
}

function fitting(buttons, text, fits) {
  const typed = spellings(text);
  return buttons.filter((button) => spellings(button.textContent).some((name) => typed.some((each) => fits(name, each))));
}

// Those that share the most pairs of letters with what was typed.
function nearest(buttons, text) {
  const typed = simplify(text);
  const pairs = [...typed.slice(1)].map((_, index) => typed.slice(index, index + 2));
  const shared = (button) => pairs.filter((pair) => simplify(button.textContent).includes(pair)).length;
  return [...buttons].sort((a, b) => shared(b) - shared(a)).slice(0, 2);
}
