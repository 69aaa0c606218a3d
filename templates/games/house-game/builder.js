// Turns a round into a form and back. The form's markup is in builder.html, and each kind of question's own
// fields are in its template in questions/.
import { post, report } from "./drafts.js";

const MOST_QUESTIONS = 10;
// For each question, what its own fields last held, under whichever kind.
const typedBefore = new WeakMap();

export const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
// The templates whose ids start with "more-" are in by_hand/fields.html, which only the desk has.
const allOf = (id) => document.getElementById(id)?.content.cloneNode(true) ?? "";
export const linesOf = (text) => text.split("\n").flatMap((line) => line.trim() || []);
export const tickedSeats = (box) => [...box.querySelectorAll("[data-seat]:checked")].map((tick) => Number(tick.value));
const field = (box, name) => box.querySelector(`[data-field="${name}"]`);
const ownFields = (box) => [...box.querySelectorAll("[data-own-fields] [data-field]")];
// Null if the question's kind cannot be scored.
const scoringField = (box, name) => box.querySelector(`[data-scoring="${name}"]`);
// As it was typed, for the server to read.
const typedIn = (input) => input.value.trim() || null;

export function readClock(box) {
  const [amount, unit] = box.querySelectorAll("[data-clock] :is(input, select)");
  return typedIn(amount) && `${typedIn(amount)} ${unit.selectedOptions[0].text}`;
}

// `seconds` is a number, or in a draft the words that `readClock` gave.
export function fillClock(box, seconds) {
  const [amount, unit] = box.querySelectorAll("[data-clock] :is(input, select)");
  if (typeof seconds === "string") {
    const space = seconds.lastIndexOf(" ");
    amount.value = seconds.slice(0, space);
    unit.selectedIndex = [...unit.options].findIndex(({ text }) => text === seconds.slice(space + 1));
    return;
  }
  unit.value = seconds ? [86400, 3600, 60, 1].find((size) => seconds % size === 0) : 3600;
  amount.value = seconds ? seconds / unit.value : "";
}

// Points that are hidden are also disabled, so that they are not required.
function showPoints(box) {
  const points = scoringField(box, "points");
  if (!points) return;
  points.disabled = !scoringField(box, "rule").querySelector("[data-uses-points]:checked");
  points.closest("label").hidden = points.disabled;
}

const heldBy = (input) => (input.type === "checkbox" ? input.checked : input.value);

function fillField(input, value) {
  if (input.type === "checkbox") input.checked = Boolean(value);
  else input.value = [value].flat().join("\n");
  if (value && input.matches("details [data-if-set]")) input.closest("details").open = true;
}

// A question that only the desk offers, or that differs by player, makes its whole round private.
function showPrivacy(box) {
  const reveal = field(box, "reveal");
  const isPrivateField = (input) => Boolean(input.matches("option") ? input.selected : heldBy(input));
  const mustBePrivate = [...box.querySelectorAll("[data-private]")].some(isPrivateField);
  if (reveal && mustBePrivate) reveal.value = "private";
  for (const option of reveal?.options ?? []) option.disabled = mustBePrivate && !option.selected;
  for (const question of box.querySelectorAll(".question-builder")) {
    const rule = scoringField(question, "rule");
    if (rule) {
      const cannotScore = !reveal || reveal.value === "private";
      rule.closest(".joined").hidden = cannotScore;
      if (cannotScore) rule.value = "";
    }
    showPoints(question);
    // With each player's own options, none need be shared.
    const options = field(question, "options");
    if (options && !options.placeholder) options.required = !field(question, "own_options")?.value;
  }
}

// Puts in the fields of the kind that is chosen. One with no starting value gets back what was typed under its name.
function showKind(box) {
  const typed = typedBefore.get(box) ?? {};
  for (const input of ownFields(box)) typed[input.dataset.field] = heldBy(input);
  typedBefore.set(box, typed);
  const kind = field(box, "kind").value;
  box.querySelector("[data-own-fields]").replaceChildren(allOf(`fields-of-${kind}`), allOf(`more-fields-of-${kind}`));
  typed.on ||= document.querySelector("#tappable option")?.value;
  for (const input of ownFields(box)) if (!heldBy(input)) fillField(input, typed[input.dataset.field] ?? "");
}

function questionForm(question, scoring) {
  const box = copyOf("question-template");
  box.dataset.key = question.key;
  field(box, "label").value = question.label ?? "";
  field(box, "kind").append(allOf("more-kinds"));
  if ("kind" in question) field(box, "kind").value = question.kind;
  showKind(box);
  for (const input of ownFields(box)) {
    const value = question[input.dataset.field];
    if (value !== undefined) fillField(input, value);
  }
  if (scoring?.question === question.key) {
    for (const input of box.querySelectorAll("[data-scoring]")) input.value = scoring[input.dataset.scoring] ?? 1;
  }
  return box;
}

