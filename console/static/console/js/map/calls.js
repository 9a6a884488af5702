// Open calls for help: a pin for each, above all else, and the chosen ones beside the map.

import { counted, element } from "../elements.js";
import { inView } from "./drawing.js";

const REFRESH_SECONDS = 10;
const PIN_PIXELS = 30;
const TIP = [15, 42]; // a pin stands above its spot, so that the photos there can still be tapped
const panel = document.getElementById("calls");
const { pins: pinsUrl, chosen: chosenUrl, all: allUrl } = panel.dataset;
let chosen = new URLSearchParams(location.search).getAll("call").map(Number);
let map, layer, received;
let calls = [];

export function showCalls(onMap) {
  map = onMap;
  layer = L.layerGroup().addTo(map);
  map.on("moveend", draw);
  for (const event of ["calls-changed", "changed"]) document.addEventListener(event, refresh);
  setInterval(() => document.hidden || refresh(), REFRESH_SECONDS * 1000);
  refresh();
  if (chosen.length) choose(chosen);
}

async function refresh() {
  const found = await fetch(pinsUrl).then((response) => response.json()).catch(() => null);
  if (!found || JSON.stringify(found) === received) return;
  received = JSON.stringify(found);
  calls = found.calls;
  panel.hidden = !calls.length && !chosen.length;
  describe(found.total);
  draw();
}

function describe(total) {
  const placed = calls.filter(({ lat }) => lat !== null);
  const unplaced = calls.filter(({ lat }) => lat === null);
  const button = (words, action) => Object.assign(element("button", {}, words), { onclick: action });
  const fit = () => map.fitBounds(placed.map((call) => inView(map, call)), { maxZoom: 15, padding: [40, 40] });
  const parts = [
    element("a", { href: allUrl }, `${counted(total, "open call")}${total > calls.length ? `, of which the first ${calls.length} are drawn` : ""}`),
    placed.length > 0 && button("Bring all into view", fit),
    unplaced.length > 0 && button(`${unplaced.length} with no position`, () => choose(unplaced.map(({ id }) => id))),
  ];
  document.getElementById("call-tally").replaceChildren(...parts.filter(Boolean).flatMap((part) => [" · ", part]).slice(1));
}

/** Calls that would cover each other share the pin of the most pressing. */
function groups() {
  const found = [];
  for (const call of calls.filter(({ lat }) => lat !== null)) {
    const point = inView(map, call);
    if (!map.getBounds().pad(0.2).contains(point)) continue;
    const pixel = map.project(point);
    const near = found.find((group) => group.pixel.distanceTo(pixel) < PIN_PIXELS);
    if (near) near.members.push(call);
    else found.push({ point, pixel, members: [call] });
  }
  return found;
}

function draw() {
  layer.clearLayers();
  for (const { point, members } of groups()) {
    const ids = members.map(({ id }) => id);
    const waiting = members.filter((call) => call.needs_crew).length;
    const isRough = members.every((call) => call.is_position_rough);
    const marks = ["call", !waiting && "in-hand", isRough && "rough", ids.some((id) => chosen.includes(id)) && "chosen"];
    const html = element("span", {}, ids.length > 1 ? ids.length : "!");
    const icon = L.divIcon({ html, className: marks.filter(Boolean).join(" "), iconSize: [PIN_PIXELS, PIN_PIXELS], iconAnchor: TIP });
    const title = `${counted(ids.length, "call")} for help, ${waiting} with no crew${isRough ? ", somewhere in this place" : ""}`;
    const pin = L.marker(point, { icon, title, zIndexOffset: waiting ? 3000 : 2000 }).addTo(layer);
    pin.on("click keypress", ({ originalEvent: { key } }) => (!key || key === "Enter") && choose(ids));
  }
}

async function choose(ids) {
  chosen = ids;
  panel.hidden = false;
  draw();
  await htmx.ajax("GET", `${chosenUrl}?${new URLSearchParams(ids.slice(0, 200).map((id) => ["call", id]))}`, "#chosen");
  panel.querySelector("#chosen a")?.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
}
