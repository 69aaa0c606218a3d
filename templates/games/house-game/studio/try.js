// Try it: turns the author's presses and edits into requests, one at a time, and shows each answer.
import { draft } from "./draft.js";
import { frames } from "./try_frames.js";
import { drawSetup, listenToSetup } from "./try_setup.js";
import { ask, forgetTables, newToken, save, setMoves, setPlaytestMoves, trial } from "./try_trial.js";

const SETTLES_IN = 500;
const PAUSE_IN_TYPING = 900;
const STEPS_LISTED = 40;
const MOST_LISTED = 5001;
const ONLOOKERS = { public: "A spectator", dealer: "The dealer’s view" };
const root = document.getElementById("try");
const byId = (name) => document.getElementById(`try-${name}`);
const fileText = () => JSON.stringify(draft.file());
const nameOf = (viewer) => ONLOOKERS[viewer] ?? `Seat ${viewer + 1}`;

// The last whole answer, and the game file that it was for.
let latest = null;
let triedFile = null;
let fault = null;
let listed = 0;
let queue = Promise.resolve();
let waiting = 0;
let isRefreshing = false;
let marksNextFault = false;
let typingTimer;

const reached = () => latest?.at ?? 0;

function inTurn(work) {
  waiting += 1;
  root.setAttribute("aria-busy", "true");
  queue = queue
    .then(work)
    .catch((error) => showStatus(error.message, { canRetry: true }))
    .finally(() => {
      waiting -= 1;
      root.setAttribute("aria-busy", waiting > 0);
      save();
    });
  return queue;
}

function showNotice(name, text) {
  byId(name).hidden = !text;
  const words = byId(name).querySelector("span, samp");
  if (words.textContent !== (text ?? "")) words.textContent = text ?? "";
}

function showStatus(text, { canRetry = false } = {}) {
  showNotice("status", text);
  byId("retry").hidden = !canRetry;
}

function drawViewers(scene) {
  const seatOption = (seat) => {
    const tags = [trial.bots.includes(seat) && "bot", scene.awaited.includes(seat) && "to move"].filter(Boolean);
    return new Option([nameOf(seat), ...tags].join(" · "), seat);
  };
  const follows = new Option(trial.pinned === null ? `Following: ${nameOf(scene.viewer)}` : "Whoever must move", "");
  const onlookers = Object.entries(ONLOOKERS).map(([viewer, name]) => new Option(name, viewer));
  byId("viewer").replaceChildren(follows, ...[...Array(scene.seats).keys()].map(seatOption), ...onlookers);
  byId("viewer").value = trial.pinned ?? "";
}

function misfitWords({ at, misfit, scene }) {
  if (misfit) return `Your moves stop fitting at step ${misfit.step} of ${trial.at}, ${misfit.reason}`;
  return scene && at < trial.at ? `The script fails at step ${at} of ${trial.at}. Your later moves are kept.` : "";
}

function draw(answer) {
  const { scene, at } = answer;
  const { botFault } = trial;
  fault = answer.fault ?? (botFault?.at === at && botFault.script === draft.file().script ? botFault : null);
  showStatus(scene?.note);
  showNotice("fault", fault?.message);
  Object.assign(byId("line"), { hidden: !fault?.line, textContent: `Line ${fault?.line}` });
  showNotice("misfit", misfitWords(answer));
  showNotice("printed", answer.printed.split("\n").slice(-2).join("\n"));
  byId("list").textContent = `Step ${at}`;
  byId("back").disabled = !at;
  byId("forward").disabled = !scene || at >= trial.moves.length || at < trial.at;
  for (const name of ["end-clock", "round"]) byId(name).disabled = !scene?.is_playing;
  Object.assign(byId("slider"), { max: trial.moves.length, value: at });
  byId("step-list").innerHTML = answer.steps;
  drawSetup(scene);
  if (scene) drawViewers(scene);
}

// A long trial is played again a second at a time.
async function caughtUp(file, fields) {
  let answer = await ask(file, fields);
  while (answer?.is_catching_up) {
    const before = answer.at;
    showStatus(`Playing the moves again: step ${before} of ${fields.at ?? trial.at}…`);
    answer = await ask(file, fields);
    if (answer?.is_catching_up && answer.at <= before) throw new Error("The server is too busy for this trial.");
  }
  return answer;
}

// Asks the server, with a `press` or without, and shows the answer.
async function send({ press = null, by = trial.shown, goesOn = false, isRewound = false } = {}) {
  const [file, text] = [draft.file(), fileText()];
  const isOnward = text === triedFile && !isRewound;
  const at = press && press.kind !== "start" ? reached() : trial.at;
  const answer = await caughtUp(file, { press, goesOn, listed, at, shown: by });
  if (!answer) return null;
  const { scene } = answer;
  // A press is made at the step that was reached, so its answer knows nothing of the moves that did not fit.
  if (press && answer.at < trial.at) answer.misfit ??= latest?.misfit;
  if (answer.fault && scene?.is_playing) trial.botFault = { ...answer.fault, at: answer.at, script: file.script };
  else if (answer.added.length) trial.botFault = null;
  if (scene && trial.pinned !== scene.viewer) trial.pinned = null;
  trial.shown = scene?.viewer ?? trial.shown;
  [latest, triedFile] = [answer, text];
  save();
  if (isRewound) forgetTables();
  const title = scene && `The table: ${nameOf(scene.viewer)}`;
  if (scene) await frames.show(scene, { title, isOnward, mayBeTapped: press?.kind === "command", onCommand });
  else frames.dim();
  draw(answer);
  if (answer.refusal && !["command", "start"].includes(press.kind)) ringside.tell(answer.refusal);
  // On a phone the code is on another tab, which the fault's own button opens.
  const isCodeInView = document.getElementById("pane-write").offsetParent;
  if ((press || marksNextFault) && fault?.line && isCodeInView) draft.showLine(fault.line, fault.message);
  marksNextFault = false;
  // Anything else that the author has asked for meanwhile stops the bots.
  if (answer.goes_on && waiting === 1) inTurn(() => send({ press: answer.goes_on, goesOn: true }));
  return answer;
}

