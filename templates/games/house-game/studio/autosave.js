// Keeps each change of the draft in the browser at once, and saves it to the server shortly after.
// Every change has an id, and a save names those that it was based on. So the server can tell a conflict from a save
// whose answer was lost. See app/games/house_game/studio/saved/store.py.
import { changeAddress } from "./address.js";
import { draft } from "./draft.js";
import { drafts, forget, keep, newId } from "./unsaved.js";

const QUIET_FOR = 1200;
const AT_LEAST_EVERY = 10000;
const RETRY_AFTER = 4000;
const ANSWERED_WITHIN = 30000;
const MOST_UNANSWERED = 50;
const page = document.getElementById("saving").dataset;
const slot = newId();

let game = page.game || null;
let key = newId();
// The last edit that the server is known to have, and then those that were sent with no answer.
let basedOn = page.edit ? [page.edit] : [];
// The id of the latest change, or null if the server has it.
let edit = null;
let seen = JSON.stringify(draft.file());
let standsApart = false;
let isKept = true;
let hasIdentity = Boolean(page.visitor);
let unsavedSince = 0;
let timer;
let sending = Promise.resolve();
let listener = () => {};
// One of new, local, saving, saved, waiting, conflict, gone, signed-out and refused.
let state = game ? "saved" : "new";

function become(next, detail = "") {
  state = next;
  listener(state, detail);
}

function keepInBrowser() {
  const title = document.getElementById("studio-title").textContent;
  isKept = keep(slot, { key, game, file: draft.file(), title, edit, basedOn });
}

// After a reload, this address leads back to what is on the page.
function showAddress() {
  const query = new URLSearchParams(page.origin);
  if (!game) query.set("draft", key);
  changeAddress(`/studio/${game ?? "new"}${String(query) && `?${query}`}`);
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

function changed(file, { replaced }) {
  if (JSON.stringify(file) === seen) return;
  seen = JSON.stringify(file);
  if (state === "new") showAddress();
  unsavedSince ||= Date.now();
  standsApart ||= replaced;
  edit = newId();
  keepInBrowser();
  if (["new", "saved"].includes(state)) become(hasIdentity ? "saving" : "local");
  if (hasIdentity && state !== "gone") saveIn(Math.min(QUIET_FOR, unsavedSince + AT_LEAST_EVERY - Date.now()));
}

// Returns the answer's JSON and its status, which is 0 if none came.
export async function ask(address, fields) {
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(ANSWERED_WITHIN) };
  if (fields) {
    // page.js adds the page's id to a form's values, by which the server knows a repeat.
    const form = Object.assign(document.createElement("form"), { method: "post" });
    document.body.append(form);
    Object.assign(options, { method: "POST", body: new FormData(form) });
    form.remove();
    for (const [name, value] of Object.entries(fields)) options.body.set(name, value);
    // Only a short request may outlast its page.
    options.keepalive = document.hidden && JSON.stringify(fields).length < 15000;
  }
  try {
    const response = await fetch(address, options);
    return { ...(await response.json()), status: response.status };
  } catch {
    return { status: 0, detail: "The server did not answer. Try again." };
  }
}

function refused({ status, detail }) {
  if (status === 0 || status === 429 || status >= 500) {
    if (hasIdentity) saveIn(RETRY_AFTER);
    return become("waiting", detail);
  }
  if (status === 401) hasIdentity = false;
  become({ 401: "signed-out", 404: "gone" }[status] ?? "refused", detail);
}

