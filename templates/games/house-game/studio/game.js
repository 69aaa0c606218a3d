// The frame of the studio's page: its tabs, its title, and whether it shows code or planned rounds.
import { draft } from "./draft.js";
import "./file_options.js";
import "./reference.js";

const tabs = document.getElementById("studio-tabs");
const heading = document.getElementById("studio-title");
const box = document.getElementById("code-box");
const wide = matchMedia("(min-width: 56.01rem)");
const TITLES = [/^game\(\s*(["'])(.+?)\1/m, /^game\([\s\S]*?\btitle\s*=\s*(["'])(.+?)\1/m];

function titleOf(file) {
  if (!draft.isScript()) return file.title;
  return TITLES.map((pattern) => pattern.exec(file.script ?? "")?.[2]).find(Boolean);
}

function draw(file) {
  document.getElementById("studio-code").hidden = !draft.isScript();
  document.getElementById("studio-rounds").hidden = draft.isScript();
  heading.textContent = titleOf(file) || "Untitled game";
  document.title = `${heading.textContent} · Studio · Ringside`;
  if (!draft.isScript()) return;
  // The plain box can be typed in while the editor is on its way, and stays if that never comes.
  if (box.isConnected && box.value !== (file.script ?? "")) box.value = file.script ?? "";
  import("./code.js").catch(() => {
    document.getElementById("problem-words").textContent =
      "The editor did not load. Reload to have your lines checked.";
  });
}

// On a wide screen the code is always in view, and Write has the reference beside it.
function markTab() {
  const open = wide.matches && draft.tab() === "reference" ? "write" : draft.tab();
  for (const button of tabs.children) button.setAttribute("aria-pressed", button.dataset.tab === open);
}

tabs.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-tab]")?.dataset.tab;
  if (name) draft.openTab(name);
});
document.addEventListener("studio:tab", () => {
  markTab();
  // saving.js opens it again after a reload.
  history.replaceState({ ...history.state, studioTab: draft.tab() }, "");
});
wide.addEventListener("change", markTab);
box.addEventListener("input", () => draft.update({ script: box.value }));
box.readOnly = false;
draft.onChange(draw);
draw(draft.file());
// Whoever opens an empty script has come to paste one.
if (draft.isScript() && !draft.file().script) box.focus();
markTab();
