// Turns a round into a form and back. The form's markup is in builder.html, and each kind of question's own
// fields are in its template in questions/.
import { post, report } from "./drafts.js";

const MOST_QUESTIONS = 10;
// For each question, what its own fields last held, under whichever kind.
const typedBefore = new WeakMap();

export const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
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

// Puts in the fields of the kind that is chosen. One with no starting value gets back what was typed under its name.
function showKind(box) {
  const typed = typedBefore.get(box) ?? {};
  for (const input of ownFields(box)) typed[input.dataset.field] = input.value;
  typedBefore.set(box, typed);
  const template = document.getElementById(`fields-of-${field(box, "kind").value}`);
  box.querySelector("[data-own-fields]").replaceChildren(template?.content.cloneNode(true) ?? "");
  for (const input of ownFields(box)) input.value ||= typed[input.dataset.field] ?? "";
}

function questionForm(question, scoring) {
  const box = copyOf("question-template");
  box.dataset.key = question.key;
  field(box, "label").value = question.label ?? "";
  if ("kind" in question) field(box, "kind").value = question.kind;
  showKind(box);
  for (const input of ownFields(box)) {
    const value = question[input.dataset.field];
    if (value !== undefined) input.value = [value].flat().join("\n");
  }
  if (scoring?.question === question.key) {
    for (const input of box.querySelectorAll("[data-scoring]")) input.value = scoring[input.dataset.scoring] ?? 1;
  }
  showPoints(box);
  return box;
}

function readQuestion(box) {
  const question = { key: box.dataset.key, label: field(box, "label").value, kind: field(box, "kind").value };
  for (const input of ownFields(box)) {
    question[input.dataset.field] = "lines" in input.dataset ? linesOf(input.value) : typedIn(input);
  }
  return question;
}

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

export function roundForm(round, names) {
  const box = copyOf("round-template");
  const list = box.querySelector("[data-questions]");
  const adder = box.querySelector("[data-add-question]");
  const shown = box.querySelector("[data-shown]");
  field(box, "title").value = round.title;
  field(box, "text").value = round.text ?? "";
  field(box, "reveal").value = round.reveal ?? "named";
  fillClock(box, round.seconds);
  for (const seat of round.seats ?? []) if (seat >= names.length) addMissingSeat(box, seat);
  for (const tick of box.querySelectorAll("[data-seat]")) tick.checked = round.seats?.includes(Number(tick.value));
  if (round.seats) box.querySelector("details").open = true;
  list.append(...round.questions.map((question) => questionForm(question, round.scoring)));
  adder.hidden = list.children.length >= MOST_QUESTIONS;

  function addQuestion() {
    let number = 1;
    while (list.querySelector(`[data-key="q${number}"]`)) number += 1;
    field(list.appendChild(questionForm({ key: `q${number}` })), "label").focus();
  }

  async function preview() {
    const line = Object.assign(document.createElement("p"), { className: "outcome", role: "status" });
    shown.replaceChildren(line);
    await report(line, async () => {
      const { html } = await post("/house-game/preview", { round: readRound(box), names });
      if (!line.isConnected) return;
      shown.innerHTML = html;
      shown.scrollIntoView({ block: "nearest" });
    });
  }

  box.addEventListener("click", ({ target }) => {
    if (target.closest("[data-preview]")) return preview();
    if (target === adder) addQuestion();
    else if (target.closest("[data-remove-question]")) target.closest("fieldset").remove();
    else return;
    adder.hidden = list.children.length >= MOST_QUESTIONS;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  box.addEventListener("input", ({ target }) => {
    const question = target.closest(".question-builder");
    shown.replaceChildren();
    if (target.dataset.field === "kind") showKind(question);
    // A round scores one question at most.
    if (target.dataset.scoring === "rule" && target.value) {
      for (const other of list.querySelectorAll('[data-scoring="rule"]')) if (other !== target) other.value = "";
    }
    for (const each of list.children) showPoints(each);
  });
  return box;
}
