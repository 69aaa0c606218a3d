// The frame of the studio's page: its tabs and its title.
import { draft } from "./draft.js";

const tabs = document.getElementById("studio-tabs");
const box = document.getElementById("code-box");

function draw(file) {
  document.getElementById("studio-code").hidden = !draft.isScript();
  document.getElementById("studio-rounds").hidden = draft.isScript();
  if (box.value !== (file.script ?? "")) box.value = file.script ?? "";
}

tabs.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-tab]")?.dataset.tab;
  if (name) draft.openTab(name);
});
document.addEventListener("studio:tab", ({ detail }) => {
  for (const button of tabs.children) button.setAttribute("aria-pressed", button.dataset.tab === detail.name);
});
box.addEventListener("input", () => draft.update({ script: box.value }));
draft.onChange(draw);
draw(draft.file());
