// A club's page: it is drawn again when there is news, and goes to each new game.

import { copyOnClick, stayAwake } from "./device.js";
import { follow } from "./following.js";
import { morph } from "./morph.js";
import { url } from "./server.js";
import { keepConnected } from "./socket.js";

const club = document.querySelector("#club");
const { code, view } = club.dataset;
let { version, inPlay } = club.dataset;
let latest = 0;

const socket = keepConnected({
  url: () => location.origin.replace("http", "ws") + url(`/c/${code}/live`),
  onMessage,
  onOnline: (online) => (document.querySelector("#offline").hidden = online),
  onFailure() {},
});

function onMessage(news) {
  const isNewGame = "follows" in club.dataset && news.in_play !== inPlay;
  const table = view === "own" ? isNewGame && news.in_play : news.on_show;
  inPlay = news.in_play;
  if (table || news.version === "gone") {
    socket.close();
    if (table) follow(`t/${table}`, view);
    else location.reload();
  } else if (news.version !== version && "redraws" in club.dataset) {
    redraw(news.version);
  }
}

// If it fails, the next heartbeat tries again.
async function redraw(wanted) {
  const number = ++latest;
  const response = await fetch(location.href).catch(() => null);
  if (response?.redirected) return location.assign(response.url);
  const html = response?.ok && (await response.text());
  if (!html || number !== latest) return;
  version = wanted;
  morph(club, new DOMParser().parseFromString(html, "text/html").querySelector("#club").innerHTML);
}

// A ticked name changes the chances, so those on the page no longer hold.
club.addEventListener("change", () => club.querySelector(".odds")?.remove());

copyOnClick();
if (view === "tv") stayAwake();
