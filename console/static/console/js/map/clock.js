// The time slider. At its right end, the map follows whatever comes in.

import { when } from "../elements.js";

const HOUR = 3600_000;
const slider = document.getElementById("slider");
const length = document.getElementById("window");
const asked = new URLSearchParams(location.search);

let span = null; // the first and last times of the incident's items
let until = Date.parse(asked.get("until")) || null;
length.value = asked.get("hours") ?? "";
if (length.selectedIndex < 0) length.selectedIndex = 0;

export function setSpan(times) {
  span = times && times.map(Date.parse);
  slider.disabled = length.disabled = !span;
  if (span && until) slider.value = (slider.max * (until - span[0])) / (span[1] - span[0] || 1);
  show();
}

/** What the server is asked for. */
export function period() {
  const end = until ?? span?.[1];
  const since = length.value && end ? end - length.value * HOUR : null;
  return { ...(since && { since: iso(since) }), ...(until && { until: iso(until) }) };
}

/** What goes in the page's address. */
export function choice() {
  return { ...(length.value && { hours: length.value }), ...(until && { until: iso(until) }) };
}

/** From 0 to 3: the quarter of the period that a time falls in. */
export function ageOf(time) {
  if (!time || !span) return "none";
  const [from, to] = [Date.parse(period().since) || span[0], until ?? span[1]];
  return Math.max(0, Math.min(3, Math.floor((4 * (Date.parse(time) - from + 1)) / (to - from + 1))));
}

export function onChange(listener) {
  slider.addEventListener("input", () => {
    const share = slider.value / slider.max;
    until = share < 1 ? Math.ceil((span[0] + share * (span[1] - span[0]) + 1) / 60_000) * 60_000 : null;
    show();
    listener();
  });
  length.addEventListener("change", listener);
}

function show() {
  const text = until ? when(until) : "the latest";
  document.getElementById("moment").textContent = text;
  slider.setAttribute("aria-valuetext", text);
}

const iso = (time) => new Date(time).toISOString();
