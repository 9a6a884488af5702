// "Select all", and Shift to select everything between two clicks.
const boxes = [...document.querySelectorAll('.cards input[name="items"]')];
let last = null;

document.getElementById("select-all")?.addEventListener("change", (event) => {
  for (const box of boxes) box.checked = event.target.checked;
});

boxes.forEach((box, place) => {
  box.addEventListener("click", (event) => {
    if (event.shiftKey && last !== null) {
      for (const other of boxes.slice(Math.min(last, place), Math.max(last, place))) other.checked = box.checked;
    }
    last = place;
  });
});