function readField(input) {
  if ("lines" in input.dataset) return linesOf(input.value);
  // Pasted rows may end with blank cells, which count.
  return input.matches("textarea, [type=checkbox]") ? heldBy(input) : typedIn(input);
}

function readQuestion(box) {
  const question = { key: box.dataset.key, label: field(box, "label").value, kind: field(box, "kind").value };
  for (const input of ownFields(box)) {
    const value = readField(input);
    if (value || !("ifSet" in input.dataset)) question[input.dataset.field] = value;
  }
  return question;
}

export const readQuestions = (box) => [...box.querySelectorAll(".question-builder")].map(readQuestion);

export function readRound(box) {
  const questions = [...box.querySelectorAll(".question-builder")];
  const scored = questions.find((each) => scoringField(each, "rule")?.value);
  const seats = tickedSeats(box);
  return {
    title: field(box, "title").value,
    text: field(box, "text").value,
    seconds: readClock(box),
    seats: seats.length ? seats : null,
    questions: questions.map(readQuestion),
    reveal: field(box, "reveal").value,
    scoring: scored
      ? {
          rule: scoringField(scored, "rule").value,
          question: scored.dataset.key,
          points: typedIn(scoringField(scored, "points")) ?? 1,
        }
      : null,
  };
}

export const blankRound = (number) => ({ title: `Round ${number}`, questions: [{ key: "q1" }] });

// A draft may be from when the table was larger. Without a box for the seat, its round would become everyone's.
function addMissingSeat(box, seat) {
  const label = box.querySelector(".choices").appendChild(document.createElement("label"));
  const tick = Object.assign(document.createElement("input"), { type: "checkbox", value: seat });
  tick.toggleAttribute("data-seat", true);
  label.append(tick, `Seat ${seat + 1}, which this table does not have`);
}

// Fills the list of questions in `box`, and lets them be added, changed and removed.
function editQuestions(box, questions, scoring) {
  const list = box.querySelector("[data-questions]");
  const adder = box.querySelector("[data-add-question]");
  list.append(...questions.map((question) => questionForm(question, scoring)));
  adder.hidden = list.children.length >= MOST_QUESTIONS;
  showPrivacy(box);

  function addQuestion() {
    let number = 1;
    while (list.querySelector(`[data-key="q${number}"]`)) number += 1;
    field(list.appendChild(questionForm({ key: `q${number}` })), "label").focus();
  }

  box.addEventListener("click", ({ target }) => {
    if (target === adder) addQuestion();
    else if (target.closest("[data-remove-question]")) target.closest("fieldset").remove();
    else return;
    adder.hidden = list.children.length >= MOST_QUESTIONS;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  box.addEventListener("input", ({ target }) => {
    if (target.dataset.field === "kind") showKind(target.closest(".question-builder"));
    // A round scores one question at most.
    if (target.dataset.scoring === "rule" && target.value) {
      for (const other of list.querySelectorAll('[data-scoring="rule"]')) if (other !== target) other.value = "";
    }
    showPrivacy(box);
  });
}

// The questions of a secret move, which need have none.
export function questionList(questions) {
  const box = copyOf("question-list-template");
  editQuestions(box, questions);
  return box;
}

export function roundForm(round, names) {
  const box = copyOf("round-template");
  const shown = box.querySelector("[data-shown]");
  field(box, "title").value = round.title;
  field(box, "text").value = round.text ?? "";
  field(box, "reveal").append(allOf("more-reveals"));
  field(box, "reveal").value = round.reveal ?? "named";
  fillClock(box, round.seconds);
  for (const seat of round.seats ?? []) if (seat >= names.length) addMissingSeat(box, seat);
  for (const tick of box.querySelectorAll("[data-seat]")) tick.checked = round.seats?.includes(Number(tick.value));
  if (round.seats) box.querySelector("details").open = true;
  editQuestions(box, round.questions, round.scoring);

  async function preview() {
    const line = Object.assign(document.createElement("p"), { className: "outcome", role: "status" });
    shown.replaceChildren(line);
    await report(line, async () => {
      const round = readRound(box);
      const path = round.reveal === "private" ? `${box.closest("[data-path]").dataset.path}/desk` : "/house-game";
      const { html } = await post(`${path}/preview`, { round, names });
      if (!line.isConnected) return;
      shown.innerHTML = html;
      shown.scrollIntoView({ block: "nearest" });
    });
  }

  box.querySelector("[data-preview]").addEventListener("click", preview);
  box.addEventListener("input", () => shown.replaceChildren());
  return box;
}
