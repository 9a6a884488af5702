// A [data-live] region asks for its page again every few seconds. It never changes under somebody's hands, keeps what
// they had opened or scrolled, and says so when what it shows has gone stale.

const banner = document.getElementById("disconnected");
const BUSY = ":focus-visible, .popover[open], [data-selectable]:checked";
const isPlaying = (video) => !video.paused;
const shown = new Map();
let lastHeard = new Date();
let kept = [];

const isRoutine = (detail) => detail.elt.matches("[data-live]") && !detail.requestConfig.triggeringEvent;

export function noteConnection(isConnected) {
  if (isConnected) lastHeard = new Date();
  const time = lastHeard.toLocaleTimeString("en-GB", { timeStyle: "short", timeZone: document.body.dataset.zone });
  banner.textContent = isConnected ? "" : `No answer from the server. This is how things stood at ${time}.`;
  banner.hidden = isConnected;
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isRoutine(event.detail) && document.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
  if (!requestConfig.elt.matches("[data-live]") || !xhr.status) return;
  if (xhr.status === 404) location.reload(); // it has been flagged, or the reader has left the incident
  noteConnection(xhr.status < 500);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => detail.elt.matches("[data-live]") && noteConnection(false));
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const region = detail.target;
  if (!region.matches("[data-live]") || !detail.shouldSwap) return;
  const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html").getElementById(region.id)?.innerHTML;
  const isPoll = detail.requestConfig.elt === region && !detail.requestConfig.triggeringEvent;
  if (fresh === undefined || (isPoll && (fresh === shown.get(region.id) || isInUse(region)))) {
    detail.shouldSwap = false;
    return;
  }
  shown.set(region.id, fresh);
  kept = [...region.querySelectorAll("details[id], [data-keep-scroll]")].map(({ id, open, scrollLeft, scrollTop }) => ({
    id, open, scrollLeft, scrollTop,
  }));
});

document.addEventListener("htmx:afterSwap", () => {
  for (const { id, ...state } of kept.splice(0)) Object.assign(document.getElementById(id) ?? {}, state);
});

function isInUse(region) {
  const selection = getSelection();
  const isWatched = [...region.querySelectorAll("video")].some(isPlaying);
  return region.querySelector(BUSY) || isWatched || (!selection.isCollapsed && region.contains(selection.anchorNode));
}

for (const region of document.querySelectorAll("[data-live]")) shown.set(region.id, region.innerHTML);
