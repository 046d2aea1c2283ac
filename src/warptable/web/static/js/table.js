// A table's page: takes what the server sends, and hands it to the other modules.

import { aim, startCamera } from "./camera.js";
import { actOut, skip } from "./cues.js";
import { revealLater } from "./delayed.js";
import { buzz, copyOnClick, stayAwake } from "./device.js";
import { takeDroppedFiles } from "./dropping.js";
import { fetchFigures } from "./fetched.js";
import { follow } from "./following.js";
import { sendFormsInPlace, tellIfBeaten } from "./forms.js";
import { listenForKeys } from "./keys.js";
import { checkLostRepliesBy, noteTheTable } from "./lost-replies.js";
import { explainFailure, showOnline } from "./offline.js";
import { usePanels } from "./panel.js";
import { switchPanes, turnPages } from "./panes.js";
import { replaceRegions, updateRegions } from "./regions.js";
import { searchLists } from "./search.js";
import { scrubber } from "./scrubber.js";
import { url } from "./server.js";
import { keepConnected } from "./socket.js";
import { muteButton, play, showMute } from "./sounds.js";

const screen = document.querySelector("#screen");
const { code, view } = screen.dataset;
const STIRRED_MS = 12000;

let wasAsked = false, lastLiveSeq, lastStep, idling;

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
checkLostRepliesBy(() => socket.send({ at: null }));

function onMessage(message) {
  if (!message.gone && !("seq" in message)) return;
  if (mustFollow(message)) {
    socket.close();
    return follow(message.lead, view);
  }
  screen.dataset.lead = message.lead;
  document.querySelector("#gone").hidden = !message.gone;
  if (!message.gone) return show(message);
  screen.classList.add("is-gone");
  setButtons(false);
  if (!("lead" in message)) socket.close(); // It was never a table, so it cannot come back.
}

// A person may have opened an old game to look at it, so they move only when the others next do.
function mustFollow({ lead, gone }) {
  if (!lead || lead === `t/${code}`) return false;
  return gone || view !== "own" || (lead !== screen.dataset.lead && lead.startsWith("t/"));
}

function show(message) {
  const isLookingBack = message.at !== null;
  screen.className = message.classes;
  if (message.layout) {
    screen.dataset.layout = message.layout;
    replaceRegions(screen, message.html);
    showMute();
  }
  updateRegions(screen, message.regions ?? {}, isLookingBack);
  if (!isLookingBack) {
    tellIfBeaten(message.seq !== lastLiveSeq && message.by);
    lastLiveSeq = message.seq;
  }
  screen.dataset.seq = message.seq;
  noteTheTable(`${message.seq} ${message.steps}`);
  showStep(message);
  if (message.is_skipped || message.step < lastStep) skip();
  if (message.step !== lastStep || message.layout) stir();
  lastStep = message.step;
  actOut(message.cues ?? [], message.pace);
  aim();
  fetchFigures();
  revealLater();
  document.dispatchEvent(new Event("shown"));
  if (message.asked && !wasAsked) {
    buzz();
    play("turn");
  }
  wasAsked = message.asked;
}

// An overlay can hide while nothing happens.
function stir() {
  document.body.classList.remove("idle");
  clearTimeout(idling);
  idling = setTimeout(() => document.body.classList.add("idle"), STIRRED_MS);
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
  if (target.closest("[data-skips], .stage")) skip();
  if (target.matches("[data-adds]")) target.parentNode.querySelector("input").stepUp(target.dataset.adds);
});

sendFormsInPlace();
listenForKeys();
usePanels();
switchPanes();
startCamera();
searchLists();
copyOnClick();
takeDroppedFiles();
stayAwake();
if (view === "tv") turnPages();
if (view !== "overlay") muteButton();
