// The Move tool. The server says what a move would be, so that the rules have one copy.

import { ask, url } from "../../../shell/js/server.js";
import { distance, doorNear, drawLine, floor, isOnTheMap, isSame, map, markSquare, middleOf, placeOf, say, send, squareAt, tokenAt, tokens } from "./page.js";

const DOOR_REACH = 0.4;
const TOKEN_REACH = 0.35;

let chosen, wanted, offered, asking, shownSeq;

const seq = () => document.querySelector("#screen").dataset.seq;
const isTheGm = () => Boolean(map().closest(".host"));

// Whoever was tapped, or else whoever it obviously is.
function mover() {
  const mine = tokens(".mine");
  const own = isTheGm() ? undefined : tokens(".mine.hero")[0];
  return mine.find(({ dataset }) => dataset.piece === chosen) ?? tokens(".mine.turn")[0] ?? own;
}

let lastTurn;
document.addEventListener("shown", () => {
  if (!floor()) return;
  const turn = tokens(".turn")[0]?.dataset.piece;
  if (turn !== lastTurn) chosen = undefined;
  // Others walk about while this player is making up their mind, and that should not stop them.
  if (turn !== lastTurn || (turn && seq() !== shownSeq)) forget();
  [lastTurn, shownSeq] = [turn, seq()];
  markTokens();
});

document.addEventListener("click", ({ target }) => target.matches(".plan button") && go());

export const move = {
  grab(point) {
    const token = tokenAt(point);
    if (!token?.matches(".mine")) return null;
    return {
      moveTo: (there) => preview(token, squareAt(there)),
      release: async (there) => {
        await preview(token, squareAt(there));
        go();
      },
      cancel: forget,
    };
  },

  tap(point) {
    const door = doorNear(point, DOOR_REACH), token = tokenAt(point), square = squareAt(point);
    const isOffered = offered && isSame(offered.square, square);
    // A doorway can run through a square, under whoever stands there or is about to.
    const isDoorCovered = (token || isOffered) && distance(point, middleOf(square)) < TOKEN_REACH;
    if (door && !isDoorCovered) return useDoor(door);
    if (token?.dataset.answer) return send(JSON.parse(token.dataset.answer));
    if (token) return choose(token);
    if (isOffered) return go();
    if (mover() && isOnTheMap(square)) return preview(mover(), square);
    letGo();
  },

  hover(square) {
    if (mover() && !tokenAt(square)) preview(mover(), square);
    else forget();
  },
};

export function useDoor(door) {
  const who = isTheGm() ? undefined : (tokens(".mine.turn")[0] ?? mover())?.dataset.piece;
  if (!isTheGm() && !who) return;
  forget();
  send({ do: "door", at: JSON.parse(door.dataset.door), open: !door.matches(".open"), who });
}

export function letGo() {
  chosen = undefined;
  forget();
}

function choose(token) {
  const name = token.dataset.piece;
  chosen = token.matches(".mine") && chosen !== name ? name : undefined;
  forget();
  if (chosen) say(`${name}: tap a square.`);
  document.dispatchEvent(new CustomEvent("token-tapped", { detail: { name, isPickedUp: Boolean(chosen) } }));
}

// One question at a time, and always about the latest square.
function preview(token, square) {
  if (!isOnTheMap(square) || isSame(square, squareAt(placeOf(token)))) return forget();
  const who = token.dataset.piece;
  if (wanted?.who === who && isSame(wanted.square, square)) return asking;
  const question = (wanted = { who, square, from: placeOf(token) });
  offered = undefined;
  markSquare(square);
  asking = Promise.resolve(asking).then(() => wanted === question && fetchPlan(question));
  return asking;
}

async function fetchPlan(question) {
  const { who, square, from } = question, askedAt = seq();
  const query = new URLSearchParams({ who, x: square[0], y: square[1] });
  const { reply, problem } = await ask(url(`/t/${document.querySelector("#screen").dataset.code}/preview?${query}`));
  if (wanted !== question || !floor()) return;
  offered = reply?.answer ? { ...reply, square, seq: askedAt } : undefined;
  drawLine("route", reply?.path.length ? [from, ...reply.path.map(middleOf)] : []);
  map().classList.toggle("refused", !offered);
  say(problem ?? reply.words, { offersToGo: Boolean(offered) });
  markTokens();
}

function go() {
  if (!offered) return;
  const { answer, seq: askedAt } = offered;
  if (isTheGm()) chosen = undefined;
  forget();
  send(answer, askedAt);
}

function forget() {
  wanted = offered = undefined;
  drawLine("route", []);
  markSquare(null);
  say("");
  map().classList.remove("refused");
  markTokens();
}

function markTokens() {
  for (const token of tokens()) {
    token.classList.toggle("chosen", token.dataset.piece === chosen);
    token.classList.toggle("in-reach", Boolean(offered?.in_reach.includes(token.dataset.piece)));
  }
}
