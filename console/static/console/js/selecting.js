// Ticking several items in the grid. Once one is ticked, a tap on a picture ticks it too, and Shift ticks a run.

const bar = document.getElementById("selection");
const boxes = () => [...document.querySelectorAll("[data-selectable]")];
let last;

function show() {
  const count = boxes().filter((box) => box.checked).length;
  bar.hidden = !count;
  document.getElementById("selected").textContent = `${count} selected`;
}

document.addEventListener("click", (event) => {
  const { target, shiftKey } = event;
  const all = boxes();
  let box = target.closest("[data-selectable]");
  if (target.dataset.select) for (const each of all) each.checked = target.dataset.select === "all";
  if (!bar.hidden && target.closest(".shot")) {
    event.preventDefault();
    box = target.closest(".tile").querySelector("[data-selectable]");
    box.checked = !box.checked;
  }
  if (box && shiftKey && all.includes(last)) {
    const [from, to] = [all.indexOf(last), all.indexOf(box)].sort((a, b) => a - b);
    for (const each of all.slice(from, to + 1)) each.checked = box.checked;
  }
  last = box ?? last;
  show();
});

document.addEventListener("htmx:afterSwap", show);
addEventListener("pageshow", show); // going back restores the ticks
