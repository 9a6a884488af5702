// Opens the Capture page with no connection, and sends its queue when one returns.

import { SHELF } from "../shelf.js";
import { SYNC_TAG, sendWaiting } from "./outbox.js";

const PATIENCE_SECONDS = 4;
const fromTheShelf = new Set(); // such a page gets the shelf's scripts too, without waiting on a dead link for each

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(openPage(event));
  else if (new URL(request.url).pathname.startsWith("/static/") && request.cache !== "reload") event.respondWith(openFile(event));
});

async function openPage({ request, resultingClientId }) {
  const stored = await shelved(request);
  if (!stored) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_SECONDS * 1000));
  const fresh = await Promise.race([fetch(request).catch(() => null), late]);
  if (fresh && fresh.status < 500) return fresh;
  fromTheShelf.add(resultingClientId);
  return stored;
}

async function openFile({ request, clientId }) {
  const stored = await shelved(request);
  return stored && fromTheShelf.has(clientId) ? stored : fetch(request).catch(() => stored ?? Response.error());
}

const shelved = (request) => caches.match(request, { cacheName: SHELF, ignoreSearch: true, ignoreVary: true });

// Failing makes the browser try again later, even with the page closed.
self.addEventListener("sync", (event) => {
  if (event.tag !== SYNC_TAG) return;
  event.waitUntil(sendWaiting().then((outcome) => outcome === "offline" && Promise.reject(new Error(outcome))));
});