async function send(name) {
  if (game && !edit) return;
  if (!edit) showAddress();
  edit ??= newId();
  const sent = { edit, game: JSON.stringify(draft.file()), based_on: basedOn.join(" "), apart: standsApart };
  const wasConflict = state === "conflict";
  // The server may store it and the answer be lost, or the page be closed first.
  if (!basedOn.includes(edit)) basedOn = [...basedOn.slice(0, 1), ...basedOn.slice(1).slice(-MOST_UNANSWERED), edit];
  keepInBrowser();
  unsavedSince = 0;
  const answer = await ask(game ? `/studio/${game}/file` : "/studio/file", { ...sent, draft: key, name });
  if (answer.status !== 200) return refused(answer);
  hasIdentity = true;
  game = answer.id;
  basedOn = [answer.edit];
  if (sent.apart) standsApart = false;
  if (edit === sent.edit) edit = null;
  showAddress();
  if (edit) keepInBrowser();
  else forget(slot);
  if (edit) saveIn(QUIET_FOR);
  if (!answer.conflict) become(edit ? "saving" : "saved");
  else if (!wasConflict) become("conflict");
}

// Saves take turns. Resolves to whether the server now has the draft as the game.
function save(name = "") {
  clearTimeout(timer);
  sending = sending.then(() => send(name));
  return sending.then(() => state === "saved" || (state === "saving" && save()));
}

// Puts a file on the page without taking it for a change.
function show(file) {
  seen = JSON.stringify(file);
  draft.replace(file);
  seen = JSON.stringify(draft.file());
}

function take(latest) {
  show(latest.file);
  clearTimeout(timer);
  [basedOn, edit] = [[latest.edit], null];
  forget(slot);
  become("saved");
}

// A page with nothing unsaved follows what was done in another tab or on another device.
async function catchUp() {
  if (state === "signed-out" || (state === "waiting" && hasIdentity)) return save();
  if (state !== "saved") return;
  const known = basedOn[0];
  const latest = await ask(`/studio/${game}/latest?known=${known}`);
  if (state !== "saved" || basedOn[0] !== known) return;
  if ([401, 404].includes(latest.status)) return refused(latest);
  if (!latest.file) return;
  take(latest);
  ringside.tell("This game was changed elsewhere, and this page now shows that.", { done: true });
}

// Brings back what an earlier page could not save. If the game has moved on since, saving it finds the conflict.
function recover() {
  const wanted = new URLSearchParams(location.search).get("draft");
  const found = drafts().filter((each) => (game ? each.game === game : each.key === wanted));
  for (const each of found) if (each.edit === page.edit) forget(each.slot);
  const latest = found.find((each) => each.edit !== page.edit);
  if (!latest) {
    if (wanted) ringside.tell("That draft is not in this browser. If it was saved, it is among your games.");
    return;
  }
  show(latest.file);
  // A draft of a game that is out of reach starts a new one.
  const isOrphan = latest.game && !game;
  ({ key, basedOn, edit } = isOrphan ? { key, basedOn: [], edit: newId() } : latest);
  keepInBrowser();
  if (isKept) forget(latest.slot);
  showAddress();
  if (isOrphan)
    ringside.tell("This draft is of a game that was deleted, or is under another name. It is a new game now.");
  become(hasIdentity ? "saving" : "local");
  if (hasIdentity) save();
}

export const autosave = {
  save,
  game: () => game,
  state: () => state,
  edit: () => basedOn[0],
  isKept: () => isKept,

  // `onState` is told each new state, with the server's words for a refusal.
  start(onState) {
    listener = onState;
    recover();
    draft.onChange(changed);
    changed(draft.file(), {});
    addEventListener("online", catchUp);
    addEventListener("focus", catchUp);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) catchUp();
      else if (edit && hasIdentity) save();
    });
    addEventListener("beforeunload", (event) => edit && !isKept && event.preventDefault());
  },

  // Ends a conflict. The side that is not chosen stays among the versions.
  async choose(side) {
    await save();
    const before = seen;
    const latest = await ask(`/studio/${game}/latest`);
    if (!latest.file) return ringside.tell(latest.detail);
    if (side === "other") return edit || before !== seen ? undefined : take(latest);
    [basedOn, edit, standsApart] = [[latest.edit], newId(), true];
    become("saving");
    await save();
  },

  saveAsNew(name) {
    [game, key, basedOn, edit] = [null, newId(), [], newId()];
    showAddress();
    become("saving");
    return save(name);
  },
};
