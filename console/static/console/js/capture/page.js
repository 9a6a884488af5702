// The Capture form and the list of what it has queued. Send only ever writes to the device; the outbox does the rest.

import { counted, element, say, when } from "../elements.js";
import { install } from "./installing.js";
import * as outbox from "./outbox.js";
import { currentPosition, watchPosition } from "./position.js";

const RETRY_SECONDS = 15;
const byId = (id) => document.getElementById(id);
const form = byId("capture");
const user = Number(form.dataset.user);

// A photo from the camera is from here and now. One from the gallery has its own time and place, which must stand.
let chosen = { files: [] };
let isSending = false;
let isWanted = false;
const previews = new Map();

function choose(files, isFresh) {
  chosen = { files, isFresh, takenAt: new Date(), position: isFresh ? currentPosition() : null };
  byId("here").checked = isFresh || !files.length;
  byId("sources").hidden = files.length > 0;
  byId("preview").hidden = !files.length;
  const words = files.length > 1 ? counted(files.length, "file") : files[0]?.name;
  byId("chosen").replaceChildren(element("p", {}, words));
  if (files.length !== 1) return;
  const picture = element("img", { src: URL.createObjectURL(files[0]), alt: "The photo to send" });
  picture.onload = () => chosen.files === files && byId("chosen").replaceChildren(picture);
}

for (const id of ["camera", "gallery"]) {
  byId(id).addEventListener("change", ({ target }) => {
    choose([...target.files], id === "camera");
    target.value = "";
  });
}
byId("remove").addEventListener("click", () => choose([]));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { caption, address, urgent } = form.elements;
  if (!chosen.files.length && !caption.value.trim() && !urgent.checked) return say("Take a photo or write a few words first.");
  const takenAt = chosen.files.length ? chosen.isFresh && chosen.takenAt : new Date();
  const fields = {
    caption: caption.value.trim(),
    address: address.value.trim(),
    urgent: urgent.checked,
    ...(takenAt && { taken_at: withOffset(takenAt) }),
    ...(byId("here").checked && (chosen.position ?? currentPosition())),
  };
  const shared = { user, fields, url: form.dataset.items, session: form.dataset.session, state: "waiting" };
  const files = chosen.files.length ? chosen.files : [null];
  byId("send").disabled = true;
  try {
    await outbox.save(...files.map((file, index) => ({ ...shared, file, ref: newRef(), madeAt: Date.now() + index })));
  } catch (error) {
    return say(`This device could not store it, so it has not been sent. Free some space and try again. (${error?.name})`);
  } finally {
    byId("send").disabled = false;
  }
  const lacksPosition = byId("here").checked && !("lat" in fields) && !fields.address;
  say(lacksPosition ? "Saved on this device, with no position." : "Saved on this device.");
  form.reset();
  choose([]);
  await show();
  send();
});

async function send() {
  isWanted = true;
  if (isSending) return;
  isSending = true;
  try {
    while (isWanted) {
      isWanted = false;
      const outcome = await outbox.sendWaiting(show);
      byId("sign-in").hidden = outcome !== "signed out";
      if (outcome === "offline") navigator.serviceWorker?.ready.then(({ sync }) => sync?.register(outbox.SYNC_TAG)).catch(() => {});
    }
  } finally {
    isSending = false;
  }
  await show();
}

async function show(sendingRef) {
  const own = (await outbox.entries()).filter((entry) => entry.user === user).reverse();
  const unsent = own.filter(({ state }) => state !== "sent");
  const words = unsent.length ? `${unsent.length} not sent yet` : "Everything is sent";
  if (byId("standing").textContent !== words && own.length) {
    byId("standing").replaceChildren(element("span", { class: `badge ${unsent.length ? "wary" : "good"}` }, words));
  }
  byId("standing").hidden = byId("outbox").hidden = !own.length;
  const rows = element("ul", {}, ...[...unsent, ...own.filter(({ state }) => state === "sent")].map((entry) => rowOf(entry, sendingRef)));
  if (rows.textContent !== byId("queue").textContent) byId("queue").replaceChildren(...rows.children);
}

function rowOf(entry, sendingRef) {
  const { ref, file, fields, state, note } = entry;
  const [tone, words] = {
    waiting: ["wary", ref === sendingRef ? "Sending…" : "Not sent yet"],
    sent: ["good", "Sent"],
    refused: ["bad", "Refused"],
  }[state];
  if (file?.type.startsWith("image/") && !previews.has(ref)) previews.set(ref, URL.createObjectURL(file));
  const retry = () => outbox.save({ ...entry, state: "waiting", note: "" }).then(send);
  const discard = () => confirm("Delete it from this device? It has not been sent.") && outbox.discard(ref).then(() => show());
  return element("li", {},
    previews.has(ref) && element("img", { src: previews.get(ref), alt: "", loading: "lazy" }),
    element("div", { class: "grow" },
      element("p", { class: "clamp" }, fields.urgent && element("strong", {}, "Urgent. "), fields.caption || "No caption"),
      element("p", { class: "meta" }, when(entry.madeAt)),
      note && element("p", { class: "small" }, note),
      state === "refused" && element("p", { class: "line" }, button("Try again", retry), button("Delete", discard))),
    element("span", { class: `badge ${tone}` }, words));
}

function button(words, act) {
  const made = element("button", { class: "button" }, words);
  made.addEventListener("click", act);
  return made;
}

function newRef() {
  const random = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0"));
  return `capture-${random.join("")}`;
}

/** The phone's own clock reading with its offset, such as 2025-10-28T14:30:00-04:00. */
function withOffset(time) {
  const minutes = -time.getTimezoneOffset();
  const clock = new Date(time.getTime() + minutes * 60_000).toISOString().slice(0, 19);
  return `${clock}${minutes < 0 ? "-" : "+"}${new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16)}`;
}

// Rounded to about a kilometre, which is enough to find what is near and keeps the crew's track out of logs.
let near = "";
function showNearby() {
  if (!near) return;
  fetch(`${location.pathname}?${near}`, { redirect: "error" })
    .then((response) => response.text())
    .then((html) => new DOMParser().parseFromString(html, "text/html").getElementById("nearby"))
    .then((fresh) => fresh && fresh.innerHTML !== byId("nearby").innerHTML && byId("nearby").replaceWith(fresh))
    .catch(() => {}); // offline, the last list stays
}

watchPosition((words, fix) => {
  byId("fix").textContent = words;
  const now = fix && `lat=${fix.lat.toFixed(2)}&lon=${fix.lon.toFixed(2)}`;
  if (!now || now === near) return;
  near = now;
  showNearby();
});

byId("send").disabled = false;
addEventListener("online", send);
document.addEventListener("visibilitychange", send);
setInterval(send, RETRY_SECONDS * 1000);
setInterval(() => document.hidden || showNearby(), 60_000);
addEventListener("load", async () => {
  if (await install(form.dataset.worker)) byId("readiness").textContent = "Ready to work with no connection.";
});
show().then(send);