// The table's own scripts say how a command went, as they do in a match.
function onCommand({ id, ...command }, by, reply) {
  inTurn(async () => {
    try {
      const answer = await send({ press: { kind: "command", command }, by });
      if (id || answer?.refusal) reply({ id, refusal: answer?.refusal, field: answer?.field });
    } catch (error) {
      reply({ id, refusal: error.message });
    }
  });
}

// Shows the trial with the game as it now is, unless it does already.
export function refresh() {
  if (isRefreshing || draft.tab() !== "try") return;
  isRefreshing = true;
  inTurn(() => {
    isRefreshing = false;
    if (fileText() === triedFile) return;
    if (!latest) showStatus("Dealing…");
    return send();
  });
}

// Opens a playtest's match at its last move. The author holds every seat.
export function takeMatch({ file, seats, seed, garnets = null, moves, line, message }) {
  Object.assign(trial, { seats, seed: String(seed), garnets, items: "", bots: [], pinned: null, shown: null });
  setPlaytestMoves(moves);
  if (message) trial.botFault = { line, message, at: trial.at, script: file?.script };
  if (trial.at < moves.length) ringside.tell(`A trial holds only the first ${trial.at} steps of that match.`);
  marksNextFault = true;
  inTurn(() => send({ isRewound: true }));
}

function goTo(at) {
  trial.at = at;
  return send({ isRewound: true });
}

function stepBack() {
  let at = Math.max(0, reached() - 1);
  while (at > 0 && trial.moves[at].joined) at -= 1;
  return goTo(at);
}

function stepForward() {
  let at = Math.min(reached() + 1, trial.moves.length);
  while (trial.moves[at]?.joined) at += 1;
  return goTo(at);
}

function restart(changes) {
  Object.assign(trial, { shown: null, ...changes });
  setMoves([]);
  // While the sheet is open, the bots' seats are still being chosen.
  return send({ press: byId("setup").open ? null : { kind: "start" }, isRewound: true });
}

function list(count) {
  listed = Math.min(count, MOST_LISTED);
  byId("steps").hidden = !listed;
  byId("list").setAttribute("aria-expanded", listed > 0);
  return listed ? send() : null;
}

// A button takes no second press until its first is done, and has had time to be seen.
function onPress(name, work) {
  const button = byId(name);
  button.addEventListener("click", () => {
    if ("settling" in button.dataset) return;
    button.dataset.settling = "";
    button.closest("dialog")?.close();
    const seen = new Promise((resolve) => setTimeout(resolve, SETTLES_IN));
    Promise.all([inTurn(work), seen]).then(() => delete button.dataset.settling);
  });
}

const pressing = (kind) => () => send({ press: { kind } });

onPress("back", stepBack);
onPress("forward", stepForward);
onPress("end-clock", pressing("end-clock"));
onPress("round", pressing("round"));
onPress("match", pressing("match"));
onPress("bots-move", pressing("bots"));
onPress("same-luck", () => restart());
onPress("new-luck", () => restart({ seed: newToken() }));
onPress("list", () => list(listed ? 0 : STEPS_LISTED));
onPress("printed", () => list(STEPS_LISTED));
onPress("retry", () => send({ isRewound: true }));
byId("line").addEventListener("click", () => draft.showLine(fault.line, fault.message));
byId("slider").addEventListener("change", ({ target: { valueAsNumber } }) => inTurn(() => goTo(valueAsNumber)));
byId("step-list").addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (waiting) return;
  if (step) inTurn(() => Promise.all([list(0), goTo(Number(step.dataset.step))]));
  else if (target.closest("[data-earlier-steps]")) inTurn(() => list(listed * 4));
});
byId("viewer").addEventListener("change", ({ target: { value } }) => {
  const seat = value === "" ? null : Number(value);
  inTurn(() => {
    trial.pinned = value in ONLOOKERS ? value : seat;
    return send();
  });
});
listenToSetup({
  onSeats: (seats) => inTurn(() => restart({ seats })),
  onStakes: () => inTurn(() => send({ isRewound: true })),
  onClose(haveBotsChanged) {
    // A button of the sheet has closed it, and has its own work to do.
    if (byId("setup").querySelector("[data-settling]")) return;
    if (haveBotsChanged || !trial.moves.length) inTurn(pressing("start"));
  },
});
draft.onChange(() => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(refresh, PAUSE_IN_TYPING);
});
