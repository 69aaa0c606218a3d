// The desk's tool for pinning panels: its preview, moving a piece on that, and editing what is pinned. desk.js sends
// its form and keeps its draft.
import { tickedSeats } from "./builder.js";
import { forget, post, postOnce, Refusal, report, saved } from "./drafts.js";

const PAUSE_IN_TYPING = 400;
const DOUBLE_TAP = 500;
const byId = (id) => document.getElementById(id);
const pinForm = () => byId("desk-pin");
const outcome = () => pinForm().querySelector(":scope > .outcome");
const parsed = ({ value }) => (value ? JSON.parse(value) : null);
const welcomed = new WeakSet();

// What stands on each space of the previewed board, as text, or null if the preview is of something else.
let cells = null;
// The latest board that was previewed, and the text that it came from.
let previewed = {};
let chosen = null;
let lastTap = {};
let timer;
let previews = 0;
// Settles once the form's text has every move that was made on the preview, to false if one was lost.
let changing = Promise.resolve(true);

function valuesOf(form) {
  const { title, kind, text, picture, headings, viewers, replaces, base } = form.elements;
  return {
    title: title.value,
    kind: kind.value,
    text: text.value,
    picture: picture.value,
    headings: headings.checked,
    seats: viewers.value === "some" ? tickedSeats(form) : null,
    replaces: parsed(replaces),
    base: parsed(base),
  };
}

function fill(form, values) {
  const { elements } = form;
  for (const name of ["title", "kind", "text", "picture"]) elements[name].value = values[name] ?? "";
  for (const name of ["replaces", "base"]) elements[name].value = values[name] ? JSON.stringify(values[name]) : "";
  elements.headings.checked = values.headings ?? true;
  elements.viewers.value = values.seats ? "some" : "everyone";
  for (const tick of form.querySelectorAll("[data-seat]")) tick.checked = values.seats?.includes(Number(tick.value));
  edited(form);
  // It holds only what is pinned already, so there is no draft to keep.
  forget(form.id);
}

const edited = (form) => form.elements.title.dispatchEvent(new Event("input", { bubbles: true }));
const empty = (form) => fill(form, { kind: "text" });

function showState(form) {
  const { kind, text, replaces } = form.elements;
  text.wrap = kind.value === "text" ? "soft" : "off";
  for (const button of form.querySelectorAll("[data-unpin], [data-start-again]")) button.hidden = !replaces.value;
  const [label, box] = [byId("pin-space"), byId("pin-cell")];
  label.hidden = !cells;
  label.firstElementChild.textContent = chosen
    ? `On ${chosen}${cells[chosen] ? ". Tap where it goes." : ""}`
    : "Tap a piece or a space to change it.";
  if (box.disabled !== !chosen || box.dataset.space !== chosen) box.value = cells?.[chosen] ?? "";
  box.disabled = !chosen;
  box.dataset.space = chosen;
  for (const spot of form.querySelectorAll("[data-spot]")) {
    spot.toggleAttribute("data-chosen", spot.dataset.spot === chosen);
  }
}

function loadPanelStyles({ dataset }) {
  if (!document.head.querySelector(`link[href="${dataset.styles}"]`)) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: dataset.styles }));
  }
  // Without it a board still shows, and takes taps.
  import(dataset.keys).catch(() => {});
}

function showPreview(form, answer) {
  const area = byId("pin-preview");
  const focused = area.querySelector("[data-spot]:focus")?.id;
  const { scrollLeft, scrollTop } = area.querySelector(".board-view") ?? {};
  area.innerHTML = answer.html;
  if (answer.html) loadPanelStyles(area);
  if (answer.problem) {
    area.append(Object.assign(document.createElement("p"), { className: "hint", textContent: answer.problem }));
  }
  if (scrollLeft || scrollTop) area.querySelector(".board-view")?.scrollTo(scrollLeft, scrollTop);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  cells = answer.cells ?? null;
  previewed = answer;
  if (!cells) chosen = null;
  showState(form);
}

const ask = (values, change) =>
  post("/house-game/panel/preview", { form: values, change, names: JSON.parse(byId("desk").dataset.names) });

async function preview(form) {
  clearTimeout(timer);
  const [number, values] = [++previews, valuesOf(form)];
  const hasContent = values.kind === "picture" ? values.picture : values.text.trim();
  const failed = (error) => ({ html: "", problem: error instanceof Refusal ? error.message : "No preview came." });
  const answer = hasContent ? await ask(values).catch(failed) : { html: "" };
  if (number === previews && form.isConnected) showPreview(form, answer);
}

