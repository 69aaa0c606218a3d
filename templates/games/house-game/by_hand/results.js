// One paste of a round's results: the server previews what it would award, tell and announce, and then it is sent.
import { post, postOnce, Refusal, report, save, saved } from "../drafts.js";

const PAUSE_IN_TYPING = 200;
// Long enough that the second half of a double tap finds nothing new under it.
const PAUSE_AFTER_SENDING = 600;
const resultsForm = () => document.getElementById("desk-results");
const desk = () => document.getElementById("desk");
const isRoundOpen = () => document.getElementById("building").hasAttribute("data-round-open");
// What the dealer has chosen for each column, and whether 1,200 is twelve hundred.
const choices = saved("results choices") ?? { uses: {}, grouped: false };
const seen = new WeakSet();
// The actions of the preview on show. There are none while it is out of date.
let actions = [];
let edits = 0;
let lastClosed;

function say(form, text) {
  const line = form.querySelector(":scope > .outcome");
  line.textContent = text;
  line.classList.add("problem");
}

async function preview(form) {
  const edit = edits;
  const text = form.elements.cells.value;
  const shown = form.querySelector("[data-shown]");
  form.querySelector("[data-sent-before]").hidden = text !== saved("results sent");
  if (!text.trim()) return shown.replaceChildren();
  try {
    const answer = await post(`${desk().dataset.path}/desk/results`, { text, ...choices });
    if (edit !== edits) return;
    const controls = () => [...shown.querySelectorAll("select, input")];
    const focused = controls().indexOf(document.activeElement);
    shown.innerHTML = answer.html;
    controls()[focused]?.focus({ preventScroll: true });
    actions = answer.actions;
  } catch (error) {
    if (edit !== edits) return;
    shown.replaceChildren();
    say(form, error instanceof Refusal ? error.message : "The server did not answer. Paste the cells again.");
  }
}

function noteEdit(form, { dataset, value, checked }) {
  if ("useOf" in dataset) choices.uses[dataset.useOf] = value;
  if ("grouped" in dataset) choices.grouped = checked;
  save("results choices", choices);
  save("results", form.elements.cells.value || null);
  actions = [];
  form.querySelector(".send-results button")?.setAttribute("disabled", "");
  say(form, "");
  edits += 1;
  const edit = edits;
  setTimeout(() => edit === edits && preview(form), PAUSE_IN_TYPING);
}

function showNextRound() {
  if (!desk() || isRoundOpen()) return;
  document.getElementById("building").open = true;
  document.querySelector("#next-round .primary").scrollIntoView({ block: "center" });
}

async function send(form) {
  const text = form.elements.cells.value;
  await postOnce("results", `${desk().dataset.path}/desk`, { actions });
  save("results sent", text);
  if (form.elements.cells.value === text) {
    save("results", null);
    actions = [];
    form.elements.cells.value = "";
    form.querySelector("[data-sent-before]").hidden = true;
    form.querySelector("[data-shown]").replaceChildren();
  }
  setTimeout(showNextRound, PAUSE_AFTER_SENDING);
  return "The results are sent.";
}

// A dealer who has pasted results before will want to again, as soon as a round has closed.
function followMatch() {
  const form = resultsForm();
  if (!form) return;
  const drawer = form.closest("details");
  if (!seen.has(form)) {
    seen.add(form);
    form.elements.cells.value ||= saved("results") ?? "";
    drawer.open ||= Boolean(form.elements.cells.value);
    preview(form);
  }
  const closed = isRoundOpen() ? null : desk().dataset.opened;
  if (closed === lastClosed) return;
  lastClosed = closed;
  const isBusy = document.activeElement.closest(".tool[open] :is(input, textarea)");
  if (!saved("results sent") || isBusy || form.elements.cells.value) return;
  drawer.open = closed !== null;
  say(form, "");
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.id === "desk-results") noteEdit(target.form, target);
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "desk-results") return;
  event.preventDefault();
  if (actions.length) report(event.target.querySelector(":scope > .outcome"), () => send(event.target));
});

document.addEventListener("room:updated", followMatch);
followMatch();
