// The form. Send only ever writes to the device; the outbox does the rest.

import { counted, element, onFilesChosen, say } from "../elements.js";
import { byId, entryOf, queueChanged } from "./context.js";
import { wordsOf } from "./outbox.js";
import { currentPosition } from "./position.js";
import { newId } from "./requests.js";
import { add } from "./storage.js";
import * as where from "./where.js";

const form = byId("capture");
const { caption, address, urgent, damage } = form.elements;

// A photo from the camera is from here and now. One from the gallery has its own time and place, which must stand.
let chosen = { files: [] };

function choose(files, isFresh) {
  chosen = { files, takenAt: isFresh && new Date(), position: isFresh ? currentPosition() : null };
  where.setSource(files.length > 0 && !isFresh);
  byId("sources").hidden = files.length > 0;
  byId("preview").hidden = !files.length;
  const words = files.length > 1 ? counted(files.length, "file") : files[0]?.name;
  byId("chosen").replaceChildren(element("p", {}, words));
  if (files.length !== 1) return;
  const picture = element("img", { src: URL.createObjectURL(files[0]), alt: "The photo to send" });
  picture.onload = () => chosen.files === files && byId("chosen").replaceChildren(picture);
}

for (const id of ["camera", "gallery"]) onFilesChosen(byId(id), (files) => choose(files, id === "camera"));
byId("remove").addEventListener("click", () => choose([]));

// The list stays open for the next house, but no level is carried over to it.
function showLevel() {
  byId("level").textContent = form.querySelector("[name=damage]:checked + span strong").textContent.toLowerCase();
}
byId("grading").addEventListener("change", showLevel);
showLevel();

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!chosen.files.length && !caption.value.trim() && !urgent.checked && !damage.value) return say("Take a photo or write a few words first.");
  byId("send").disabled = true;
  byId("toast").replaceChildren(); // its "Saved" was for the last one
  try {
    let position = chosen.position ?? currentPosition();
    if (where.isHere() && !position && !urgent.checked) position = await where.positionBeforeSending();
    if (position === where.CANCELLED) return address.focus();
    const lacksFix = where.isHere() && !position && urgent.checked;
    const mayBeHere = where.isUntickedByTyping() && position;
    const items = await store(itemsOf(where.isHere() && position));
    form.reset();
    showLevel();
    where.resetWhere();
    choose([]);
    if (lacksFix) sendPositionAfter(items, where.positionAfterSending());
    else if (mayBeHere) sendPositionAfter(items, where.positionBesideWords(items[0].fields.address, position));
  } catch (error) {
    say(`This device could not store it, so it has not been sent. Free some space and try again. (${error?.name})`);
  } finally {
    byId("send").disabled = false;
    queueChanged();
  }
});

function itemsOf(position) {
  const takenAt = chosen.files.length ? chosen.takenAt : new Date();
  const fields = {
    caption: caption.value.trim(),
    address: address.value.trim(),
    urgent: urgent.checked,
    sending: newId(),
    ...(damage.value && { damage: damage.value }),
    ...(takenAt && { taken_at: withOffset(takenAt) }),
    ...position,
  };
  return (chosen.files.length ? chosen.files : [null]).map((file, index) => {
    const ref = newId();
    return entryOf("item", ref, { ...fields, ref }, { file, madeAt: Date.now() + index });
  });
}

/** Gives what was stored. */
async function store(items) {
  const [first] = items;
  const isAhead = first.fields.urgent && first.file;
  try {
    await add(...items, ...(isAhead ? [wordsOf(first)] : []));
  } catch (error) {
    if (!isAhead) throw error;
    const fields = { ...first.fields, caption: first.fields.caption || "Urgent. The photo could not be stored." };
    const message = { ...first, fields, file: null };
    await add(message);
    say("This device could not store the file, so only the words are sent.");
    return [message];
  }
  const isPlaced = "lat" in first.fields || first.fields.address || (first.file && !first.fields.taken_at);
  say(isPlaced ? "Saved on this device." : "Saved on this device, with no position.");
  return items;
}

async function sendPositionAfter(items, finding) {
  const position = await finding;
  if (!position) return;
  await add(...items.map((item) => wordsOf(item, position)));
  say("Your position is added to it.");
  queueChanged();
}

/** The phone's own clock reading with its offset, such as 2025-10-28T14:30:00-04:00. */
function withOffset(time) {
  const minutes = -time.getTimezoneOffset();
  const clock = new Date(time.getTime() + minutes * 60_000).toISOString().slice(0, 19);
  return `${clock}${minutes < 0 ? "-" : "+"}${new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16)}`;
}

byId("send").disabled = false;
