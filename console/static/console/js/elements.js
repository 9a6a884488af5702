// Building the page from data. Strings only ever become text, never markup.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

export function button(words, act) {
  const made = element("button", { class: "button", type: "button" }, words);
  made.addEventListener("click", act);
  return made;
}

/** Also takes those chosen already, as on a slow link a page can be used before its scripts arrive. */
export function onFilesChosen(input, take) {
  function takeChosen() {
    take([...input.files]);
    input.value = "";
  }
  input.addEventListener("change", takeChosen);
  if (input.files.length) takeChosen();
}

/** With a button to press, it stays until it is dismissed. */
export function say(message, offer) {
  const dismiss = element("button", { "data-dismiss": "", "aria-label": "Dismiss" }, "×");
  const parts = offer ? [element("span", { "data-stays": "" }, message), offer, dismiss] : [element("span", {}, message)];
  document.getElementById("toast").replaceChildren(...parts);
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function when(moment) {
  const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  return new Date(moment).toLocaleString("en-GB", { ...style, timeZone: document.body.dataset.zone });
}
