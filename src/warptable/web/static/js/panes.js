// What is in view. On a phone the board and the standings take turns, and the board pans.

const PAGE_MS = 9000;

let panned = false;

export function switchPanes() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("#pane");
    if (!button) return;
    const { dataset } = document.querySelector(".play");
    dataset.pane = dataset.pane === "board" ? "standings" : "board";
    button.setAttribute("aria-pressed", dataset.pane === "board");
    panned = false;
    followPawn();
  });
  for (const gesture of ["pointerdown", "wheel", "keydown"]) {
    const notice = ({ target }) => (panned ||= Boolean(target.closest?.(".board")));
    document.addEventListener(gesture, notice, { passive: true });
  }
}

// Keeps the pawn in play, or else your own, in view, until someone pans the board for themselves.
export function followPawn() {
  const board = document.querySelector(".board");
  if (!board || panned) return;
  const own = `#pawn-${board.closest(".play").dataset.seat}`;
  const pawn = [".pawn.active", own, ".pawn"].map((choice) => board.querySelector(choice)).find(Boolean);
  const spot = new DOMPoint(...pawn.dataset.at.split(" ")).matrixTransform(pawn.parentNode.getScreenCTM());
  const frame = board.getBoundingClientRect();
  board.scrollBy(spot.x - frame.x - frame.width / 2, spot.y - frame.y - frame.height / 2);
}

// Nobody can scroll a TV, so an end screen that is too long for it turns its own pages.
export function turnPages() {
  setInterval(() => {
    const card = document.querySelector(".tv .finale .card");
    if (!card) return;
    const atEnd = card.scrollTop + card.clientHeight >= card.scrollHeight - 1;
    card.scrollTo({ top: atEnd ? 0 : card.scrollTop + card.clientHeight * 0.8 });
  }, PAGE_MS);
}
