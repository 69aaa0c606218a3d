// The dealer's desk: it sends each form as the dealer's actions, and keeps what is typed until then.
import { blankRound, readRound, roundForm, tickedSeats } from "./builder.js";
import "./by_hand/results.js";
import "./by_hand/secret_moves.js";
import { forget, post, postOnce, Refusal, report, save, saved, savedForAll, saveForAll, unanswered } from "./drafts.js";
import { items } from "./items.js";
import { pin, welcomePinForm } from "./pinning.js";

const AUTO_CLOSE = "auto-close";
const desk = () => document.getElementById("desk");
const names = () => JSON.parse(desk().dataset.names);
const turn = () => Number(document.querySelector("[data-turn]").dataset.turn);
const column = (form, name) => [...form.querySelectorAll(`[name="${name}"]`)];
const fieldsOf = (form) => [...form.querySelectorAll("input, textarea, select")];
const seen = new WeakSet();
const bases = new WeakMap();
let stage;
// The place in the plan of the round in the builder, or null for an extra round.
let planned = null;
// Settles once all cells that were pasted into an announcement have become tables.
let tabling;

// These have modules of their own. Each gives its form's `actions`, and once they are `sent`, says so and clears it.
const TOOLS = { items, pin };

const ACTIONS = {
  open(form) {
    const place = planned === null ? { extra: true } : { planned };
    return [{ round: readRound(form), auto_close: form.elements.auto_close.checked, ...place }];
  },
  announce: ({ elements }) => [{ text: elements.text.value }],
  roll: ({ elements }) => [{ dice: elements.dice.value, sides: elements.sides.value }],
  deal(form) {
    const seats = tickedSeats(form);
    const { items: lines, each } = form.elements;
    return [{ items: lines.value, each: each.value, seats: seats.length ? seats : null }];
  },
  tell: (form) => column(form, "notes").flatMap(({ value }, seat) => (value.trim() ? { seat, text: value } : [])),
  award(form) {
    const [points, garnets] = ["points", "garnets"].map((name) => column(form, name).map(({ value }) => value.trim()));
    const isPublic = form.elements.audience.value === "public";
    const rows = points.map((typed, seat) => ({ seat, points: typed, garnets: garnets[seat] ?? "", public: isPublic }));
    return rows.filter((row) => row.points || row.garnets);
  },
  finish(form) {
    const named = (role) => fieldsOf(form).flatMap((each) => (each.value === role ? Number(each.dataset.seat) : []));
    return [{ winners: named("winners"), candidates: named("candidates") }];
  },
};

// What a form's draft depends on: for the result, the points and who has left the season.
// For any other, the round and who has each seat.
function basisOf(form) {
  if (form.dataset.desk === "finish") return document.getElementById("finish-basis").dataset.basis;
  return `${desk().dataset.opened} ${desk().dataset.names}`;
}

// Something with data-when="kind:text table" is shown only while its form's field `kind` has one of those values.
function showWhatApplies(form) {
  for (const element of form.querySelectorAll("[data-when]")) {
    const [name, values] = element.dataset.when.split(":");
    element.hidden = !values.split(" ").includes(form.elements[name].value);
  }
}

function warn(form, text) {
  Object.assign(form.querySelector("[data-stale]"), { textContent: text, hidden: !text });
}

// A result starts again when what it depends on changes. Typed words are kept, with a warning.
function checkBasis(form) {
  const basis = basisOf(form);
  const draft = saved(form.id);
  const isStale = Boolean(draft) && draft.basis !== basis;
  if (form.dataset.desk !== "finish") {
    if (isStale) warn(form, "You typed this before the round or the players changed. Check it before you send it.");
    return;
  }
  if (isStale || bases.get(form) !== basis) form.reset();
  bases.set(form, basis);
  if (!isStale) return;
  forget(form.id);
  warn(form, "The points or the players have changed since you chose, so this starts again from the ranking.");
}

