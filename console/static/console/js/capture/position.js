// Where the phone is. An old fix is worse than none, as the crew may have driven on.

const FRESH_SECONDS = 120;
let fix = null;

export function watchPosition(changed) {
  const found = ({ coords }) => {
    fix = { lat: coords.latitude, lon: coords.longitude, at: Date.now() };
    changed(`(within ${Math.max(1, Math.round(coords.accuracy))} m)`, fix);
  };
  const lost = (error) => changed(error.code === error.PERMISSION_DENIED ? "(location is off for this site)" : "(no position yet)");
  const options = { enableHighAccuracy: true, maximumAge: 10_000 };
  changed("(finding you…)");
  navigator.geolocation.watchPosition(found, lost, options);
  // A phone that stands still reports nothing new.
  setInterval(() => document.hidden || navigator.geolocation.getCurrentPosition(found, lost, options), FRESH_SECONDS * 400);
}

export function currentPosition() {
  return fix && Date.now() - fix.at < FRESH_SECONDS * 1000 ? { lat: fix.lat, lon: fix.lon } : null;
}
