// Acts out an answer. The page already shows the result, so this never holds anything up.

import { lookAt } from "./camera.js";
import { endMoments, showMoment } from "./moments.js";
import { animate, finishAnimations, revealInOrder } from "./motion.js";
import { hush, play } from "./sounds.js";

const FULL_DURATIONS = JSON.parse(document.querySelector("#screen").dataset.durations);
const HOP_HEIGHT = 34;
const SETTLE_MS = 80;
const WORTH_SKIPPING_MS = 1500;
const LONGEST_REVEAL_MS = 6000;

const last = (list) => list[list.length - 1];

const extras = [];
let ending, durations;

// `pace` is the share of its full time that motion takes.
export function actOut(cues, pace) {
  if (!cues.length) return;
  stop({ keepsRibbons: !cues.some(({ cue }) => cue === "reveal") });
  durations = Object.fromEntries(Object.entries(FULL_DURATIONS).map(([name, full]) => [name, full * pace]));
  const tracks = [];
  let now = 0;
  for (const cue of cues) {
    document.dispatchEvent(new CustomEvent("cue", { detail: { cue, delay: now } }));
    if (cue.cue === "throw") tumble(now);
    if (cue.cue === "sound") play(cue.name, now);
    if (cue.cue === "shout") shout(cue, now);
    if (cue.cue === "moment") now = showMoment(cue, now);
    if (cue.cue === "reveal") now = revealTheEnd(now);
    if (cue.piece) now = addToTrack(tracks, cue, now);
    now += durations[cue.cue] ?? 0;
  }
  const spare = new Set(document.querySelectorAll("[data-piece]"));
  lookAt(tracks.map((track) => follow(track, spare)));
  for (const news of document.querySelectorAll(".news, .recap li:first-child")) appear(news, now);
  document.body.classList.toggle("acting", now > WORTH_SKIPPING_MS);
  ending = setTimeout(end, now);
}

export function skip() {
  stop({ keepsRibbons: false });
  end();
}

function stop(what) {
  finishAnimations();
  endMoments(what);
  for (const element of extras.splice(0)) element.remove();
  clearTimeout(ending);
  hush();
  document.dispatchEvent(new Event("cues-stopped"));
}

function end() {
  document.body.classList.remove("acting");
  lookAt([]);
}

// What has come of an answer waits for its pieces to get there. The buttons never do.
function appear(element, delay) {
  animate(element, { opacity: [0, 1] }, { delay, duration: 300, fill: "backwards" });
}

function revealTheEnd(now) {
  const finale = document.querySelector(".finale .card");
  if (!finale) return now;
  const beat = Math.min(FULL_DURATIONS.reveal, LONGEST_REVEAL_MS / finale.querySelectorAll(".ranking li").length);
  appear(finale, now);
  const revealed = revealInOrder(finale, now + beat, beat);
  for (const spoiler of document.querySelectorAll(".banner.over h1, .side, .scorecard")) appear(spoiler, revealed - beat);
  animate(document.querySelector(".suspense"), { opacity: [1, 1] }, { duration: revealed - beat });
  return revealed;
}

function addToTrack(tracks, cue, now) {
  const begun = !cue.is_new && last(tracks.filter((track) => track.piece === cue.piece && !track.look));
  const track = begun || { frames: [frame(0, cue.start ?? cue.at, cue.is_new ? 0 : 1)] };
  Object.assign(track, { piece: cue.becomes || cue.piece, look: cue.look });
  // Of two pieces on one space, the one that came last is the one that moves on.
  if (begun) tracks.splice(tracks.indexOf(track), 1);
  tracks.push(track);
  if (!cue.look) return travel(track.frames, cue, now);
  vanish(track.frames, cue, now);
  return now;
}

function tumble(delay) {
  for (const thrown of document.querySelectorAll("#throw .face")) {
    const turn = thrown.matches(".coin") ? "rotateY" : "rotate";
    const frames = [`${turn}(-720deg) scale(.4)`, `${turn}(-200deg) scale(1.35)`, `${turn}(0) scale(1)`];
    animate(thrown, { transform: frames }, { delay, duration: durations.throw, easing: "ease-out" });
  }
  play("throw", delay);
}

function frame(time, [x, y], scale = 1) {
  return { time, transform: `translate(${x}px, ${y}px) scale(${scale})` };
}

function travel(frames, { start, legs, is_new: isNew }, now) {
  let from = start;
  frames.push(frame(now, from, isNew ? 0 : 1));
  for (const { to, gait } of legs) {
    const middle = now + durations[gait] / 2;
    if (gait === "hop") {
      frames.push(frame(middle, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - HOP_HEIGHT], 1.15));
    } else if (gait === "warp") {
      frames.push(frame(middle, from, 0), frame(middle, to, 0));
    } else if (gait === "roll") {
      frames.push(frame(middle, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], 1.3));
    }
    play(gait, middle);
    now += durations[gait];
    frames.push(frame(now, to, gait === "roll" && to !== last(legs).to ? 1.3 : 1));
    from = to;
  }
  return now;
}

function vanish(frames, { at }, now) {
  frames.push(frame(now, at), frame(now + durations.vanish / 3, at, 1.7), frame(now + durations.vanish, at, 0));
}

function shout({ text, at: [x, y], is_good: isGood }, delay) {
  const words = extra("text", { class: `shout ${isGood ? "good" : "bad"}`, x, y, opacity: 0 });
  words.textContent = text;
  const rise = { opacity: [1, 1, 1, 0], transform: [0, -40, -46, -50].map((up) => `translateY(${up}px)`) };
  animate(words, rise, { delay, duration: FULL_DURATIONS.shout * 2 });
}

function follow({ piece, look, frames }, spare) {
  const element = look
    ? extra("use", { href: `#${look}`, transform: "scale(0)" })
    : [...spare].find(({ dataset }) => dataset.piece === piece);
  if (!element) return null;
  spare.delete(element);
  // Pawns that share a tile stand a little apart, so the last stop is where the page has it.
  if (!look) frames.push(frame(last(frames).time + SETTLE_MS, element.dataset.at.split(" ")));
  const duration = last(frames).time;
  animate(element, frames.map(({ time, transform }) => ({ transform, offset: time / duration })), { duration });
  return element;
}

function extra(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  document.querySelector("#effects")?.append(element);
  extras.push(element);
  return element;
}
