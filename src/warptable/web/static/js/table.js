// A table's page: takes what the server sends, and hands it to the other modules.

import { actOut, skip } from "./cues.js";
import { revealLater } from "./delayed.js";
import { buzz, copyOnClick, stayAwake } from "./device.js";
import { takeDroppedFiles } from "./dropping.js";
import { fetchFigures } from "./fetched.js";
import { sendFormsInPlace, tellIfBeaten } from "./forms.js";
import { listenForKeys } from "./keys.js";
import { morph } from "./morph.js";
import { explainFailure, showOnline } from "./offline.js";
import { followPawn, switchPanes, turnPages } from "./panes.js";
import { searchLists } from "./search.js";
import { scrubber } from "./scrubber.js";
import { url } from "./server.js";
import { keepConnected } from "./socket.js";
import { muteButton, play, showMute } from "./sounds.js";

const screen = document.querySelector("#screen");
const { code, view } = screen.dataset;
let wasAsked = false;

const socket = keepConnected({
  url() {
    const query = new URLSearchParams({ view, layout: screen.dataset.layout });
    return location.origin.replace("http", "ws") + url(`/t/${code}/live?${query}`);
  },
  onMessage,
  onOnline,
  onFailure: explainFailure,
});
const showStep = scrubber((at) => socket.send({ at }));

function onMessage(message) {
  if (message.gone) {
    socket.close();
    setButtons(false);
    document.querySelector("#gone").hidden = false;
  } else if (message.rematch && message.rematch !== screen.dataset.rematch) {
    location.assign(url(`/t/${message.rematch}${view === "own" ? "" : `/${view}`}`));
  } else if ("seq" in message) {
    show(message);
  }
}

function show(message) {
  screen.className = message.classes;
  if (message.layout) {
    screen.dataset.layout = message.layout;
    screen.innerHTML = message.html;
    showMute();
  }
  for (const [name, html] of Object.entries(message.regions ?? {})) {
    const region = screen.querySelector(`[data-region="${name}"]`);
    const hadFocus = region.contains(document.activeElement);
    morph(region, html);
    // A finished prompt takes its buttons with it. The next Tab should find the new ones.
    if (hadFocus && !region.contains(document.activeElement)) region.focus({ preventScroll: true });
  }
  tellIfBeaten(message.seq !== Number(screen.dataset.seq) && message.by);
  screen.dataset.seq = message.seq;
  showStep(message);
  actOut(message.cues ?? []);
  followPawn();
  fetchFigures();
  revealLater();
  document.dispatchEvent(new Event("shown"));
  if (message.asked && !wasAsked) {
    buzz();
    play("turn");
  }
  wasAsked = message.asked;
}

function onOnline(online) {
  showOnline(online);
  setButtons(online);
}

function setButtons(enabled) {
  for (const fieldset of screen.querySelectorAll("[data-online]")) fieldset.disabled = !enabled;
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  if (target.closest("[data-skips]")) skip();
  if (target.matches("[data-adds]")) target.parentNode.querySelector("input").stepUp(target.dataset.adds);
});

sendFormsInPlace();
listenForKeys();
switchPanes();
searchLists();
copyOnClick();
takeDroppedFiles();
stayAwake();
if (view === "tv") turnPages();
if (view !== "overlay") muteButton();
