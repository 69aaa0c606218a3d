// Loads the form of planned rounds when the game first is one, and offers to undo a change that took rounds away.
import { draft } from "./draft.js";

const KEY = "studio turned into a script";
const notice = document.getElementById("plan-notice");
let latest = draft.file();
let undo = null;
let isLoaded = false;

function loadForm() {
  if (isLoaded || draft.isScript()) return;
  isLoaded = true;
  document.head.append(document.getElementById("plan-needs").content);
  import("./rounds.js").then(({ begin }) => begin({ offerUndo, turnInto }));
}

function offerUndo(words, label, action, details = []) {
  undo = action;
  notice.hidden = false;
  notice.querySelector("p").textContent = words;
  notice.querySelector("[data-undo]").textContent = label;
  const items = details.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  notice.querySelector("ul").replaceChildren(...items);
}

// The plan that the script was made from, so that Undo outlasts a reload.
function keep(turned) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(turned));
  } catch {
    // With no storage, Undo lasts as long as the page.
  }
}

function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function offerPlan({ plan, differences }) {
  offerUndo("What differs:", "Back to the rounds", () => draft.replace(plan), differences);
}

function offerKeptPlan() {
  const turned = kept();
  if (turned && turned.script === latest.script) offerPlan(turned);
}

function turnInto(file, differences) {
  const turned = { plan: draft.file(), script: file.script, differences };
  keep(turned);
  draft.replace(file);
  offerPlan(turned);
}

function dismiss() {
  notice.hidden = true;
  undo = null;
}

draft.onChange((file, { replaced, undoable }) => {
  const before = latest;
  latest = file;
  loadForm();
  if (!replaced) return;
  dismiss();
  // The code editor's own Undo brings back one script in place of another.
  if (undoable && !(before.run_by === "script" && draft.isScript())) {
    const what = before.run_by === "script" ? "The script was" : "The rounds were";
    offerUndo(`${what} replaced.`, "Bring back", () => draft.replace(before));
  }
  offerKeptPlan();
});

notice.addEventListener("click", ({ target, detail }) => {
  // The second half of a double tap would undo the Undo.
  if (detail > 1 || !target.closest("button")) return;
  const action = undo;
  dismiss();
  if (target.closest("[data-undo]")) action();
  else keep(null);
});

document.getElementById("pane-write").prepend(notice);
loadForm();
offerKeptPlan();
