// The editor of game files.
import { blankRound, copyOf, fillClock, readClock, readRound, roundForm } from "./builder.js";
import { post, postOnce, report, save, saved } from "./drafts.js";

const MOST_ROUNDS = 30;
const BLANK = {
  title: "House Game",
  rules: "",
  run_by: "dealer",
  min_players: 2,
  rounds: [],
  tokens: 2,
  prize: 5,
  reveal: false,
};
const form = document.getElementById("editor");
const game = document.getElementById("game");
const list = document.getElementById("rounds");
const undo = document.getElementById("undo");
const names = JSON.parse(form.dataset.names);
const notice = document.getElementById("loaded");
const { title, rules, run_by, min_players, tokens, prize, reveal } = form.elements;
const useScript = document.getElementById("use-script");
let replaced;
// A loaded game that is run by a script, which this page can only pass on.
let scripted = null;
// The room's game as this page found it, until the host has been told that it has changed.
let basedOn = JSON.parse(form.dataset.file);

function read() {
  return {
    title: title.value,
    rules: rules.value,
    run_by: run_by.value,
    min_players: min_players.value,
    rounds: [...list.children].map(readRound),
    turn_seconds: readClock(game),
    tokens: tokens.value,
    prize: prize.value,
    reveal: reveal.checked,
  };
}

function planned(round, open = false) {
  const card = Object.assign(copyOf("planned-template"), { open });
  card.append(roundForm(round, names));
  return card;
}

function label() {
  [...list.children].forEach((card, place) => {
    card.firstElementChild.textContent = `${place + 1}. ${readRound(card).title}`;
  });
  document.getElementById("add-round").hidden = list.children.length >= MOST_ROUNDS;
}

function changed() {
  label();
  save("game", { ...read(), basis: form.dataset.file });
}

function fill(given) {
  const file = { ...BLANK, ...given };
  for (const field of [title, rules, run_by, min_players, tokens, prize]) field.value = file[field.name];
  reveal.checked = file.reveal;
  fillClock(game, file.turn_seconds);
  list.replaceChildren(...file.rounds.map((round) => planned(round)));
  label();
}

function remember() {
  replaced = read();
  undo.hidden = false;
}

function replaceWith(file) {
  remember();
  fill(file);
  changed();
}

async function download() {
  const file = await post("/house-game/file?finished=true", read());
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`${JSON.stringify(file, null, 2)}\n`], { type: "application/json" }));
  link.download = `${file.title}.json`;
  link.click();
  return "Saved. Load it from the lobby of any House Game.";
}

async function useInRoom(file = read()) {
  try {
    await postOnce("game", `${form.dataset.path}/game-file`, { file, based_on: basedOn });
  } catch (error) {
    if (error.status === 409) basedOn = null;
    throw error;
  }
  save("game", null);
  location.assign(form.dataset.path);
}

form.addEventListener("input", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  report(form.querySelector(".saving .outcome"), event.submitter?.value === "use" ? useInRoom : download);
});
// The browser cannot point at a field inside a closed drawer.
form.addEventListener(
  "invalid",
  ({ target }) => target.closest("#rounds > details, #game > details")?.setAttribute("open", ""),
  true,
);

list.addEventListener("click", ({ target }) => {
  const card = target.closest("#rounds > details");
  const action = target.dataset.round;
  if (action === "up") card.previousElementSibling?.before(card);
  if (action === "copy" && list.children.length < MOST_ROUNDS) card.after(planned(readRound(card)));
  if (action === "remove") {
    remember();
    card.remove();
  }
  if (action) changed();
});

document.getElementById("add-round").addEventListener("click", ({ detail }) => {
  if (detail > 1) return;
  list.append(planned(blankRound(list.children.length + 1), true));
  changed();
});

document.getElementById("start-from").addEventListener("change", ({ target }) => {
  if (target.value) replaceWith(JSON.parse(target.value));
  notice.textContent = "";
  target.value = "";
});

document.getElementById("load").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  await report(notice, async () => {
    const loaded = await post(`/house-game/file?seats=${names.length}`, file);
    scripted = loaded.script ? loaded : null;
    if (useScript) useScript.hidden = !scripted;
    if (!scripted) {
      replaceWith(loaded);
      return `Loaded ${file.name}.`;
    }
    const where = useScript ? "" : " In a House Game’s lobby, choose Use a script, and upload the file there.";
    return `${loaded.title} is run by a script, so it cannot be edited here.${where}`;
  });
  target.value = "";
});

useScript?.querySelector("button").addEventListener("click", () => {
  report(useScript.querySelector(".outcome"), () => useInRoom(scripted));
});

undo.addEventListener("click", () => {
  fill(replaced);
  changed();
  undo.hidden = true;
  notice.textContent = "";
});

// A draft comes back by itself only while the room's game is still the one that it began from.
function begin() {
  const draft = saved("game");
  const isStale = draft && form.dataset.path && draft.basis !== form.dataset.file;
  fill(draft && !isStale ? draft : basedOn);
  form.hidden = false;
  notice.textContent = draft ? "This is the draft that you left in this browser." : "";
  if (!isStale) return;
  replaced = draft;
  undo.hidden = false;
  notice.textContent = "The room’s game has changed since you left a draft here, so this is the room’s game.";
}

begin();
