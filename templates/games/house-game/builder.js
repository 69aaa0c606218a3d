// Turns a round into a form and back. The form's markup is in builder.html.
import { post, report } from "./drafts.js";

const MOST_QUESTIONS = 10;
const RANGES = { number: [1, 10], seats: [1, 1] };

export const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
export const linesOf = (text) => text.split("\n").flatMap((line) => line.trim() || []);
export const tickedSeats = (box) => [...box.querySelectorAll("[data-seat]:checked")].map((tick) => Number(tick.value));
const field = (box, name) => box.querySelector(`[data-field="${name}"]`);
// As it was typed, for the server to read.
const numberIn = (input) => input.value.trim() || null;

export function readClock(box) {
  const [amount, unit] = box.querySelectorAll("[data-clock] :is(input, select)");
  return numberIn(amount) && `${numberIn(amount)} ${unit.selectedOptions[0].text}`;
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

// Shows only the fields of this kind of question. The rest are disabled, so that they are not required.
function showKind(box) {
  const kind = field(box, "kind").value;
  const rule = field(box, "rule");
  if (rule.selectedOptions[0]?.dataset.for !== kind) rule.value = "";
  for (const part of box.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").some((word) => word === kind || word === rule.value);
    if (part.matches("option")) part.disabled = part.hidden;
  }
  for (const input of box.querySelectorAll("[data-field]")) input.disabled = Boolean(input.closest("[hidden]"));
}

function questionForm(question, scoring) {
  const box = copyOf("question-template");
  const scored = scoring?.question === question.key ? scoring : {};
  const [min, max] = RANGES.number;
  const values = { min, max, points: 1, ...question, ...scored, options: question.options?.join("\n") };
  box.dataset.key = question.key;
  for (const input of box.querySelectorAll("[data-field]")) input.value = values[input.dataset.field] ?? "";
  showKind(box);
  return box;
}

function readQuestion(box) {
  const question = { key: box.dataset.key, label: field(box, "label").value, kind: field(box, "kind").value };
  if (question.kind === "choice") question.options = linesOf(field(box, "options").value);
  if (question.kind in RANGES) for (const end of ["min", "max"]) question[end] = numberIn(field(box, end));
  return question;
}

export function readRound(box) {
  const questions = [...box.querySelectorAll(".question-builder")];
  const scored = questions.find((each) => field(each, "rule").value);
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
          rule: field(scored, "rule").value,
          question: scored.dataset.key,
          points: numberIn(field(scored, "points")) ?? 1,
        }
      : null,
  };
}

export const blankRound = (number) => ({ title: `Round ${number}`, questions: [{ key: "q1", kind: "number" }] });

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
    field(list.appendChild(questionForm({ key: `q${number}`, kind: "number" })), "label").focus();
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
    if (target.dataset.field === "kind" && target.value in RANGES) {
      [field(question, "min").value, field(question, "max").value] = RANGES[target.value];
    }
    // A round scores one question at most.
    if (target.dataset.field === "rule" && target.value) {
      for (const other of list.children) if (other !== question) field(other, "rule").value = "";
    }
    for (const each of list.children) showKind(each);
  });
  return box;
}
