// The one holder of the game that the studio is working on, and of which tab is open.
// Import it as "./draft.js", and never load it by a script tag, whose address would make a second copy.
const root = document.documentElement;
const listeners = [];
let showInEditor;
let lineToShow;
let current = JSON.parse(document.getElementById("studio-file").textContent);

function set(file, change) {
  current = file;
  for (const listener of listeners) listener(structuredClone(current), change);
}

export const draft = {
  // A copy of the game file as it is now.
  file: () => structuredClone(current),

  isScript: () => current.run_by === "script",

  // Puts another game file in its place. If that is `undoable`, the editor's Undo brings the script back.
  replace(file, { undoable = true } = {}) {
    set(structuredClone(file), { replaced: true, undoable });
  },

  // Changes some fields, and keeps the rest.
  update(changes) {
    set({ ...current, ...structuredClone(changes) }, { replaced: false, undoable: true });
  },

  // After each change, `listener` is given the file and { replaced, undoable }.
  onChange(listener) {
    listeners.push(listener);
  },

  // Brings a line of the script into view, and marks it with the message, if there is one.
  showLine(line, message = "") {
    if (!document.getElementById("pane-write").offsetParent) draft.openTab("write");
    if (showInEditor) showInEditor(line, message);
    else lineToShow = [line, message];
  },

  // For the editor, which may load after a line has been asked for.
  onShowLine(listener) {
    showInEditor = listener;
    if (lineToShow) listener(...lineToShow);
  },

  // The open tab: "write", "reference", "try" or "playtest".
  tab: () => root.dataset.studioTab ?? "write",

  // It fires "studio:tab" on the document, with the tab's name as `detail.name`.
  openTab(name) {
    root.dataset.studioTab = name;
    document.dispatchEvent(new CustomEvent("studio:tab", { detail: { name } }));
  },
};
