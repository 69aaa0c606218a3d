// The drafts that only this browser has. Each is removed once the server has stored it.
// A draft is { key, game, file, title, edit, basedOn, at }. `game` is null until it has been saved once.
const PREFIX = "studio-draft:";

export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Returns false if the browser has no room, or allows no storage.
export function keep(slot, draft) {
  try {
    localStorage.setItem(PREFIX + slot, JSON.stringify({ ...draft, at: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export function forget(slot) {
  try {
    localStorage.removeItem(PREFIX + slot);
  } catch {
    // Nothing could be kept either.
  }
}

// Latest first, each with its `slot`. Every open page has a slot of its own, so no tab writes over another's draft.
export function drafts() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    const found = names.map((name) => ({ ...JSON.parse(localStorage[name]), slot: name.slice(PREFIX.length) }));
    return found.sort((first, second) => second.at - first.at);
  } catch {
    return [];
  }
}
