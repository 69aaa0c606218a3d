// Adds, names, replaces and removes the pictures that a script shows with picture(name).
import { draft } from "./draft.js";

const MOST_PICTURES = 50;
const LONGEST_NAME = 40;
const [section, list, count, status] = ["game-pictures", "picture-list", "picture-count", "picture-status"].map((id) =>
  document.getElementById(id),
);
const pane = document.getElementById("pane-write");
const { chooseFiles, filesIn, markupOf, upload } = await import(
  document.querySelector("[data-box-script]").dataset.boxScript
);

// Pairs of a name and an id.
const pictures = () => Object.entries(draft.file().pictures ?? {});
const isTaken = (name) => pictures().some(([each]) => each === name);
const keep = (pairs, more = {}) => draft.update({ pictures: Object.fromEntries(pairs), ...more });

function say(words, isError = false) {
  Object.assign(status, { textContent: words, className: isError ? "problem" : "hint" });
  if (isError) status.scrollIntoView({ block: "nearest" });
}

// The server reads a name in the same way.
const tidied = (name) => name.normalize("NFC").replace(/\s+/g, " ").trim();

function nameFor(file) {
  const stem = tidied(file.name.replace(/\.\w+$/, "").slice(0, LONGEST_NAME - 3)).toLowerCase() || "image";
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem} ${number}`;
  return name;
}

async function withUpload(file, use) {
  section.open = true;
  try {
    const id = await upload(file, say);
    say("");
    use(id);
    return true;
  } catch (error) {
    say(`${file.name}: ${error.message}`, true);
    return false;
  }
}

async function add(files) {
  for (const file of files) {
    if (pictures().length >= MOST_PICTURES) return say(`A game has at most ${MOST_PICTURES} pictures.`, true);
    const isAdded = await withUpload(file, (id) => {
      const same = pictures().find(([, each]) => each === id);
      if (same) say(`You have that one already, as “${same[0]}”.`);
      else keep([...pictures(), [nameFor(file), id]]);
    });
    if (!isAdded) return;
  }
}

function rename(row, typed) {
  const [before, name] = [row.dataset.name, tidied(typed)];
  const isFree = name && (name === before || !isTaken(name));
  say(isFree ? "" : name ? `Another picture is called “${name}”.` : "A picture needs a name.", !isFree);
  if (isFree) row.dataset.name = name;
  row.querySelector("input").value = row.dataset.name;
  if (isFree) keep(pictures().map(([each, id]) => [each === before ? name : each, id]));
}

const ACTS = {
  insert({ name, id }) {
    const detail = { code: `picture(${JSON.stringify(name)})`, inText: markupOf(id) };
    document.dispatchEvent(new CustomEvent("studio:insert", { detail }));
    section.open = false;
  },
  async replace(row) {
    const [file] = await chooseFiles();
    await withUpload(file, (id) => {
      // The rules may show it too.
      const script = draft.file().script.replaceAll(row.id, id);
      keep(
        pictures().map(([name, each]) => [name, name === row.name ? id : each]),
        { script },
      );
    });
  },
  remove({ name }) {
    keep(pictures().filter(([each]) => each !== name));
  },
};

function newRow(name, id) {
  const row = document.getElementById("picture-row").content.firstElementChild.cloneNode(true);
  Object.assign(row.dataset, { name, id });
  Object.assign(row.querySelector("img"), { src: `/pictures/${id}`, alt: name });
  row.querySelector("input").value = name;
  return row;
}

// A row that is still right stays, and with it the focus and any tap that is under way.
function draw() {
  const now = pictures();
  const isFor = (row, [name, id]) => row.dataset.name === name && row.dataset.id === id;
  for (const row of [...list.children]) if (!now.some((pair) => isFor(row, pair))) row.remove();
  for (const [place, pair] of now.entries()) {
    if (![...list.children].some((row) => isFor(row, pair))) list.insertBefore(newRow(...pair), list.children[place]);
  }
  count.textContent = now.length || "";
  section.hidden = !draft.isScript();
}

// It comes before the code editor, which would take a dropped file for text.
function take(event) {
  const files = draft.isScript()
    ? filesIn(event).filter((file) => /^image\/|\.hei[cf]$/i.test(file.type || file.name))
    : [];
  if (!files.length) return;
  event.preventDefault();
  event.stopPropagation();
  add(files);
}

document
  .getElementById("add-pictures")
  .addEventListener("click", async () => add(await chooseFiles({ multiple: true })));
list.addEventListener("change", ({ target }) => rename(target.closest("li"), target.value));
// The second half of a double tap would remove the next picture.
list.addEventListener("click", ({ target, detail: clicks }) => {
  if (clicks < 2) ACTS[target.closest("[data-does]")?.dataset.does]?.(target.closest("li").dataset);
});
document.addEventListener("paste", take, true);
pane.addEventListener("drop", take, true);
section.addEventListener("dragover", (event) => event.preventDefault());
draft.onChange(draw);
draw();
