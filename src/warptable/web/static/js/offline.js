// The banner for a screen that has no socket. It finds out why, where it can.

import { ask, url } from "./server.js";

const NO_SOCKETS =
  "Warptable is running, but a proxy does not pass WebSockets, so this page cannot keep up. " +
  "In nginx, set proxy_http_version 1.1 and pass the Upgrade and Connection headers.";

const banner = document.querySelector("#offline");
const plainWords = banner.textContent;
let wasReachable = false;

export function showOnline(online) {
  banner.hidden = online;
  if (!online) return;
  wasReachable = false;
  say(plainWords);
}

// A server that has just come back also answers after a failed socket. Only twice running is proof.
export async function explainFailure(hadOpened) {
  const { problem, isSilent } = await ask(url("/connection"), { method: "POST" });
  if (banner.hidden) return;
  if (problem) say(isSilent ? plainWords : `${problem} Everything so far is saved.`);
  else say(wasReachable && !hadOpened ? NO_SOCKETS : plainWords);
  wasReachable = !problem;
}

function say(words) {
  if (banner.textContent !== words) banner.textContent = words; // Or a screen reader would repeat it.
}
