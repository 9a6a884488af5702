// Where the item in the form is: here, at a typed place, or wherever its file says.

import { button, element } from "../elements.js";
import { byId } from "./context.js";
import { currentPosition, isDenied, lastFound, lastPosition, nextPosition, positionInWords, watchPosition } from "./position.js";

const WAIT_SECONDS = 3;
const LATE_SECONDS = 120;
const here = byId("here");
const { address } = byId("capture").elements;
let choice = null; // the sender's own tick, which nothing else changes
let isFromGallery = false;

export const CANCELLED = "cancelled";
export const isHere = () => here.checked;
export const isUntickedByTyping = () => choice === null && !isFromGallery && Boolean(address.value.trim());

export function setSource(fromGallery) {
  isFromGallery = fromGallery;
  show();
}

export function resetWhere() {
  choice = null;
  byId("question").replaceChildren();
  setSource(false);
}

function show() {
  const isTyped = Boolean(address.value.trim());
  here.checked = choice ?? !(isTyped || isFromGallery || (isDenied() && !currentPosition()));
  let hint = "No position will be sent, so say where it is.";
  if (isFromGallery) hint = "Phones often remove a gallery photo's place and time. Say where it is, if you can.";
  if (isTyped) hint = "The typed place is used. If you are there, tick the box to add your exact position.";
  for (const [id, words] of [["fix", `(${positionInWords()})`], ["hint", here.checked ? "" : hint]]) {
    if (byId(id).textContent !== words) byId(id).textContent = words;
  }
}

/** For when there is no fresh fix. Gives a position, null to go without, or CANCELLED. */
export async function positionBeforeSending() {
  const fresh = await nextPosition(WAIT_SECONDS);
  if (fresh || (address.value.trim() && !lastPosition())) return fresh;
  return question("This phone can't tell where it is now.", [...standingStill(), ["Say where", CANCELLED], ["Send with no position", null]]);
}

/** "Second floor" is typed as often as another town is. Gives the position to send after the item, or null. */
export function positionBesideWords(words, position) {
  return question(`Are you at “${words}” yourself?`, [["Yes, add my position", position], ["No", null]]);
}

/** An urgent item waits for no fix and no answer. Gives the position to send after it, or null. */
export async function positionAfterSending() {
  const fresh = await nextPosition(WAIT_SECONDS);
  if (fresh) return fresh;
  const words = "The urgent item has no position. If the phone finds one within two minutes, that follows it.";
  return question(words, [...standingStill(), [lastPosition() ? "Don't add one" : "Close", null]], nextPosition(LATE_SECONDS));
}

const standingStill = () => (lastPosition() ? [[`I'm still where I was ${lastFound()}`, lastPosition()]] : []);

function question(words, choices, lateFix) {
  const panel = byId("question");
  return new Promise((resolve) => {
    const text = element("p", {}, words);
    const close = (answer) => {
      if (text.isConnected) panel.replaceChildren();
      resolve(answer);
    };
    lateFix?.then((fresh) => fresh && close(fresh));
    panel.replaceChildren(text, element("p", { class: "line" }, ...choices.map(([label, answer]) => button(label, () => close(answer)))));
    panel.scrollIntoView({ block: "center" });
  });
}

here.addEventListener("change", () => {
  choice = here.checked;
  show();
});
address.addEventListener("input", show);
watchPosition(show);
