// Putting one view's clusters, sub-events and towns on the map.

import { counted, element } from "../elements.js";
import { ageOf } from "./clock.js";

const LABEL_HEIGHT = 21;
const MOST_LABELLED = 10;
const LETTER_WIDTH = 6.6;

/** The copy of a position that is nearest the view, as the world repeats sideways. */
export function inView(map, { lat, lon }) {
  return L.latLng(lat, lon + 360 * Math.round((map.getCenter().lng - lon) / 360));
}

export function draw(map, view, { withTowns, openCluster }) {
  const layers = [];
  const taken = [];
  const claim = (point, [left, top], [width, height]) => {
    const corner = map.latLngToContainerPoint(point).add([left, top]);
    const box = L.bounds(corner, corner.add([width, height]));
    const fits = L.bounds([0, 0], map.getSize()).contains(box);
    return fits && !taken.some((other) => other.overlaps(box)) && taken.push(box);
  };
  const label = (point, className, offsets, ...parts) => {
    const html = element("span", { "aria-hidden": "true" }, ...parts);
    const size = [html.textContent.length * LETTER_WIDTH + 22, LABEL_HEIGHT];
    const offset = offsets(size[0]).find((each) => claim(point, each, size));
    if (!offset) return;
    const icon = L.divIcon({ html, className, iconSize: null, iconAnchor: [-offset[0], -offset[1]] });
    layers.push(L.marker(point, { icon, interactive: false, keyboard: false, zIndexOffset: -1000 }));
  };

  for (const cluster of view.clusters) {
    const point = inView(map, cluster);
    if (!map.getBounds().pad(0.05).contains(point)) continue;
    const side = cluster.thumbnail ? 44 : 26 + 7 * Math.log10(cluster.count);
    const html = cluster.thumbnail
      ? element("img", { src: cluster.thumbnail, alt: "1 photo" })
      : element("span", {}, cluster.count.toLocaleString("en", { notation: "compact" }));
    const icon = L.divIcon({ html, className: "cluster", iconSize: [side, side] });
    const marker = L.marker(point, { icon, title: counted(cluster.count, "item") });
    marker.on("click", () => openCluster(cluster, point));
    marker.on("keypress", ({ originalEvent }) => originalEvent.key === "Enter" && openCluster(cluster, point));
    layers.push(marker);
    claim(point, [-side / 2, -side / 2], [side, side]);
  }

  const placed = view.subevents.map((each, index) => ({ ...each, rank: index + 1 })).filter(({ lat }) => lat !== null);
  for (const subevent of placed.toReversed()) {
    const least = (24 * 40_075_000 * Math.cos((subevent.lat * Math.PI) / 180)) / 2 ** (map.getZoom() + 8); // 24 pixels
    const className = `extent age-${ageOf(subevent.last_at)}`;
    const style = { radius: Math.max(subevent.radius, least), weight: subevent.is_relevant ? 4 : 1.5 };
    layers.push(L.circle(inView(map, subevent), { ...style, className, interactive: false }));
  }
  const seen = placed.filter((subevent) => map.getBounds().contains(inView(map, subevent)));
  for (const subevent of seen.slice(0, MOST_LABELLED)) {
    const beside = (width) => [27, 64].flatMap((gap) => [-10, 13, -33].flatMap((top) => [[gap, top], [-gap - width, top]]));
    label(inView(map, subevent), "spot", beside, rankOf(subevent, subevent.rank), subevent.name);
  }
  for (const town of withTowns ? view.towns : []) label(inView(map, town), "town", () => [[-2, -10]], town.name);
  return L.layerGroup(layers);
}

export function rankOf(subevent, rank) {
  return element("span", { class: `rank age-${ageOf(subevent.last_at)}` }, rank);
}
