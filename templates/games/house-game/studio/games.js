// Adds to the list of your games whatever only this browser has.
import { drafts, forget } from "./unsaved.js";

const section = document.getElementById("unsaved");
const rows = [...document.querySelectorAll("[data-game]")];

function addRow(draft) {
  const row = document.importNode(section.querySelector("template").content.firstElementChild, true);
  const link = row.querySelector("a");
  const address = new URL(link.href);
  address.searchParams.set("draft", draft.key);
  link.href = address;
  link.querySelector("b").textContent = draft.title;
  row.querySelector("button").addEventListener("click", () => {
    if (!confirm(`Discard “${draft.title}” for good?`)) return;
    forget(draft.slot);
    row.remove();
    section.hidden = !section.querySelector("li");
  });
  section.querySelector("ul").append(row);
  section.hidden = false;
}

for (const draft of drafts()) {
  const saved = rows.find((row) => row.dataset.game === draft.game);
  // Its page was left before the server's answer came.
  if (rows.some((row) => row.dataset.edit === draft.edit)) forget(draft.slot);
  else if (saved) saved.querySelector("[data-unsaved]").hidden = false;
  else addRow(draft);
}
