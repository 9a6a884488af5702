// Sending a file a part at a time, by tus, so that a broken link costs only the part under way.

import { ask } from "./requests.js";
import { fileOf, update } from "./storage.js";

const TUS = { "Tus-Resumable": "1.0.0" };
const FEWEST_BYTES = 1 << 15;
const MOST_BYTES = 1 << 22;
const AIMED_SECONDS = 5; // for one part, which is how long an urgent photo may wait behind a video
const PATIENCE_SECONDS = 60;
const JOINED_BYTES_A_SECOND = 2_000_000;
let partBytes = 1 << 18;

export const MOVED = "moved";

/** One request for the entry's file. Gives MOVED if there is more to do at once, or else the server's answer. */
export function sendMore(entry, csrf) {
  if (!entry.upload) return begin(entry, csrf);
  if (entry.offset === null) return findOffset(entry);
  return entry.offset < entry.file.size ? sendPart(entry, csrf) : finish(entry, csrf);
}

async function begin({ id, api, file }, csrf) {
  const name = btoa(String.fromCharCode(...new TextEncoder().encode(file.name)));
  const headers = { ...TUS, "Upload-Length": file.size, "Upload-Metadata": `filename ${name}` };
  const answer = await ask(`${api}uploads/`, { method: "POST", headers, csrf });
  if (answer.status !== 201) return answer;
  return moved(id, { upload: new URL(answer.headers.get("Location")).pathname, offset: 0 });
}

async function findOffset({ id, upload }) {
  const answer = await ask(upload, { method: "HEAD", headers: TUS });
  if (answer.status === 404) return moved(id, { upload: null, stored: 0 }); // it has expired
  return answer.headers.has("Upload-Offset") ? moved(id, offsetIn(answer)) : answer;
}

async function sendPart(entry, csrf) {
  const { id, upload, offset } = entry;
  let body;
  try {
    // As bytes, since Safari sends a stored file itself as an empty body.
    body = await (await fileOf(entry)).slice(offset, offset + partBytes).arrayBuffer();
  } catch {
    return { status: 0, body: { message: "This device can't read the file just now." } };
  }
  const headers = { ...TUS, "Content-Type": "application/offset+octet-stream", "Upload-Offset": offset };
  const start = performance.now();
  const answer = await ask(upload, { method: "PATCH", body, headers, csrf, seconds: PATIENCE_SECONDS });
  const growth = answer.ok ? Math.min(4, (1000 * AIMED_SECONDS) / (performance.now() - start)) : 0.25;
  partBytes = Math.round(Math.min(MOST_BYTES, Math.max(FEWEST_BYTES, partBytes * growth)));
  if (offsetIn(answer).offset > offset) return moved(id, offsetIn(answer));
  await update(id, { offset: null });
  return [404, 409].includes(answer.status) ? MOVED : answer;
}

async function finish({ id, upload, file, fields }, csrf) {
  const answer = await ask(`${upload}item/`, { json: fields, csrf, seconds: PATIENCE_SECONDS + file.size / JOINED_BYTES_A_SECOND });
  return answer.status === 404 || answer.body.field === "upload" ? moved(id, { offset: null }) : answer;
}

/** `offset` is null while in doubt, and `stored` is the last that was known. */
function offsetIn({ headers }) {
  const offset = Number(headers.get("Upload-Offset"));
  return { offset, stored: offset };
}

async function moved(id, changes) {
  await update(id, { ...changes, note: "", isHeld: false });
  return MOVED;
}
