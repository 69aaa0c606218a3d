// Reaching a playtest on the server, and remembering which one belongs to this page's game.
const NO_ANSWER = "The server did not answer. Check your connection.";
const PATIENCE_MS = 30_000;
// Games that are not saved share a path, and differ in their query.
const storageKey = () => `playtest ${location.pathname}${location.pathname === "/studio/new" ? location.search : ""}`;
let current = null;
let storedUnder = storageKey();

// Returns the server's JSON. An error has a sentence for the author, and `isGone` if the job is no longer kept.
export async function ask(job, path, options = {}) {
  const headers = { Accept: "application/json", "Playtest-Secret": job?.secret ?? "" };
  const address = `/studio/playtests${job ? `/${job.id}` : ""}${path}`;
  let response, answer;
  try {
    response = await fetch(address, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    answer = await response.json();
  } catch {
    throw new Error(NO_ANSWER);
  }
  if (!response.ok) throw Object.assign(new Error(answer.detail ?? NO_ANSWER), { isGone: response.status === 404 });
  return answer;
}

export function remembered() {
  try {
    return JSON.parse(localStorage.getItem(storageKey()));
  } catch {
    return null;
  }
}

// Saving a new game changes the page's address, and its playtest moves with it.
export function remember(job) {
  current = job && { id: job.id, secret: job.secret };
  try {
    localStorage.removeItem(storedUnder);
    storedUnder = storageKey();
    if (current) localStorage.setItem(storedUnder, JSON.stringify(current));
  } catch {
    // With no storage, the same press after a reload still finds the same job.
  }
}

for (const type of ["pagehide", "visibilitychange"]) {
  addEventListener(type, () => current && storedUnder !== storageKey() && remember(current));
}