// Changes go to the server one after another, since each starts from the text that the last one gave.
function changeBoard(form, change) {
  chosen = null;
  showState(form);
  changing = changing.then(async (wasWhole) => {
    const values = valuesOf(form);
    try {
      const answer = await ask(values, change);
      if (form.elements.text.value !== values.text) return false;
      form.elements.text.value = answer.text;
      edited(form);
      clearTimeout(timer);
      previews += 1;
      showPreview(form, answer);
      return wasWhole;
    } catch (error) {
      const why = error instanceof Refusal ? error.message : "The server did not answer, so the board is as it was.";
      outcome().textContent = why;
      outcome().classList.add("problem");
      return false;
    }
  });
}

function tap(form, space, time) {
  const isRepeat = lastTap.space === space && time - lastTap.time < DOUBLE_TAP;
  lastTap = { space, time };
  if (isRepeat || !cells) return;
  if (chosen && chosen !== space && cells[chosen]) return changeBoard(form, { space: chosen, to: space });
  chosen = chosen === space ? null : space;
  showState(form);
}

const mayDropDraft = (form) =>
  !(saved(form.id) && form.elements.text.value.trim()) || confirm("Drop what you have typed here, and not pinned?");

async function edit(form, key) {
  const address = `${byId("desk").dataset.path}/desk/panel?key=${key}`;
  const response = await fetch(address, { headers: { Accept: "application/json" } });
  const values = await response.json();
  if (!response.ok) throw new Refusal(values.detail);
  chosen = null;
  fill(form, values);
  await preview(form);
  if (cells) form.querySelector("[data-unpin]").scrollIntoView({ block: "nearest" });
}

async function unpin(form) {
  const action = { type: "unpin", origin: parsed(form.elements.replaces) };
  await postOnce(form.id, `${byId("desk").dataset.path}/desk`, { actions: [action] });
  form.elements.replaces.value = "";
  showState(form);
  return "It is unpinned. Press Pin it to bring it back.";
}

export const pin = {
  async actions(form) {
    const isWhole = await changing;
    changing = Promise.resolve(true);
    if (!isWhole) throw new Refusal("A change to the board was not made. Check the preview, and pin it again.");
    return [{ form: valuesOf(form) }];
  },

  // A board stays in the form, ready for its next move.
  sent(form) {
    const values = valuesOf(form);
    const base = previewed.text === values.text ? previewed.board : values.base;
    if (values.kind === "grid") fill(form, { ...values, base, replaces: { title: values.title, seats: values.seats } });
    else empty(form);
    return "It is pinned.";
  },
};

function previewSoon({ target }) {
  const form = target.closest("#desk-pin");
  if (!form || target.id === "pin-cell") return;
  outcome().textContent = "";
  showState(form);
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_IN_TYPING, form);
}

document.addEventListener("input", previewSoon);

document.addEventListener("change", ({ target }) => {
  if (target.id === "pin-cell" && chosen) changeBoard(target.form, { space: chosen, cell: target.value });
});

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "pin-cell" || event.key !== "Enter") return;
  event.preventDefault();
  event.target.blur();
});

// Cells that are pasted into an empty text are meant as a table.
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (!target.matches("#desk-pin [name=text]") || target.value.trim()) return;
  const { kind } = target.form.elements;
  if (kind.value === "text" && clipboardData.getData("text/plain").includes("\t")) kind.value = "table";
});

document.addEventListener("click", ({ target, timeStamp }) => {
  const form = target.closest("#desk-pin");
  if (!form) return;
  const [spot, entry] = [target.closest("[data-spot]"), target.closest("[data-edit]")];
  if (spot) tap(form, spot.dataset.spot, timeStamp);
  else if (entry && mayDropDraft(form)) report(outcome(), () => edit(form, entry.dataset.edit));
  else if (target.closest("[data-unpin]")) report(outcome(), () => unpin(form));
  else if (target.closest("[data-start-again]") && mayDropDraft(form)) empty(form);
});

// Call it once desk.js has put any draft back.
export function welcomePinForm() {
  const form = pinForm();
  if (!form) return;
  showState(form);
  if (!welcomed.has(form)) preview(form);
  welcomed.add(form);
}
