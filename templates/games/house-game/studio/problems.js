// Has the server check the script after each pause in typing, marks the lines, and says what is wrong under the code.
import * as cm from "/static/vendor/codemirror.min.js";
import { draft } from "./draft.js";

const PAUSE = 700;
const RETRY = 5000;
const PATIENCE = 30_000;
const strip = document.getElementById("problems");
const [words, goTo, next, mend] = ["words", "line", "next", "mend"].map((name) =>
  document.getElementById(`problem-${name}`),
);

const setChecked = cm.StateEffect.define();
const setShown = cm.StateEffect.define();

// A problem is kept by the place where its line starts, so that it moves with the line.
function placed(doc, { line, message, kind }) {
  return { from: doc.line(Math.max(1, Math.min(line, doc.lines))).from, message, kind };
}

// `checked` is from the last check, and `shown` from Try it or a playtest. An edit outdates `shown` and the `remedy`.
const found = cm.StateField.define({
  create: () => ({ checked: [], shown: [], remedy: null, note: "Checking…" }),
  update(value, { docChanged, changes, newDoc, effects }) {
    let now = value;
    if (docChanged) {
      const moved = (problem) => ({ ...problem, from: newDoc.lineAt(changes.mapPos(problem.from, 1)).from });
      now = { checked: value.checked.map(moved), shown: [], remedy: null, note: "Checking…" };
    }
    for (const effect of effects) {
      if (effect.is(setChecked)) now = { ...now, ...effect.value };
      if (effect.is(setShown)) now = { ...now, shown: effect.value };
    }
    return now;
  },
});

function problemsIn(state) {
  const { shown, checked } = state.field(found);
  const all = [...shown, ...checked];
  return all.filter((problem, place) => all.findIndex(({ from }) => from === problem.from) === place);
}

// The one on the cursor's line, or else the first.
function currentProblem(state) {
  const problems = problemsIn(state);
  const { from } = state.doc.lineAt(state.selection.main.head);
  return problems.find((problem) => problem.from === from) ?? problems[0];
}

class Sign extends cm.GutterMarker {
  constructor(kind) {
    super();
    this.elementClass = `has-${kind}`;
  }
}

function marks(markOf) {
  return (state) =>
    cm.RangeSet.of(
      problemsIn(state).map(({ from, kind }) => markOf(kind).range(from)),
      true,
    );
}

function drawStrip(state) {
  const { remedy, note } = state.field(found);
  const [problems, problem] = [problemsIn(state), currentProblem(state)];
  const message = problem?.message ?? note;
  strip.dataset.kind = problem?.kind ?? "";
  strip.setAttribute("aria-busy", note === "Checking…");
  if (words.textContent !== message) words.textContent = message;
  goTo.hidden = !problem;
  goTo.textContent = problem ? `Line ${state.doc.lineAt(problem.from).number}` : "";
  next.hidden = problems.length < 2;
  next.textContent = `Next (${problems.indexOf(problem) + 1} of ${problems.length})`;
  mend.hidden = !remedy;
  mend.textContent = remedy?.label ?? "";
}

function moveTo(view, from, effects = []) {
  const anchor = from + view.state.doc.lineAt(from).text.search(/\S|$/);
  view.dispatch({ selection: { anchor }, effects: [...effects, cm.EditorView.scrollIntoView(from, { y: "center" })] });
}

export function showLine(view, line, message) {
  const problem = placed(view.state.doc, { line, message, kind: "error" });
  moveTo(view, problem.from, [setShown.of(message ? [problem] : [])]);
}

async function requestCheck(script, signal) {
  const response = await fetch("/house-game/check/game-file", {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: "application/json" },
    body: JSON.stringify({ ...draft.file(), script }),
    signal,
  });
  if (response.status === 413) return { problems: [{ line: 1, message: "This is far too long.", kind: "error" }] };
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// One check is under way at a time, and its answer is dropped if the script has changed meanwhile.
class Checker {
  constructor(view) {
    this.view = view;
    this.listening = new AbortController();
    const { signal } = this.listening;
    goTo.addEventListener("click", () => this.visit(0), { signal });
    next.addEventListener("click", () => this.visit(1), { signal });
    mend.addEventListener("click", () => this.mend(), { signal });
    draft.onChange(({ pictures }) => {
      const names = JSON.stringify(Object.keys(pictures ?? {}));
      if (names !== this.pictureNames && !signal.aborted) this.checkIn(PAUSE);
      this.pictureNames = names;
    });
    drawStrip(view.state);
    this.checkIn(0);
  }

  update({ state, docChanged }) {
    drawStrip(state);
    if (docChanged) this.checkIn(PAUSE);
  }

  destroy() {
    clearTimeout(this.timer);
    this.listening.abort();
  }

  checkIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), milliseconds);
  }

  async check() {
    if (this.isWaiting) return this.checkIn(PAUSE);
    const { doc } = this.view.state;
    this.isWaiting = true;
    const answer = await requestCheck(doc.toString(), AbortSignal.timeout(PATIENCE)).catch(() => null);
    this.isWaiting = false;
    if (this.listening.signal.aborted || this.view.state.doc !== doc) return;
    if (!answer) this.checkIn(RETRY);
    const checked = (answer?.problems ?? []).map((problem) => placed(doc, problem));
    const note = answer ? "No mistakes found so far." : "Not checked yet. Trying again…";
    this.view.dispatch({ effects: setChecked.of({ checked, remedy: answer?.remedy, note }) });
  }

  visit(step) {
    const problems = problemsIn(this.view.state);
    const place = problems.indexOf(currentProblem(this.view.state));
    moveTo(this.view, problems[(place + step) % problems.length].from);
    if (step === 0) this.view.focus();
  }

  mend() {
    const { state } = this.view;
    const { remedy } = state.field(found);
    if (!remedy) return;
    const changes = { from: 0, to: state.doc.length, insert: remedy.script };
    this.view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });
    this.checkIn(0);
  }
}

export const checking = [
  found,
  cm.EditorView.decorations.compute(
    [found],
    marks((kind) => cm.Decoration.line({ class: `has-${kind}` })),
  ),
  cm.gutterLineClass.compute(
    [found],
    marks((kind) => new Sign(kind)),
  ),
  cm.ViewPlugin.fromClass(Checker),
];
