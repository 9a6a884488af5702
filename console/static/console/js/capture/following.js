// What has become of the items that were sent: where they were placed, and whether anybody has seen a call.

import { ask } from "./requests.js";
import { update } from "./storage.js";

const ANALYSED_WITHIN = 60 * 60 * 1000; // by then, words that are a call have been recognised as one
const MOST_REFS = 50;

export function callInWords({ status, assignee }) {
  return {
    waiting: "It has arrived. No manager has seen it yet.",
    seen: "A manager has seen it.",
    assigned: `It is assigned to ${assignee}.`,
    "on-my-way": `${assignee} is on the way.`,
    done: `${assignee} says that it is done.`,
    closed: "A manager has closed it.",
  }[status];
}

export async function follow(entries) {
  const arrived = entries.filter(({ kind, sentAt, wordsSentAt }) => kind === "item" && (sentAt || wordsSentAt));
  const isRecent = ({ sentAt, wordsSentAt }) => Date.now() - (sentAt ?? wordsSentAt) < ANALYSED_WITHIN;
  const mayBeCalls = arrived.filter((entry) => (entry.call ? entry.call.status !== "closed" : entry.fields.urgent || isRecent(entry)));
  for (const { ref, status, assignee } of await rows("calls/?", mayBeCalls)) await update(ref, { call: { status, assignee } });

  const unread = arrived.filter((entry) => entry.sentAt && !entry.reading && isRecent(entry));
  for (const item of await rows("items/?mine=true&", unread)) {
    if (item.status === "pending" || item.awaits_file) continue;
    const { id, place, lat, taken_at: takenAt, error } = item;
    await update(item.ref, { reading: { id, place: place?.name, isPlaced: Boolean(place) || lat !== null, takenAt, error } });
  }
}

async function rows(path, entries) {
  const found = [];
  for (const api of new Set(entries.map((entry) => entry.api))) {
    const refs = entries.filter((entry) => entry.api === api).slice(-MOST_REFS).map(({ id }) => ["ref", id]);
    found.push(...((await ask(`${api}${path}limit=${MOST_REFS}&${new URLSearchParams(refs)}`)).body.results ?? []));
  }
  return found;
}
