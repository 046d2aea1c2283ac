// Acts out an answer. The page already shows the result, so this never holds anything up.

import { hush, play } from "./sounds.js";

const PACE = JSON.parse(document.querySelector("#screen").dataset.pace);
const HOP_HEIGHT = 34;
const SETTLE_MS = 80;
const WORTH_SKIPPING_MS = 1500;

const last = (list) => list[list.length - 1];

let running = [], extras = [], ending;

export function actOut(cues) {
  if (!cues.length) return;
  skip();
  const tracks = [];
  const trackOf = (piece, at, isNew) =>
    (!isNew && last(tracks.filter((track) => track.piece === piece && !track.look))) || { frames: [frame(0, at, isNew ? 0 : 1)] };
  let now = 0;
  for (const cue of cues) {
    if (cue.cue === "throw") tumble(now);
    if (cue.cue === "sound") play(cue.name, now);
    if (cue.cue === "shout") shout(cue, now);
    if (cue.piece) {
      const track = Object.assign(trackOf(cue.piece, cue.start ?? cue.at, cue.is_new), { piece: cue.becomes || cue.piece, look: cue.look });
      // Of two pieces on one space, the one that came last is the one that moves on.
      if (tracks.includes(track)) tracks.splice(tracks.indexOf(track), 1);
      tracks.push(track);
      if (cue.look) vanish(track.frames, cue, now);
      else now = travel(track.frames, cue, now);
    }
    now += PACE[cue.cue] ?? 0;
  }
  const spare = new Set(document.querySelectorAll("[data-piece]"));
  for (const track of tracks) follow(track, spare);
  document.body.classList.toggle("acting", now > WORTH_SKIPPING_MS);
  ending = setTimeout(() => document.body.classList.remove("acting"), now);
}

export function skip() {
  for (const animation of running) animation.finish();
  for (const element of extras) element.remove();
  running = [];
  extras = [];
  clearTimeout(ending);
  document.body.classList.remove("acting");
  hush();
}

function tumble(delay) {
  for (const thrown of document.querySelectorAll("#throw .face")) {
    const turn = thrown.matches(".coin") ? "rotateY" : "rotate";
    const frames = [`${turn}(-720deg) scale(.4)`, `${turn}(-200deg) scale(1.35)`, `${turn}(0) scale(1)`];
    animate(thrown, { transform: frames }, { delay, duration: PACE.throw, easing: "ease-out" });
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
    const middle = now + PACE[gait] / 2;
    if (gait === "hop") {
      frames.push(frame(middle, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - HOP_HEIGHT], 1.15));
    } else if (gait === "warp") {
      frames.push(frame(middle, from, 0), frame(middle, to, 0));
    } else if (gait === "roll") {
      frames.push(frame(middle, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], 1.3));
    }
    play(gait, middle);
    now += PACE[gait];
    frames.push(frame(now, to, gait === "roll" && to !== last(legs).to ? 1.3 : 1));
    from = to;
  }
  return now;
}

function vanish(frames, { at }, now) {
  frames.push(frame(now, at), frame(now + PACE.vanish / 3, at, 1.7), frame(now + PACE.vanish, at, 0));
}

function shout({ text, at: [x, y], is_good: isGood }, delay) {
  const words = extra("text", { class: `shout ${isGood ? "good" : "bad"}`, x, y, opacity: 0 });
  words.textContent = text;
  const rise = { opacity: [1, 1, 1, 0], transform: [0, -40, -46, -50].map((up) => `translateY(${up}px)`) };
  animate(words, rise, { delay, duration: PACE.shout * 2 });
}

function follow({ piece, look, frames }, spare) {
  const element = look
    ? extra("use", { href: `#${look}`, transform: "scale(0)" })
    : [...spare].find(({ dataset }) => dataset.piece === piece);
  if (!element) return;
  spare.delete(element);
  // Pawns that share a tile stand a little apart, so the last stop is where the page has it.
  if (!look) frames.push(frame(last(frames).time + SETTLE_MS, element.dataset.at.split(" ")));
  const duration = last(frames).time;
  animate(element, frames.map(({ time, transform }) => ({ transform, offset: time / duration })), { duration });
}

function extra(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  document.querySelector("#effects")?.append(element);
  extras.push(element);
  return element;
}

function animate(element, frames, timing) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) running.push(element.animate(frames, timing));
}