// A field is known by its name and its place among those of that name, so a new column does not shift the rest.
function keyedFields(form) {
  const counts = {};
  return fieldsOf(form).map((field) => {
    counts[field.name] = (counts[field.name] ?? 0) + 1;
    return [field.id || `${field.name} ${counts[field.name]}`, field];
  });
}

function keep(form) {
  const basis = basisOf(form);
  if (form.dataset.desk === "open") {
    const { at, auto_close } = form.elements;
    return save(form.id, { ...readRound(form), closesAt: at.value, autoClose: auto_close.checked, planned, basis });
  }
  const typed = keyedFields(form).map(([key, field]) => [key, field.type === "checkbox" ? field.checked : field.value]);
  save(form.id, { ...Object.fromEntries(typed), basis });
}

function build(round, place) {
  planned = place;
  document.getElementById("builder").replaceChildren(roundForm(round, names()));
}

function buildFrom({ value, dataset }) {
  build(JSON.parse(value), dataset.place ? Number(dataset.place) : null);
}

const blank = () => ({ ...blankRound(1), title: desk().dataset.nextTitle });

// A match's first round closes as this browser's last match did.
function usuallyClosesItself() {
  return desk().dataset.last ? "autoClose" in desk().dataset : Boolean(savedForAll(AUTO_CLOSE));
}

// The server knows only what was asked, which lacks the rows of players who sat out. This browser may know what was typed.
function lastRound() {
  const { last, opened } = desk().dataset;
  const typed = saved("last-round");
  return typed?.number >= Number(opened) ? typed.round : JSON.parse(last || null);
}

// Most games ask the same every round, and a blank one would reveal by name what the last kept secret.
function startFresh() {
  const next = document.querySelector("#start-from [data-place]:not([data-played])");
  const last = lastRound();
  document.getElementById("next-round").elements.auto_close.checked = usuallyClosesItself();
  if (next) buildFrom(next);
  else build(last ? { ...last, title: blank().title } : blank(), null);
}

