// Where the phone is. An old fix may be worse than none, as the crew may have driven on.

const FRESH_SECONDS = 120;
const RENEWED_SECONDS = 40;
const changes = new EventTarget();
let fix = null;
let failure = null;
let watch, watchedAt;

const age = () => (Date.now() - fix.at) / 1000;

export const isDenied = () => failure?.code === 1;
export const lastPosition = () => fix && { lat: fix.lat, lon: fix.lon, radius_m: fix.accuracy };
export const currentPosition = () => (fix && age() < FRESH_SECONDS ? lastPosition() : null);
export const lastFound = () => `${Math.round(age() / 60)} min ago`;

export function positionInWords() {
  if (currentPosition()) return `within ${Math.max(1, Math.round(fix.accuracy))} m`;
  if (isDenied()) return "location is off for this site";
  if (fix) return `last found ${lastFound()}`;
  return failure ? "no position yet" : "finding you…";
}

export const onPosition = (changed) => changes.addEventListener("change", changed);

export function watchPosition(changed) {
  onPosition(changed);
  const check = () => {
    if (fix && !document.hidden && Math.min(age(), (Date.now() - watchedAt) / 1000) > RENEWED_SECONDS) watchAgain();
    changed();
  };
  setInterval(check, 5000);
  document.addEventListener("visibilitychange", check);
  watchAgain();
  changed();
}

/** The next fix, or null if none comes in time. */
export function nextPosition(seconds) {
  if (fix) watchAgain();
  return new Promise((resolve) => {
    changes.addEventListener("found", () => resolve(lastPosition()), { once: true });
    setTimeout(() => resolve(null), seconds * 1000);
  });
}

/** A phone that stands still tells a watch nothing, nor a single request while that watch runs. A new one is told. */
function watchAgain() {
  if (watch !== undefined) navigator.geolocation.clearWatch(watch);
  const found = ({ coords }) => {
    fix = { lat: coords.latitude, lon: coords.longitude, accuracy: coords.accuracy, at: Date.now() };
    failure = null;
    for (const event of ["found", "change"]) changes.dispatchEvent(new Event(event));
  };
  const lost = (error) => {
    failure = error;
    changes.dispatchEvent(new Event("change"));
  };
  watchedAt = Date.now();
  watch = navigator.geolocation.watchPosition(found, lost, { enableHighAccuracy: true, maximumAge: 10_000 });
}
