// Takes a screen to where everyone has gone, as the same kind of screen.

import { url } from "./server.js";

export function follow(lead, view) {
  if (view === "own") location.assign(url(`/${lead}`));
  else location.replace(url(`/${lead}/${view}${location.search}`));
}
