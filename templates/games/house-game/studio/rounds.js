// The form of a game of planned rounds. It writes each change into the draft, and says what is not ready yet.
import { blankRound, copyOf, fillClock, readClock, readRound, roundForm } from "../builder.js";
import { post, Refusal, report } from "../drafts.js";
import { draft } from "./draft.js";

const MOST_ROUNDS = 30;
const CHECK_AFTER_MS = 900;
const BLANK = { title: "House Game", rules: "", run_by: "dealer", min_players: 2, tokens: 2, prize: 5 };
const form = document.getElementById("plan");
const settings = document.getElementById("plan-settings");
const list = document.getElementById("plan-rounds");
const adder = document.getElementById("add-round");
const problem = document.getElementById("plan-problem");
const toScript = document.getElementById("to-script");
const names = JSON.parse(form.dataset.names);
let checkTimer;
let checks = 0;

// Numbers stay as they were typed, for the server to read.
function read() {
  return {
    ...Object.fromEntries(Object.keys(BLANK).map((name) => [name, form.elements[name].value])),
    rounds: [...list.children].map(readRound),
    turn_seconds: readClock(settings),
    reveal: form.elements.reveal.checked,
  };
}

// A draft may be broken, so a round may lack anything.
function cardOf(round, open = false) {
  const card = Object.assign(copyOf("planned-template"), { open });
  card.append(roundForm({ title: "", questions: [], ...round }, names));
  return card;
}

function numberRounds() {
  for (const [place, card] of [...list.children].entries()) {
    card.firstElementChild.textContent = `${place + 1}. ${readRound(card).title}`;
  }
  const isFull = list.children.length >= MOST_ROUNDS;
  for (const button of [adder, ...list.querySelectorAll('[data-round="copy"]')]) button.hidden = isFull;
}

function fill(file) {
  const rounds = file.rounds ?? [];
  for (const [name, usual] of Object.entries(BLANK)) form.elements[name].value = file[name] ?? usual;
  form.elements.reveal.checked = Boolean(file.reveal);
  fillClock(settings, file.turn_seconds);
  list.replaceChildren(...rounds.map((round) => cardOf(round, rounds.length === 1)));
  toScript.open = false;
  numberRounds();
  check();
}

function changed() {
  numberRounds();
  draft.update(read());
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, CHECK_AFTER_MS);
}

async function check() {
  const number = ++checks;
  let words = "";
  try {
    if (!draft.isScript()) await post("/house-game/file?finished=true", draft.file());
  } catch (error) {
    if (error instanceof Refusal && error.status !== 429) words = error.message;
  }
  if (number !== checks) return;
  problem.hidden = !words;
  problem.querySelector("p").textContent = words;
  problem.querySelector("button").hidden = !fieldAtFault();
}

// A problem starts with its place, such as: Round 2, question 1, "max".
function fieldAtFault() {
  const words = problem.querySelector("p").textContent;
  const [, round, question, name] = words.match(/^(?:Round (\d+),? ?)?(?:question (\d+),? ?)?(?:"(\w+)")?/);
  if (!round) return name === "turn_seconds" ? settings.querySelector("input") : form.elements[name];
  const card = list.children[round - 1];
  const box = question ? card?.querySelectorAll(".question-builder")[question - 1] : card;
  return box?.querySelector(`[data-field="${name}"]`) ?? box?.querySelector("[data-field]");
}

function showProblem() {
  const field = fieldAtFault();
  for (let box = field?.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  field?.focus();
  field?.scrollIntoView({ block: "center" });
}

function changeRound(card, action, offerUndo) {
  if (action === "up") card.previousElementSibling?.before(card);
  if (action === "copy") card.after(cardOf(readRound(card)));
  if (action === "remove") {
    const place = [...list.children].indexOf(card);
    card.remove();
    offerUndo(`Round ${place + 1} is removed.`, "Bring back", () => {
      list.insertBefore(card, list.children[place] ?? null);
      changed();
    });
  }
  changed();
}

async function writeScript(turnInto) {
  const sent = JSON.stringify(draft.file());
  const played_as = toScript.querySelector("select").value;
  const { file, differences } = await post("/house-game/as-script/file", { file: draft.file(), played_as });
  if (JSON.stringify(draft.file()) !== sent) throw new Refusal("The game has changed meanwhile, so press again.");
  turnInto(file, differences);
}

// `offerUndo` and `turnInto` are plan.js's.
export function begin({ offerUndo, turnInto }) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (!toScript.contains(target)) changed();
  });
  // The second half of a double tap is passed over.
  list.addEventListener("click", ({ target, detail }) => {
    const action = target.dataset.round;
    if (action && detail < 2) changeRound(target.closest("#plan-rounds > details"), action, offerUndo);
  });
  adder.addEventListener("click", ({ detail }) => {
    if (detail > 1) return;
    list.append(cardOf(blankRound(list.children.length + 1), true));
    changed();
  });
  problem.querySelector("button").addEventListener("click", showProblem);
  toScript.querySelector("button").addEventListener("click", () => {
    report(toScript.querySelector(".outcome"), () => writeScript(turnInto));
  });
  draft.onChange((file, { replaced }) => {
    if (replaced && !draft.isScript()) fill(file);
  });
  if (!draft.isScript()) fill(draft.file());
  document.getElementById("plan-loading").hidden = true;
  form.hidden = false;
}
