// The form that mends a script: it outlasts a reload, refuses too much at once, and brings in the studio's editor.
import { draft } from "./studio/draft.js";

const form = document.getElementById("script-form");
const { script: box, file: picker } = form.elements;
const KEY = `script ${form.getAttribute("action")}`;
const drawn = box.defaultValue.replace(/\r\n?/g, "\n");
const mostBytes = Number(form.dataset.mostBytes);
// A game file, or a file in UTF-16, is longer than the script that it holds.
const MOST_FILE_BYTES = 5 * mostBytes;

function keep() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ basis: form.dataset.basis, text: box.value }));
  } catch {
    // With no storage, a reload shows only what was sent.
  }
}

function restore() {
  try {
    const { basis, text } = JSON.parse(sessionStorage.getItem(KEY));
    if (basis === form.dataset.basis) box.value = text;
  } catch {
    // There is no draft.
  }
}

// Whoever goes on typing means the box, and not a file that they chose.
function typed() {
  keep();
  picker.value = "";
  form.removeAttribute("data-replaced");
}

function refuseIfTooLong(event) {
  const [file] = picker.files;
  const isFileTooLong = file?.size > MOST_FILE_BYTES;
  if (!(isFileTooLong || new Blob([box.value]).size > mostBytes)) return;
  event.preventDefault();
  const tooLong = isFileTooLong ? "That file" : "The text in the box";
  ringside.tell(`${tooLong} is too long: a script can have at most ${mostBytes / 1024} KB.`, {
    beside: event.submitter ?? form,
  });
}

async function bringEditor() {
  draft.replace({ run_by: "script", script: box.value }, { undoable: false });
  await import("./studio/code.js");
  // Someone who has begun in the box keeps it, with their cursor.
  if (document.activeElement !== box) showEditor();
}

function showEditor() {
  draft.replace({ run_by: "script", script: box.value }, { undoable: false });
  draft.onChange(({ script }) => {
    box.value = script;
    typed();
  });
  box.hidden = true;
  document.getElementById("pane-write").hidden = false;
  const line = Number(form.dataset.line);
  if (line && box.value === drawn) draft.showLine(line, "This is the line at fault.");
}

// On a slow link someone can start before this has come.
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
if (box.value !== drawn || (form.hasAttribute("data-refused") && !isReload)) keep();
else restore();

box.addEventListener("input", typed);
form.addEventListener("submit", refuseIfTooLong);
picker.addEventListener("change", () => form.toggleAttribute("data-replaced", picker.files.length > 0));
bringEditor();
