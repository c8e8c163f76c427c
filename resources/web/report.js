"use strict";

const tip = document.getElementById("tip");

function showTip(event) {
  const text = event.target.dataset?.tip;
  tip.hidden = !text;
  if (text) {
    tip.textContent = text;
    const mark = event.target.getBoundingClientRect();
    tip.style.left = `${Math.max(0, Math.min(mark.right + 8, innerWidth - tip.offsetWidth - 24))}px`;
    tip.style.top = `${Math.max(0, mark.top - tip.offsetHeight - 4)}px`;
  }
}

// A click hides a series or shows it again; with Shift it shows that one alone.
function filter(button, isAlone) {
  const chart = button.closest(".chart");
  const wasShown = button.getAttribute("aria-pressed") === "true";
  for (const each of isAlone ? chart.querySelectorAll(".legend button") : [button]) {
    const isShown = isAlone ? each === button : !wasShown;
    each.setAttribute("aria-pressed", isShown);
    for (const group of chart.querySelectorAll(`g[data-series="${each.dataset.series}"]`)) {
      group.classList.toggle("off", !isShown);
    }
  }
}

// Numbers sort by value, and empty cells are last in either direction.
function sort(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const each of heading.parentElement.cells) {
    each.removeAttribute("aria-sort");
  }
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => {
    if (!a.textContent || !b.textContent) {
      return !a.textContent - !b.textContent;
    }
    const areNumbers = a.dataset.value && b.dataset.value;
    return sign * (areNumbers ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent));
  };
  for (const row of [...body.rows].sort((a, b) => compare(a.cells[heading.cellIndex], b.cells[heading.cellIndex]))) {
    body.append(row);
  }
}

document.addEventListener("pointerover", showTip);
document.addEventListener("focusin", showTip);
document.addEventListener("click", (event) => {
  const entry = event.target.closest(".legend button");
  const heading = event.target.closest("th");
  if (entry) {
    filter(entry, event.shiftKey);
  } else if (heading) {
    sort(heading);
  }
});
