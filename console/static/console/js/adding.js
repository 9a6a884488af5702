// The Add page: gathers what was dropped, sends it in parts, asks about doubtful tables, and lists what became of each file.

import { counted, element, onFilesChosen } from "./elements.js";
import { ask, filesOf, fromMarkup } from "./questions.js";

const PART_FILES = 25;
const PART_BYTES = 50e6;
const MOST_LISTED = 1000;
const TABLE = /\.(csv|tsv|tab|txt|xlsx|xlsm|json|geojson|kml|gpx|shp|shx|dbf|prj|cpg)$/i;
const BADGES = { added: "good", updated: "good", refused: "bad" };
const byId = (id) => document.getElementById(id);

const waiting = [];
const tally = { added: 0, updated: 0, "already there": 0, skipped: 0, refused: 0, "left out": 0 };
const listed = new Set();
let openQuestions = 0;
let isSending = false;

/** All that is dropped at once goes on one receipt. */
function add(files) {
  const drop = { receipt: "", scans: byId("scans").checked };
  const check = byId("check").checked;
  for (const part of inParts(files)) {
    // Ask about its tables first, or a folder of photos would be sent twice.
    const look = sizeOf(part) > PART_BYTES && part.some(({ path }) => TABLE.test(path));
    waiting.push({ files: part, drop, options: { check, look } });
  }
  sendAll();
}

/** A lost connection then costs only one part. But a table, a chat or a Takeout must travel with the files that it names. */
function inParts(files) {
  if (files.some(({ path }) => TABLE.test(path))) return [files];
  const parts = [];
  for (const group of withSidecars(files)) {
    const part = parts.at(-1);
    if (part && part.length < PART_FILES && sizeOf(part) < PART_BYTES) part.push(...group);
    else parts.push(group);
  }
  return parts;
}

/** DSC_1.jpg, DSC_1.xmp and DSC_1.jpg.xmp are one group. */
function withSidecars(files) {
  const groups = new Map();
  for (const each of files) {
    const stem = each.path.toLowerCase().replace(/(\.[a-z]\w{1,3})?(\.xmp|\.srt)?$/, "");
    groups.set(stem, [...(groups.get(stem) ?? []), each]);
  }
  return groups.values();
}

const sizeOf = (files) => files.reduce((sum, { file }) => sum + file.size, 0);

async function sendAll() {
  if (isSending || !waiting.length) return;
  isSending = true;
  const bar = byId("sent");
  byId("results").hidden = bar.parentElement.hidden = false;
  byId("again").hidden = true;
  let sent = 0;
  let failure = "";
  while (waiting.length) {
    bar.max = sent + sizeOf(waiting.flatMap(({ files }) => files)) || 1;
    summarise("Sending");
    const part = Object.assign(waiting[0], { asked: [], held: [] });
    failure = await send(part, (bytes) => (bar.value = sent + bytes));
    if (failure) break;
    waiting.shift();
    if (!part.options.look) sent += sizeOf(part.files);
    if (part.asked.length) settle(part);
    else if (part.options.look) waiting.unshift({ ...part, options: { ...part.options, look: false } });
  }
  isSending = false;
  bar.parentElement.hidden = true;
  byId("again").hidden = !failure;
  summarise(failure ? `Stopped. ${failure}` : "");
  htmx.trigger(document.body, "changed");
}

/** Sends what was held back, once each question about it is answered. */
async function settle({ files, drop, options, asked, held, leftOut = [] }) {
  openQuestions += 1;
  const answers = await Promise.all(asked.map((outcome) => ask(outcome, byId("questions"))));
  openQuestions -= 1;
  const left = asked.filter((_, at) => !answers[at]).map(({ label }) => label);
  for (const label of left) list({ label, result: "left out" });
  if (!answers.some(Boolean) && !options.look) return summarise("");
  const order = answers.find((answer) => answer?.order)?.order ?? "";
  const again = options.look || order ? files : filesOf(held, files);
  waiting.push({ files: again, drop, options: { date_order: order }, leftOut: [...leftOut, ...left] });
  sendAll();
}

