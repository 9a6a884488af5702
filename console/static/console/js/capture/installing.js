// Storing the page, and all that it has loaded, for use with no connection.

import { SHELF } from "../shelf.js";

/** Whether the page will now open offline. */
export async function install({ worker, offline }) {
  if (!navigator.serviceWorker) return false; // plain HTTP
  try {
    await navigator.serviceWorker.register(worker, { type: "module", scope: "/" });
    await navigator.serviceWorker.ready;
    await shelve(offline);
  } catch {
    // Offline, or the certificate isn't trusted. What was stored before still serves.
  }
  navigator.storage.persist?.();
  return Boolean(await caches.match(location.pathname, { cacheName: SHELF, ignoreVary: true }));
}

async function shelve(offlinePage) {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const icons = document.querySelector("use").href.baseVal;
  const paths = [...loaded, icons].map((url) => new URL(url, location).pathname).filter((path) => path.startsWith("/static/"));
  // With a redirect refused, the sign-in page can never take this one's place.
  const requests = [...new Set([location.pathname, offlinePage, ...paths])].map((path) => new Request(path, { cache: "reload", redirect: "error" }));
  await (await caches.open(SHELF)).addAll(requests);
}
