// A trial as plain data, which this tab keeps through a reload. The server only works out what follows from it.
// app/games/house_game/studio/trying/messages.py describes what is sent and answered.
import { trialKey } from "./address.js";

const MOST_STEPS = 5000;
const MOVES_BYTES = 512 * 1024;
const ANSWER_WITHIN = 45000;
const UNKNOWN_REVISION = 409;

export const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function recalled() {
  try {
    return JSON.parse(sessionStorage.getItem(trialKey()));
  } catch {
    return null;
  }
}

export const trial = {
  id: newToken(),
  seed: newToken(),
  seats: null,
  garnets: null,
  items: "",
  bots: [],
  // A move is `joined` if the same press made the one before it, so that they are stepped over together.
  moves: [],
  // How many of the moves the author wants played. After an edit, fewer may fit.
  at: 0,
  pinned: null,
  shown: null,
  // A failure that is at no move, such as a bot's, with the step and the script that it was met at.
  botFault: null,
  ...recalled(),
};

// The server's name for the setup and the moves, and the setup that it then had, as text.
let known = null;

export function save() {
  try {
    sessionStorage.setItem(trialKey(), JSON.stringify(trial));
  } catch {
    // With no storage, the trial lasts as long as the page.
  }
}

export function setMoves(moves) {
  Object.assign(trial, { moves, at: moves.length, botFault: null });
  known = null;
}

// Takes as many of a playtest's moves as a trial can hold.
export function setPlaytestMoves(played) {
  const moves = [];
  let size = 0;
  for (const { seat, action, turn, timeout } of played.slice(0, MOST_STEPS)) {
    const move = timeout ? { command: { do: "end-clock", turn } } : { command: { do: "move", turn, action }, by: seat };
    size += new Blob([JSON.stringify(move)]).size;
    if (size > MOVES_BYTES) break;
    moves.push(move);
  }
  setMoves(moves);
}

// The table's scripts keep what each viewer has typed and read, which is wrong for any other line of play.
export function forgetTables() {
  try {
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage)) if (key.includes(`/studio/try/${trial.id}/`)) storage.removeItem(key);
    }
  } catch {
    // Then nothing was kept.
  }
}

function post(request) {
  return fetch("/studio/try", {
    method: "POST",
    headers: { Accept: "application/json", "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout?.(ANSWER_WITHIN),
  });
}

// Returns the server's answer, and takes in any moves that it made. If it throws, the trial is as it was.
export async function ask(file, fields) {
  const { id, seed, seats, garnets, items, bots, pinned, shown, at, moves } = trial;
  const setup = { file, seed, seats, garnets, items };
  const request = { id, bots, pinned, shown, at, ...fields };
  const setupText = JSON.stringify(setup);
  let answer;
  let response;
  try {
    if (known?.setupText === setupText) response = await post({ ...request, revision: known.revision });
    if (!response || response.status === UNKNOWN_REVISION) response = await post({ ...request, setup, moves });
    answer = await response.json();
  } catch {
    throw new Error("The server cannot be reached, so nothing has changed.");
  }
  if (!response.ok) throw new Error(answer.detail);
  // A restart or a playtest's match has taken the place of the moves that were asked about.
  if (trial.moves !== moves) return null;
  known = { setupText, revision: answer.revision };
  if (answer.added.length) {
    const isOwnPress = fields.press.kind !== "start" && !fields.goesOn;
    const added = answer.added.map((move, place) => (place || !isOwnPress ? { ...move, joined: true } : move));
    Object.assign(trial, { moves: [...moves.slice(0, answer.at - added.length), ...added], at: answer.at });
  }
  return answer;
}

addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