function isEdited(field) {
  if (field.matches("select")) {
    const usual = field.querySelector("[selected]") ?? field.options[0];
    return Boolean(usual) && !usual.selected;
  }
  return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// On a slow link the dealer may have typed before this script came, and that is newer than any draft.
function restore(form) {
  const draft = saved(form.id);
  bases.set(form, basisOf(form));
  if (form.dataset.desk === "open") {
    form.elements.at.value ||= draft?.closesAt ?? "";
    if (form.elements.at.value) document.getElementById("set-time").open = true;
    form.elements.auto_close.checked = Boolean(draft?.autoClose);
    return draft ? build(draft, draft.planned ?? null) : startFresh();
  }
  const edited = fieldsOf(form).filter(isEdited);
  for (const [key, field] of keyedFields(form)) {
    if (!draft || !(key in draft) || edited.includes(field)) continue;
    field[field.type === "checkbox" ? "checked" : "value"] = draft[key];
  }
  if (draft) form.closest("details").open = true;
  else if (edited.length) keep(form);
}

async function send(form) {
  const type = form.dataset.desk;
  if (type === "announce") await tabling;
  const actions = (await (TOOLS[type]?.actions ?? ACTIONS[type])(form)).map((action) => ({ type, ...action }));
  if (!actions.length) throw new Refusal("Fill in at least one row.");
  const { at, zone } = form.elements;
  const number = Number(desk().dataset.opened) + 1;
  const deadline = at?.value ? { closes_at: at.value, zone: zone.value } : {};
  const { moves } = await postOnce(form.id, `${desk().dataset.path}/desk`, { actions, ...deadline }, { turn: turn() });
  save(form.id, null);
  save(`${form.id} used`, true);
  form.toggleAttribute("data-used", true);
  warn(form, "");
  if (type in TOOLS) return TOOLS[type].sent(form);
  if (type === "open") {
    at.value = "";
    saveForAll(AUTO_CLOSE, actions[0].auto_close);
    save("last-round", { number, round: actions[0].round });
    return startFresh();
  }
  const audience = form.elements.audience?.value;
  if (type !== "roll") form.reset();
  if (audience) form.elements.audience.value = audience;
  showWhatApplies(form);
  form.querySelector("[data-problems]")?.replaceChildren();
  if (type === "award" || type === "tell") return `Sent to ${moves} of ${names().length} players.`;
  return "Done. It is in the log.";
}

// The cells are pasted as they are, so a slow link holds up no typing and a lost answer loses nothing.
async function makeTable(box, text) {
  const { table } = await post("/house-game/table", { text });
  const start = box.value.indexOf(text);
  if (!table || start < 0) return;
  const end = start + text.length;
  box.setRangeText(`${start ? "\n\n" : ""}${table}\n\n`, start, end, box.selectionStart === end ? "end" : "preserve");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function thousandsButton(name) {
  const line = Object.assign(document.createElement("li"), { className: "row" });
  const button = Object.assign(document.createElement("button"), { type: "button" });
  Object.assign(button.dataset, { fill: name, grouped: "true" });
  line.appendChild(button).append("Read them as thousands");
  return line;
}

async function fillColumn(form, name, grouped) {
  const text = form.querySelector("[data-pasted]").value;
  const pasted = { text, names: names(), numbers: name !== "notes", heading: name, grouped };
  const { values, problems, is_ambiguous } = await post("/house-game/column", pasted);
  column(form, name).forEach((field, seat) => {
    field.value = values[seat];
  });
  const lines = problems.map((problem) => Object.assign(document.createElement("li"), { textContent: problem }));
  if (is_ambiguous) lines.push(thousandsButton(name));
  form.querySelector("[data-problems]").replaceChildren(...lines);
  keep(form);
  return "Filled in. Check the rows, and then send them.";
}

function welcomeForms() {
  for (const form of document.querySelectorAll("[data-desk]")) {
    if (!seen.has(form)) restore(form);
    seen.add(form);
    checkBasis(form);
    showWhatApplies(form);
    form.toggleAttribute("data-used", Boolean(saved(`${form.id} used`)));
  }
  welcomePinForm();
  const building = document.getElementById("building");
  const isFree = !building?.hasAttribute("data-round-open");
  const now = `${desk()?.dataset.opened} ${isFree}`;
  if (!building || now === stage) return;
  stage = now;
  // After a close come results and awards, which an open builder would push two screens down.
  const isFirst = !desk().dataset.last;
  // The round has opened, though the answer that said so was lost.
  if (unanswered("next-round")?.turn < turn()) {
    forget("next-round");
    warn(document.getElementById("next-round"), "");
    document.getElementById("closes-at").value = "";
  }
  const takesTurns = lastRound()?.seats?.length === 1;
  building.open =
    isFirst ||
    (isFree && takesTurns) ||
    (isFree && Boolean(saved("next-round"))) ||
    building.contains(document.activeElement.closest("input, textarea"));
  // An untouched builder follows the match, so that it offers the right round next.
  if (!saved("next-round")) startFresh();
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("[data-desk]");
  if (target.id === "start-from" && target.value) {
    if (target.value === "blank") build(blank(), null);
    else buildFrom(target.selectedOptions[0]);
    target.value = "";
  }
  if (!form) return;
  warn(form, "");
  showWhatApplies(form);
  keep(form);
});

document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
  if (!target.matches("#desk-announce textarea") || !text.includes("\t")) return;
  const failed = () => warn(target.form, "The cells were not made into a table. Paste them again.");
  tabling = Promise.all([tabling, makeTable(target, text).catch(failed)]);
});

document.addEventListener("submit", (event) => {
  const form = event.target.closest("[data-desk]");
  if (!form) return;
  event.preventDefault();
  report(form.querySelector(":scope > .outcome"), () => send(form));
});

document.addEventListener("click", ({ target }) => {
  const { fill, grouped } = target.dataset;
  if (fill) report(target.form.querySelector(":scope > .outcome"), () => fillColumn(target.form, fill, grouped));
});

document.addEventListener("room:updated", welcomeForms);
welcomeForms();
document.documentElement.toggleAttribute("data-desk-ready", true);
