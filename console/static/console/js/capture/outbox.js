// The queue of items on this device, shared by the page and its service worker.
//
// An entry is {ref, user, url, session, fields, file, madeAt, state, note}. Its ref is made once, and the server takes
// a ref only once, so sending again after a lost answer, or from two tabs, never makes a second item.

export const SYNC_TAG = "outbox";
const SENT_KEPT = 10;
const SLOWEST_BYTES_A_SECOND = 4000;
const REFUSALS = [400, 403, 404, 409, 413, 415];

function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("madis-capture");
    opening.onupgradeneeded = () => opening.result.createObjectStore("outbox", { keyPath: "ref" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("outbox", mode, { durability: "strict" });
      const request = act(transaction.objectStore("outbox"));
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** All of them or none. */
export const save = (...entries) => inStore("readwrite", (store) => entries.forEach((entry) => store.put(entry)));
export const discard = (ref) => inStore("readwrite", (store) => store.delete(ref));

/** Oldest first. */
export async function entries() {
  return (await inStore("readonly", (store) => store.getAll())).sort((a, b) => a.madeAt - b.madeAt);
}

/** Sends what the signed-in user has waiting, urgent items first. Gives "done", "offline" or "signed out". */
export async function sendWaiting(changed = () => {}) {
  const passed = new Set(); // so that one item that can't be sent holds up no other
  let outcome = "done";
  for (;;) {
    const waiting = (await entries()).filter(({ ref, state }) => state === "waiting" && !passed.has(ref));
    const entry = waiting.find(({ fields }) => fields.urgent) ?? waiting[0];
    if (!entry) break;
    passed.add(entry.ref);
    const session = await fetchJson(entry.session, { signal: AbortSignal.timeout(15_000) });
    if (!session?.ok) return "offline";
    if (session.body.user === null) return "signed out";
    if (session.body.user !== entry.user) continue;
    changed(entry.ref);
    if (!(await send(entry, session.body.csrf))) outcome = "offline";
    changed();
  }
  const sent = (await entries()).filter(({ state }) => state === "sent");
  for (const { ref } of sent.slice(0, -SENT_KEPT)) await discard(ref);
  return outcome;
}

async function send(entry, csrf) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ref: entry.ref, ...entry.fields })) body.set(name, value);
  if (entry.file) body.set("file", entry.file);
  const signal = AbortSignal.timeout(1000 * Math.ceil(30 + (entry.file?.size ?? 0) / SLOWEST_BYTES_A_SECOND));
  const answer = await fetchJson(entry.url, { method: "POST", body, signal, headers: { "X-CSRFToken": csrf } });
  // Only the server's own receipt counts: a hotel's sign-in page also answers 200.
  if (answer?.ok && answer.body.ref === entry.ref) {
    await save({ ...entry, file: null, state: "sent", note: answer.body.warnings?.join(" ") });
  } else if (REFUSALS.includes(answer?.status) && answer.body.message) {
    await save({ ...entry, state: "refused", note: answer.body.message });
  } else {
    return false;
  }
  return true;
}

async function fetchJson(url, { headers, ...options }) {
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "application/json", ...headers } });
    return { ok: response.ok, status: response.status, body: await response.json() };
  } catch {
    return null;
  }
}
