// The sound of a new call, for those who have turned it on in this browser.

const SETTING = "sound-for-calls";
const NOTES = [880, 660, 880, 660];
const NOTE_SECONDS = 0.22;
const toggle = document.getElementById("sound");
let audio;

const isOn = () => localStorage.getItem(SETTING) === "on";

/** Browsers let no page make a sound until somebody has touched the site. */
export const isBlocked = () => isOn() && audio?.state !== "running";

function wake() {
  toggle?.setAttribute("aria-pressed", isOn());
  if (isOn()) return (audio ??= new AudioContext()).resume();
}

/** Whether it was heard. */
export function sound() {
  if (!isOn() || isBlocked()) return false;
  const volume = new GainNode(audio, { gain: 0.25 });
  const tone = new OscillatorNode(audio, { type: "square" });
  NOTES.forEach((pitch, index) => tone.frequency.setValueAtTime(pitch, audio.currentTime + index * NOTE_SECONDS));
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + NOTES.length * NOTE_SECONDS);
  return true;
}

toggle?.addEventListener("click", async () => {
  localStorage.setItem(SETTING, isOn() ? "off" : "on");
  await wake();
  sound();
});
for (const event of ["click", "keydown", "storage"]) window.addEventListener(event, wake);
wake();
