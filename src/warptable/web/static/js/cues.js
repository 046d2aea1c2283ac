// Acts out an answer. The page already shows the result, so this never holds anything up.

import { play } from "./sounds.js";

const THROW_MS = 450;
const LEG_MS = { hop: 240, warp: 460, slide: 600 };
const HOP_HEIGHT = 34;

let running = [];

export function actOut(cues) {
  if (!cues.length) return;
  for (const animation of running) animation.finish();
  running = [];

  const tracks = new Map();
  let now = 0;
  for (const cue of cues) {
    if (cue.cue === "throw") now += tumble(now);
    if (cue.cue === "sound") now += play(cue.name, now);
    if (cue.cue === "travel") {
      if (!tracks.has(cue.piece)) tracks.set(cue.piece, [frame(0, cue.start)]);
      now = travel(tracks.get(cue.piece), cue, now);
    }
  }
  for (const [id, track] of tracks) follow(document.getElementById(id), track);
}

function tumble(delay) {
  const thrown = document.querySelector("#throw");
  const turn = thrown?.querySelector(".coin") ? "rotateY" : "rotate";
  const frames = [`${turn}(-720deg) scale(.4)`, `${turn}(-200deg) scale(1.35)`, `${turn}(0) scale(1)`];
  animate(thrown, { transform: frames }, { delay, duration: THROW_MS, easing: "ease-out" });
  play("throw", delay);
  return THROW_MS;
}

function frame(time, [x, y], scale = 1) {
  return { time, transform: `translate(${x}px, ${y}px) scale(${scale})` };
}

function travel(track, { start, legs }, now) {
  let from = start;
  track.push(frame(now, from));
  for (const { to, gait } of legs) {
    const middle = now + LEG_MS[gait] / 2;
    if (gait === "hop") {
      track.push(frame(middle, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - HOP_HEIGHT], 1.15));
    } else if (gait === "warp") {
      track.push(frame(middle, from, 0), frame(middle, to, 0));
    }
    play(gait, middle);
    now += LEG_MS[gait];
    track.push(frame(now, to));
    from = to;
  }
  return now;
}

function follow(piece, track) {
  if (!piece) return;
  // Pawns that share a tile stand a little apart, so the last stop is where the page has it.
  track.push(frame(track.at(-1).time + 80, piece.dataset.at.split(" ")));
  const duration = track.at(-1).time;
  const frames = track.map(({ time, transform }) => ({ transform, offset: time / duration }));
  animate(piece, frames, { duration });
}

function animate(element, frames, timing) {
  if (element && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    running.push(element.animate(frames, timing));
  }
}
