// Loads Try it when its tab is first opened, by the author or for a playtest's match.
import { draft } from "./draft.js";

let loading = null;

async function loaded() {
  loading ??= import(document.getElementById("try").dataset.script);
  try {
    return await loading;
  } catch {
    ringside.tell("Try it did not load. Reload the page.");
    return null;
  }
}

async function open() {
  (await loaded())?.refresh();
}

document.addEventListener("studio:tab", ({ detail }) => detail.name === "try" && open());
document.addEventListener("studio:try", async ({ detail }) => {
  (await loaded())?.takeMatch(detail);
  draft.openTab("try");
});
if (draft.tab() === "try") open();
