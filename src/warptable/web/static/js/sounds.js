// Short sounds, made on the spot. Each is a wave, seconds a note, and its notes in hertz.

const TUNES = {
  throw: ["square", 0.045, [190, 0, 260, 0, 210, 0, 300]],
  hop: ["triangle", 0.04, [420, 560]],
  warp: ["sine", 0.05, [700, 520, 380, 520, 700]],
  slide: ["sine", 0.06, [440, 390, 340, 290]],
  roll: ["triangle", 0.03, [130]],
  climb: ["triangle", 0.04, [330, 290]],
  smash: ["square", 0.04, [880, 110, 220, 70]],
  good: ["triangle", 0.08, [466, 587, 698, 932]],
  bad: ["sawtooth", 0.11, [277, 247, 185]],
  bonus: ["square", 0.06, [740, 1109, 932, 1480]],
  turn: ["sine", 0.1, [587, 880]],
  win: ["triangle", 0.13, [440, 554, 659, 0, 587, 740, 880, 880, 1109]],
};

const voices = [];
let audio;
let muted = remembered() === "true";

export function muteButton() {
  // Browsers allow sound only once someone has touched the page.
  const unlock = () => (audio ??= new AudioContext()).resume();
  if (window.AudioContext) {
    if (navigator.userActivation?.hasBeenActive) unlock();
    for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, unlock);
  }
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#mute")) return;
    muted = !muted;
    remembered(muted);
    showMute();
  });
  showMute();
}

export function showMute() {
  document.querySelector("#mute")?.setAttribute("aria-pressed", muted);
}

export function play(name, delay = 0) {
  const [wave, seconds, notes] = TUNES[name];
  if (!muted && audio?.state === "running") {
    const start = audio.currentTime + delay / 1000;
    notes.forEach((hertz, index) => hertz && note(wave, hertz, start + index * seconds, seconds));
  }
}

export function hush() {
  for (const voice of voices.splice(0)) voice.stop();
}

function note(type, frequency, start, seconds) {
  const voice = new OscillatorNode(audio, { type, frequency });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(type === "sine" || type === "triangle" ? 0.2 : 0.06, start);
  volume.gain.exponentialRampToValueAtTime(0.005, start + seconds * 1.5);
  voice.connect(volume).connect(audio.destination);
  voices.push(voice);
  voice.start(start);
  voice.stop(start + seconds * 1.5);
}

function remembered(value) {
  try {
    return value === undefined ? localStorage.getItem("muted") : localStorage.setItem("muted", value);
  } catch {
    return null; // Some private windows have no storage.
  }
}
