// The Playtest tab: it starts a job, follows it, and says when its results are out of date.
import { draft } from "./draft.js";
import { ask, remember, remembered } from "./playtest_job.js";
import { showResults } from "./playtest_results.js";

const ASK_EVERY_MS = 1000;
// The buttons that start and stop take each other's place, so a double tap must not reach the other.
const SETTLING_MS = 600;
const byId = (name) => document.getElementById(`playtest-${name}`);
const [form, seats, matches] = ["form", "seats", "matches"].map(byId);

// The job as the server last told it, and the game file that it plays.
let job = null;
let tested = null;
let isStarting = false;
let settlesAt = 0;
let timer = null;
// Counts the presses, so that an answer from before the latest is dropped.
let presses = 0;

// A script sets the rest of its file itself. The fields of any other may come back in another order.
function essence(file) {
  if (file.run_by === "script") return JSON.stringify([file.script, Object.keys(file.pictures ?? {}).sort()]);
  return JSON.stringify(file, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

function draw() {
  const isEdited = Boolean(job) && essence(tested) !== essence(draft.file());
  const isSame = job && !isEdited && seats.value === String(job.seats ?? "") && matches.value === String(job.matches);
  byId("about").hidden = Boolean(job);
  byId("edited").hidden = !isEdited;
  // The same game gets the same matches, so there is nothing to gain by playing them again.
  byId("start").hidden = isSame && (job.going || job.complete);
  byId("start").textContent = job ? "Run it again" : "Run a playtest";
  byId("start").toggleAttribute("aria-busy", isStarting);
  byId("results").classList.toggle("outdated", isEdited);
  byId("working").hidden = !job?.going;
  if (!job?.going) return;
  const [played, planned] = [job.played, job.planned].map((count) => count.toLocaleString("en"));
  byId("count").textContent = job.planned ? `Played ${played} of ${planned} matches` : "Starting…";
  Object.assign(byId("progress"), { max: job.planned || 1, value: job.played });
}

function say(text, { isUnseen = false } = {}) {
  if (byId("status").textContent !== text) byId("status").textContent = text;
  byId("status").classList.toggle("unseen", isUnseen || !text);
}

function take(state) {
  job = state;
  remember(job);
  if (job.html !== null) showResults(job.html);
  if (job.complete) say("The playtest has finished.", { isUnseen: true });
  else say(job.going ? "" : job.problem || `Stopped after ${job.played.toLocaleString("en")} of its matches.`);
  const hadFocus = document.activeElement?.closest("#playtest-start, #playtest-stop");
  draw();
  if (hadFocus && !hadFocus.offsetParent) byId("results").focus({ preventScroll: true });
  followSoon();
}

function followSoon() {
  clearTimeout(timer);
  if (job?.going) timer = setTimeout(follow, ASK_EVERY_MS);
}

async function follow() {
  if (document.hidden || draft.tab() !== "playtest") return followSoon();
  const before = presses;
  try {
    const state = await ask(job, `?seen=${encodeURIComponent(job.version)}`);
    if (before === presses) take(state);
  } catch (error) {
    if (before === presses) fail(error);
  }
}

function fail(error) {
  if (error.isGone && job) job = { ...job, going: false, complete: false };
  say(error.message);
  draw();
  followSoon();
}

async function start() {
  if (isStarting || performance.now() < settlesAt) return;
  isStarting = true;
  presses++;
  clearTimeout(timer);
  draw();
  const file = draft.file();
  const values = new FormData();
  values.set("seats", seats.value);
  values.set("matches", matches.value);
  values.set("game", JSON.stringify(file));
  try {
    const started = await ask(null, "", { method: "POST", body: values });
    remember(started);
    const state = await ask(started, "");
    [tested, isStarting, settlesAt] = [file, false, performance.now() + SETTLING_MS];
    take(state);
  } catch (error) {
    isStarting = false;
    fail(error);
  }
}

async function stop() {
  if (isStarting || performance.now() < settlesAt) return;
  byId("count").textContent = "Stopping…";
  const before = ++presses;
  try {
    await ask(job, "/stop", { method: "POST" });
    const state = await ask(job, "");
    settlesAt = performance.now() + SETTLING_MS;
    if (before === presses) take(state);
  } catch (error) {
    if (before === presses) fail(error);
  }
}

async function openFailure(button) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  const file = tested;
  try {
    const failure = await ask(job, `/failures/${button.dataset.failure}`);
    document.dispatchEvent(new CustomEvent("studio:try", { detail: { ...failure, file } }));
  } catch (error) {
    ringside.tell(error.message, { beside: button });
    if (error.isGone) fail(error);
  }
  button.removeAttribute("aria-busy");
}

// After a reload, it finds the job that this browser last started for this game.
async function resume() {
  const earlier = remembered();
  if (!earlier || presses) return;
  try {
    const [state, file] = await Promise.all([ask(earlier, ""), ask(earlier, "/game")]);
    if (presses) return;
    tested = file;
    seats.value = state.seats ?? "";
    matches.value = state.matches;
    take(state);
  } catch (error) {
    if (presses) return;
    if (error.isGone) remember(null);
    else setTimeout(resume, 3 * ASK_EVERY_MS);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});
form.addEventListener("change", draw);
byId("stop").addEventListener("click", stop);
byId("results").addEventListener("click", ({ target }) => {
  const [failure, line] = [target.closest("[data-failure]"), target.closest("[data-line]")];
  if (failure) openFailure(failure);
  if (line) draft.showLine(Number(line.dataset.line), line.parentElement.querySelector("[data-message]").textContent);
});
draft.onChange(draw);
resume();
