// What reports say happened near here. It is kept apart from the stored page, so that it can be taken back.

import { byId, listKey } from "./context.js";
import { lastPosition } from "./position.js";
import { ask } from "./requests.js";
import { keepList, list } from "./storage.js";

const REFRESH_SECONDS = 60;
const KEY = listKey("nearby");
let asked = { at: 0 };
let shown = "";

/** Rounded to about a kilometre, which is enough to find what is near and keeps the crew's track out of logs. */
export function neighbourhood() {
  const position = lastPosition();
  return position ? `?lat=${position.lat.toFixed(2)}&lon=${position.lon.toFixed(2)}` : "";
}

export async function fetchNearby() {
  const near = neighbourhood();
  if (shown && near === asked.near && Math.abs(Date.now() - asked.at) < REFRESH_SECONDS * 1000) return;
  const { ok, text } = await ask(`${byId("nearby").dataset.url}${near}`, { headers: { Accept: "text/html" } });
  if (!ok) return;
  asked = { near, at: Date.now() };
  await keepList(KEY, text);
}

export async function showNearby() {
  const html = (await list(KEY)) ?? "";
  if (html === shown) return;
  shown = html;
  byId("nearby").replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  byId("nearby").hidden = !html;
}
