// Shows a playtest's results as they fill in, keeping the chosen table, the open figures and the focus.
const results = document.getElementById("playtest-results");
const sources = new WeakMap();
let chosenSize = null;
// Results that come while a finger is down wait for it, or its tap would land on nothing.
let isPressed = false;
let waiting = null;

export function showResults(html) {
  waiting = isPressed ? html : null;
  if (isPressed) return;
  const focused = results.contains(document.activeElement) ? document.activeElement.id : "";
  const opened = Array.from(results.querySelectorAll("details[open]"), (details) => details.id);
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const pieces = Array.from(fresh.children, (piece) => {
    const old = document.getElementById(piece.id);
    if (old && sources.get(old) === piece.outerHTML) return old;
    sources.set(piece, piece.outerHTML);
    return piece;
  });
  for (const old of [...results.children]) if (!pieces.includes(old)) old.remove();
  for (const [place, piece] of pieces.entries()) {
    if (results.children[place] !== piece) results.insertBefore(piece, results.children[place] ?? null);
  }
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  showChosenTable();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function showChosenTable() {
  const tables = [...results.querySelectorAll("[data-table]")];
  const shown = tables.find((table) => table.dataset.table === chosenSize) ?? results.querySelector("[data-first]");
  for (const table of tables) table.hidden = table !== shown;
  for (const button of results.querySelectorAll("[data-size]")) {
    button.setAttribute("aria-pressed", button.dataset.size === shown.dataset.table);
  }
}

function release() {
  isPressed = false;
  if (waiting !== null) showResults(waiting);
}

results.addEventListener("click", ({ target }) => {
  chosenSize = target.closest("[data-size]")?.dataset.size ?? chosenSize;
  showChosenTable();
});
results.addEventListener("pointerdown", () => {
  isPressed = true;
});
// A click follows its pointerup, on a touch screen after a moment.
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(release, 100));
