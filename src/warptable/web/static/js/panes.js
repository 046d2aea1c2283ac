// What is in view. On a phone the board and the standings take turns, and a TV turns the end's pages.

const PAGE_MS = 12000;

export function switchPanes() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("#pane");
    if (!button) return;
    const { dataset, classList } = document.querySelector(".play");
    // The end screen lies over either pane, so the button then lifts it from the board.
    const showsBoard = document.querySelector(".has-finale") ? classList.toggle("peeking") : dataset.pane !== "board";
    dataset.pane = showsBoard ? "board" : "standings";
    button.setAttribute("aria-pressed", showsBoard);
  });
}

// Nobody presses anything on a TV. The podium stays longest, and never turns while it is revealed.
export function turnPages() {
  let waited = 0;
  setInterval(() => {
    const pages = [...document.querySelectorAll("[name=finale-page]")];
    const shown = pages.findIndex((page) => page.checked);
    waited = shown < 0 || document.body.matches(".acting") ? 0 : waited + 1;
    if (waited < (shown ? 1 : 3)) return;
    pages[(shown + 1) % pages.length].checked = true;
    waited = 0;
  }, PAGE_MS);
}