/** Resolves to what went wrong, if anything did. */
function send(part, showBytes) {
  const { drop, options } = part;
  // A look needs only the names of the other files.
  const files = part.files.map((each) => (options.look && !TABLE.test(each.path) ? { ...each, file: new Blob() } : each));
  const request = new XMLHttpRequest();
  let read = 0;
  let failure = "The connection was lost, or a file could not be read.";
  const readLines = () => {
    if (!request.getResponseHeader("Content-Type")?.includes("ndjson")) return;
    const end = request.responseText.lastIndexOf("\n") + 1;
    for (const line of request.responseText.slice(read, end).split("\n").filter(Boolean)) {
      const outcome = JSON.parse(line);
      if ("end" in outcome) failure = outcome.end;
      else take(outcome, part);
    }
    read = end;
    summarise("Storing");
  };
  request.upload.onprogress = ({ loaded }) => showBytes(loaded);
  request.onprogress = readLines;
  const query = new URLSearchParams({ ...drop, ...options });
  for (const label of part.leftOut ?? []) query.append("leave", label);
  request.open("POST", `${byId("drop").dataset.url}?${query}`);
  request.setRequestHeader("X-CSRFToken", document.body.dataset.csrf);
  const listing = JSON.stringify(files.map(({ path, file }) => [path, file.size]));
  request.send(new Blob([listing, "\n", ...files.map(({ file }) => file)], { type: "application/octet-stream" }));
  return new Promise((resolve) => {
    request.onloadend = () => {
      readLines();
      const type = request.getResponseHeader("Content-Type") ?? "";
      if (type.startsWith("text/plain")) resolve(request.responseText);
      else resolve(type.startsWith("text/html") ? "Reload the page, and sign in if it asks." : failure);
    };
  });
}

function take(outcome, part) {
  if (outcome.receipt) {
    part.drop.receipt = outcome.receipt;
    byId("receipt").href = `${byId("receipt").dataset.list}${outcome.receipt}/`;
  }
  // A ZIP that is sent again for one table brings its other files again.
  const key = `${part.drop.receipt} ${outcome.label} ${outcome.url ?? outcome.note}`;
  if (outcome.result === "waiting") {
    part.held.push(outcome);
    if (outcome.question || outcome.asksOrder) part.asked.push(outcome);
  } else if (!listed.has(key)) {
    listed.add(key);
    if (outcome.table) byId("tables").append(fromMarkup(outcome.table));
    else list(outcome);
  }
}

function list({ label, result, note, url }) {
  if (result in tally) tally[result] += 1;
  const rows = byId(result === "refused" || note ? "problems" : "outcomes");
  if (rows.childElementCount >= MOST_LISTED) return;
  rows.append(element("li", {},
    element("div", { class: "grow" },
      url ? element("a", { href: url }, label) : label,
      note && element("p", { class: "small muted" }, note)),
    element("span", { class: `badge ${BADGES[result] ?? ""}` }, result)));
}

function summarise(state) {
  const counts = Object.entries(tally).filter(([, count]) => count).map(([result, count]) => `${count.toLocaleString("en")} ${result}`);
  const left = waiting.flatMap(({ files }) => files).length;
  const idle = openQuestions ? "Waiting for your answer" : "Done";
  const parts = [...counts, left > 0 && `${counted(left, "file")} to go`].filter(Boolean);
  byId("summary").textContent = [(state || idle).replace(/\.$/, ""), parts.join(", ")].filter(Boolean).join(": ");
}

async function filesIn(entry) {
  if (entry.isFile) return [{ path: entry.fullPath, file: await new Promise((...both) => entry.file(...both)) }];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise((...both) => reader.readEntries(...both))).length; ) {
    for (const inner of some) for (const each of await filesIn(inner)) found.push(each);
  }
  return found;
}

for (const id of ["files", "folder"]) {
  onFilesChosen(byId(id), (files) => add(files.map((file) => ({ path: file.webkitRelativePath || file.name, file }))));
}

// The whole window takes a drop, as a near miss would make the browser open the file instead.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", type === "dragover");
    if (type !== "drop") return;
    const found = [...event.dataTransfer.items].filter(({ kind }) => kind === "file").map(async (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry).catch((error) => unreadable(entry.name, error)) : [{ path: file.name, file }];
    });
    add((await Promise.all(found)).flat());
  });
}

function unreadable(label, error) {
  byId("results").hidden = false;
  list({ label, result: "refused", note: `the browser could not read this folder: ${error.message}` });
  summarise("");
  return [];
}

byId("again").addEventListener("click", sendAll);
byId("paste").addEventListener("pasted", ({ currentTarget }) => currentTarget.reset());
addEventListener("beforeunload", (event) => (isSending || openQuestions) && event.preventDefault());
