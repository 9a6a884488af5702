// Every page asks what waits for its user, and shows it in a banner, on the bell and in the tab's title.

import { element } from "./elements.js";
import { noteConnection } from "./live.js";
import { isBlocked, sound } from "./sound.js";

const alarm = document.getElementById("alarm");
const { url, signIn, csrf } = alarm.dataset;
const manages = "manages" in alarm.dataset;
const isCapture = "capture" in alarm.dataset; // which has its own assignments, and its own word on the connection
const POLL_SECONDS = manages ? 2 : 5;
const POLLS_FOR_THE_MENU = 5;
const PATIENCE_SECONDS = 15;
const REMINDER_SECONDS = 60;
const STEADY_SECONDS = 1; // so that a tap meant for one call never marks the next as seen
const MOST_COUNTED = 1000;
const title = document.title;
let request, drawn, state;
let polls = 0;
let failures = 0;

const bounded = (count) => (count > MOST_COUNTED ? `${MOST_COUNTED}+` : `${count || ""}`);

async function ask(withMenu) {
  request?.abort();
  const own = (request = new AbortController());
  const deadline = setTimeout(() => own.abort(), PATIENCE_SECONDS * 1000);
  try {
    const response = await fetch(withMenu ? `${url}?menu` : url, { signal: own.signal });
    if (response.status === 403) show({ banner: isCapture ? null : { title: "You are signed out", text: "No alerts can arrive until you sign in.", url: signIn } });
    else show(response.status === 404 ? {} : await response.json());
    failures = 0;
  } catch {
    if (request === own) failures += 1;
  }
  clearTimeout(deadline);
  if (request === own) request = null;
  if (!isCapture) noteConnection("alarm", failures < 2);
}

function show({ count = 0, banner = null, news = {}, menu, state: now }) {
  if (banner?.is_own && isCapture) banner = null;
  const number = bounded(count || banner?.count);
  document.title = [number && `(${number})`, banner && `${banner.title} ·`, title].filter(Boolean).join(" ");
  document.getElementById("alert-count")?.replaceChildren(bounded(count));
  for (const place of menu ? document.querySelectorAll("[data-waiting]") : []) {
    place.textContent = bounded(place.dataset.waiting.split(" ").reduce((sum, name) => sum + menu[name], 0));
  }
  draw(banner);
  if (banner?.count) soundFor(news);
  if (state !== undefined && state !== `${count} ${now}`) document.dispatchEvent(new Event("calls-changed"));
  state = `${count} ${now}`;
}

function draw(banner) {
  const wanted = JSON.stringify([banner, isBlocked()]);
  if (wanted === drawn) return;
  drawn = wanted;
  alarm.hidden = !banner;
  alarm.classList.toggle("calm", Boolean(banner?.is_own));
  document.getElementById("alarm-said").textContent = banner ? `${banner.title}. ${banner.text}` : "";
  if (!banner) return alarm.replaceChildren();
  const parts = [
    element("a", { class: "told", href: banner.url }, element("strong", {}, banner.title), element("span", { dir: "auto" }, banner.text)),
    isBlocked() && element("button", { class: "act" }, "Allow sound"),
    banner.count > 1 && element("a", { class: "act", href: banner.all }, `${bounded(banner.count - 1)} more`),
    banner.seen && seenButton(banner.seen),
  ];
  alarm.replaceChildren(...parts.filter(Boolean));
}

function seenButton(address) {
  const button = element("button", { class: "act", disabled: "" }, "Seen");
  setTimeout(() => (button.disabled = false), STEADY_SECONDS * 1000);
  button.addEventListener("click", async () => {
    await fetch(address, { method: "POST", headers: { "X-CSRFToken": csrf } }).catch(() => null); // the banner then stays
    document.body.dispatchEvent(new Event("changed", { bubbles: true }));
  });
  return button;
}

/** What was heard is kept for the whole browser, so that neither another tab nor the next page sounds it again. */
function soundFor(news) {
  const heard = JSON.parse(localStorage.getItem("heard") ?? '{"at": 0}');
  const isNew = Object.entries(news).some(([kind, id]) => id > (heard[kind] ?? 0));
  if (!isNew && Math.abs(Date.now() - heard.at) < REMINDER_SECONDS * 1000) return;
  for (const [kind, id] of Object.entries(news)) heard[kind] = Math.max(id, heard[kind] ?? 0);
  if (sound()) localStorage.setItem("heard", JSON.stringify({ ...heard, at: Date.now() }));
}

function tick() {
  if (!request) ask(++polls % POLLS_FOR_THE_MENU === 0);
}

if (manages || !isCapture) {
  const ticks = new Worker(new URL("ticks.js", import.meta.url));
  ticks.addEventListener("message", tick);
  ticks.addEventListener("error", () => setInterval(tick, POLL_SECONDS * 1000)); // the page was opened offline
  ticks.postMessage(POLL_SECONDS);
  for (const event of ["changed", "visibilitychange"]) document.addEventListener(event, () => ask(true));
  ask(true);
}
