// What someone has typed and not yet sent, kept across reloads, and requests that are safe to send again.
const keyOf = (name) => `${location.pathname}${location.search} ${name}`;

// These are for this page alone, and the next two for every House Game in this browser.
export const saved = (name) => savedForAll(keyOf(name));
export const save = (name, value) => saveForAll(keyOf(name), value);

export function savedForAll(name) {
  try {
    return JSON.parse(localStorage.getItem(`house ${name}`));
  } catch {
    return null;
  }
}

export function saveForAll(name, value) {
  try {
    if (value === null) localStorage.removeItem(`house ${name}`);
    else localStorage.setItem(`house ${name}`, JSON.stringify(value));
  } catch {
    // With no storage, a reload empties the form.
  }
}

export class Refusal extends Error {}

export async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    headers: { Accept: "application/json", "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(30000),
  });
  const answer = await response.json();
  if (response.ok) return answer;
  const error = new (response.status < 500 ? Refusal : Error)(answer.detail);
  throw Object.assign(error, { status: response.status });
}

const slotOf = (name) => `${name} unanswered`;
export const unanswered = (name) => saved(slotOf(name))?.body;

export function forget(name) {
  save(name, null);
  save(slotOf(name), null);
}

// Until the server has answered, the same `content` keeps its id and `extra`, so it is applied once, even after a reload.
export async function postOnce(name, path, content, extra = {}) {
  const slot = slotOf(name);
  const text = JSON.stringify(content);
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const body = saved(slot)?.text === text ? saved(slot).body : { ...content, ...extra, id };
  save(slot, { text, body });
  try {
    const answer = await post(path, body);
    save(slot, null);
    return answer;
  } catch (error) {
    if (error instanceof Refusal) save(slot, null);
    throw error;
  }
}

// Runs `work` unless it is running already, and shows in `line` how it went.
const busy = new WeakSet();
export async function report(line, work) {
  if (busy.has(line)) return;
  busy.add(line);
  line.toggleAttribute("data-settling", true);
  const show = (text, isProblem) => {
    line.textContent = text;
    line.classList.toggle("problem", isProblem);
  };
  // The second half of a double tap must find it busy, however fast the server is.
  const doubleTap = new Promise((resolve) => setTimeout(resolve, 400));
  show("Sending…", false);
  try {
    show((await work()) ?? "", false);
  } catch (error) {
    show(error instanceof Refusal ? error.message : "The server did not answer. Try again: it will count once.", true);
  }
  await doubleTap;
  busy.delete(line);
  line.toggleAttribute("data-settling", false);
}
