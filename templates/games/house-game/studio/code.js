// The code editor, which takes the place of the plain box and keeps in step with the draft.
import * as cm from "/static/vendor/codemirror.min.js";
import { complete, completion } from "./completion.js";
import { draft } from "./draft.js";
import { checking, showLine } from "./problems.js";

const INDENT = "    ";
const DEEPEST_HANGING = 16;
const box = document.getElementById("code-box");
const tools = document.getElementById("code-tools");
const fromDraft = cm.Annotation.define();
let wasScript = draft.isScript();
let isEditing = false;

// Tab indents only once someone has begun to edit, and Escape ends that. So it never traps a person passing through.
const tabKey = [
  cm.keymap.of([
    {
      key: "Tab",
      run: (view) => isEditing && (complete(view) || cm.indentMore(view)),
      shift: (view) => isEditing && cm.indentLess(view),
    },
  ]),
  cm.EditorView.domEventObservers({
    keydown({ key }) {
      if (!["Tab", "Shift"].includes(key)) isEditing = key !== "Escape";
    },
    mousedown() {
      isEditing = true;
    },
    blur() {
      isEditing = false;
    },
  }),
];

// A long line wraps under its own indentation, so that blocks can still be told apart on a phone.
const hangingIndents = cm.EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = [];
  let start = 0;
  for (const text of doc.iterLines()) {
    const hang = Math.min(text.search(/[^ ]|$/), DEEPEST_HANGING) + 2;
    if (text[0] !== "\t") lines.push(cm.Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(start));
    start += text.length + 1;
  }
  return cm.Decoration.set(lines);
});

// Left to type over several lines itself, Chrome writes inline styles, which the page's policy refuses.
const typingOverLines = cm.EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { doc, selection } = view.state;
    const spansLines = selection.main.to > doc.lineAt(selection.main.from).to;
    if (!(inputType === "insertText" && cancelable && spansLines)) return false;
    view.dispatch(view.state.replaceSelection(data ?? ""), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const extensions = [
  cm.EditorView.cspNonce.of(box.dataset.styleNonce),
  cm.EditorView.contentAttributes.of({ "aria-label": "The script", "aria-describedby": "code-keys", tabindex: "0" }),
  cm.EditorView.lineWrapping,
  hangingIndents,
  cm.lineNumbers(),
  cm.highlightActiveLineGutter(),
  cm.highlightSpecialChars({ addSpecialChars: /[\u00a0\u2000-\u200a\u202f\u2060\u3000]/ }),
  cm.pythonLanguage,
  cm.syntaxHighlighting(cm.classHighlighter),
  cm.syntaxHighlighting(cm.tagHighlighter([{ tag: cm.tags.function(cm.tags.variableName), class: "tok-call" }])),
  cm.indentUnit.of(INDENT),
  cm.indentOnInput(),
  cm.bracketMatching(),
  cm.closeBrackets(),
  cm.history(),
  cm.search({ top: true }),
  completion,
  checking,
  tabKey,
  typingOverLines,
  cm.keymap.of([...cm.closeBracketsKeymap, ...cm.defaultKeymap, ...cm.searchKeymap, ...cm.historyKeymap]),
  cm.EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    const isTyped = docChanged && !transactions.some((each) => each.annotation(fromDraft));
    if (isTyped) draft.update({ script: state.doc.toString() });
  }),
];

// A file from Windows stays as it is in the draft until it is edited.
function scriptOf(file) {
  return (file.script ?? "").replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

function newState(doc) {
  return cm.EditorState.create({ doc, extensions });
}

// Only what differs is replaced, so that the cursor and the scrolling stay.
function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

function follow(file, { undoable }) {
  const canUndo = undoable && wasScript;
  wasScript = draft.isScript();
  const [shown, script] = [view.state.doc.toString(), scriptOf(file)];
  if (!wasScript || shown === script) return;
  if (!canUndo) return view.setState(newState(script));
  view.dispatch({
    changes: difference(shown, script),
    annotations: [fromDraft.of(true), cm.isolateHistory.of("full")],
  });
}

const view = new cm.EditorView({ state: newState(scriptOf(draft.file())) });
const wasFocused = document.activeElement === box;
const [anchor, head] = [box.selectionStart, box.selectionEnd].map((place) => Math.min(place, view.state.doc.length));
box.replaceWith(view.dom);
if (wasFocused) {
  view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
  view.focus();
}
draft.onChange(follow);
draft.onShowLine((line, message) => showLine(view, line, message));

// What belongs between quotes differs from what belongs in code.
document.addEventListener("studio:insert", ({ detail: { code, inText } }) => {
  const { head } = view.state.selection.main;
  const isInText = /String$/.test(cm.syntaxTree(view.state).resolveInner(head, 0).name);
  view.dispatch(view.state.replaceSelection(isInText ? inText : code), { scrollIntoView: true });
  view.focus();
});

const TOOLS = {
  undo: cm.undo,
  redo: cm.redo,
  outdent: cm.indentLess,
  indent: cm.indentMore,
  find: () => cm.closeSearchPanel(view) || cm.openSearchPanel(view),
};
// A tool leaves the focus in the code, so that a phone's keyboard stays up.
tools.addEventListener("mousedown", (event) => event.preventDefault());
tools.addEventListener("click", ({ target }) => TOOLS[target.closest("button")?.dataset.tool]?.(view));
for (const button of tools.querySelectorAll("button")) button.disabled = false;
