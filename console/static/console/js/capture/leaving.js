// Signing out. The next person to hold the phone gets nothing of this one's, and unsent items stay for their sender.

import { counted, say } from "../elements.js";
import { SHELF } from "../shelf.js";
import { adoptOutbox, entries, forgetLists } from "./storage.js";

export async function signOut(form) {
  const queue = await adoptOutbox().then(entries).catch(() => []);
  const unsent = queue.filter(({ user, kind, state }) => user === Number(form.dataset.signOut) && kind !== "words" && state !== "sent");
  const urgent = unsent.filter(({ fields }) => fields.urgent).length;
  const count = `${counted(unsent.length, "item")}${urgent ? `, ${urgent} urgent,` : ""}`;
  if (unsent.length && !confirm(`Capture has ${count} not sent yet. Nothing goes until you sign in on this device again. Sign out?`)) return;
  // Until the server has answered, they are still signed in, and need Capture to open.
  const answer = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
  if (!answer?.ok) return say("You are still signed in. Check the connection, reload the page and try again.");
  const uninstalling = navigator.serviceWorker?.getRegistrations().then((all) => Promise.all(all.map((each) => each.unregister())));
  await Promise.allSettled([window.caches?.delete(SHELF), forgetLists(), uninstalling]);
  location.assign(answer.url);
}
