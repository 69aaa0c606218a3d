// Answering in the dock: taps on a panel's cards and spaces, answers that one tap sends, and opening an offer.
// Every pick is held by a form's own controls, which table.js keeps and sends. The marks are drawn from those.
const FINGER_WIDTH = 24;
const MARKS = ["legal", "chosen", "target"];
const ORDER_BADGE = '<g class="order"><circle r="34"></circle><text></text></g>';

// The id of the offer's form that is open, the question that its player has aimed at, and the panel that leads.
let openOffer = null;
let aimedAt = null;
let leadingPanel = null;
let shownForm = null;
let lastTap = null;
let lastPressed = null;
let sentFrom = null;
let isByKeyboard = false;
let isBrowsingByArrows = false;
const seen = new WeakSet();

const all = (selector, within = document) => [...(within?.querySelectorAll(selector) ?? [])];
const ownForm = () => document.querySelector("#dock:not([inert]) #own-round form");
const activeForm = () => (openOffer && document.getElementById(openOffer)) || ownForm();
const inputsOf = (question) => all("input", question);
const movesOf = (question) => JSON.parse(question.dataset.moves);
const isMove = (question) => "moves" in question.dataset;
const isRanked = (question) => Boolean(question.querySelector("[data-ranked]"));
const panelOf = (question) =>
  all("#pinned [data-pinned]").find(({ dataset }) => dataset.pinned === question.dataset.on);
const spotsOf = (question) => all("[data-spot]", panelOf(question) ?? null);
const nameOf = (spot, question) => spot.dataset.end ?? spot.dataset[question.dataset.by];

// In a ranking, table.js gives each tick its place.
function ticksOf(question) {
  const ticks = inputsOf(question).filter(({ checked }) => checked);
  return isRanked(question) ? ticks.sort((one, other) => one.dataset.place - other.dataset.place) : ticks;
}

const picksOf = (question) =>
  (isMove(question) ? inputsOf : ticksOf)(question)
    .map(({ value }) => value)
    .filter(Boolean);

const isAnswered = (question) => picksOf(question).length >= (isMove(question) ? 2 : (question.dataset.least ?? 1));
const isFull = (question) => picksOf(question).length >= (isMove(question) ? 2 : (question.dataset.most ?? 1));

// Returns the names of a question's spots that get each mark.
function marksOf(question) {
  if (!isMove(question)) {
    const ticks = all("[data-for]", question);
    const names = (some) => new Set(some.map(({ dataset }) => dataset.for));
    return { legal: names(ticks), chosen: names(ticks.filter(({ checked }) => checked)), target: new Set() };
  }
  const [moves, picks] = [movesOf(question), picksOf(question)];
  const target = new Set(moves.filter(([from]) => from === picks[0]).map(([, to]) => to));
  return { legal: new Set([...moves.map(([from]) => from), ...target]), chosen: new Set(picks), target };
}

// Of several questions on one panel, taps go to the one that was aimed at, or else the first that has room.
function aimedQuestions() {
  const questions = all("[data-on]", activeForm());
  return [...new Set(questions.map(({ dataset }) => dataset.on))].map((title) => {
    const rivals = questions.filter(({ dataset }) => dataset.on === title);
    return rivals.includes(aimedAt) ? aimedAt : (rivals.find((each) => !isFull(each)) ?? rivals.at(-1));
  });
}

function inWords(question) {
  const names = JSON.parse(document.getElementById("dock").dataset.names);
  const picks = picksOf(question).map((pick) => pick.replace(/<@(\d+)>/g, (typed, seat) => names[seat] ?? typed));
  if (!picks.length) return question.dataset.hint;
  if (isRanked(question)) return `${picks.length} of ${question.dataset.most}, ending with ${picks.at(-1)}`;
  return isMove(question) ? `${picks[0]} to ${picks[1] ?? "where?"}` : picks.join(", ");
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function markSpots() {
  const wanted = new Map();
  const aimed = aimedQuestions();
  for (const question of all("[data-on]", activeForm())) {
    const marks = marksOf(question);
    const isAimed = aimed.includes(question);
    for (const spot of [...spotsOf(question), ...all("[data-end]", question)]) {
      const earned = MARKS.filter((mark) => marks[mark].has(nameOf(spot, question)));
      const shown = isAimed || spot.matches("[data-end]") ? earned : earned.filter((mark) => mark === "chosen");
      wanted.set(spot, [...(wanted.get(spot) ?? []), ...shown]);
    }
    question.toggleAttribute("data-aimed", isAimed);
    setText(question.querySelector("[data-picked]"), inWords(question));
  }
  for (const spot of new Set([...all("#pinned :is([data-legal], [data-chosen])"), ...wanted.keys()])) {
    for (const mark of MARKS) spot.toggleAttribute(`data-${mark}`, wanted.get(spot)?.includes(mark) ?? false);
  }
  for (const button of all("[data-end]", activeForm())) {
    button.hidden = !button.matches("[data-legal]");
    button.setAttribute("aria-pressed", button.matches("[data-chosen]"));
  }
}

// A card's number is drawn by its style. A space is SVG, which needs elements.
function showOrder(spot, order) {
  if (order) spot.dataset.order = order;
  else delete spot.dataset.order;
  if (!order) spot.querySelector(".order")?.remove();
  else if (spot instanceof SVGElement) {
    if (!spot.querySelector(".order")) spot.insertAdjacentHTML("beforeend", ORDER_BADGE);
    setText(spot.querySelector(".order text"), String(order));
  }
}

function numberSpots() {
  const orders = new Map();
  for (const question of all("[data-on]", activeForm()).filter(isRanked)) {
    const names = ticksOf(question).map(({ dataset }) => dataset.for);
    for (const spot of spotsOf(question))
      orders.set(spot, names.indexOf(nameOf(spot, question)) + 1 || orders.get(spot));
  }
  for (const spot of new Set([...all("#pinned [data-order]"), ...orders.keys()])) showOrder(spot, orders.get(spot));
}

// The panel that was last answered on stays first, so that the table does not rearrange itself between turns.
function leadWithPanel() {
  const form = activeForm();
  const panel = all("[data-on]", form).map(panelOf).find(Boolean);
  leadingPanel = panel?.dataset.pinned ?? leadingPanel;
  for (const each of all("#pinned [data-pinned]"))
    each.toggleAttribute("data-leads", each.dataset.pinned === leadingPanel);
  if (form && form !== shownForm) {
    document.getElementById("dock").scrollTop = 0;
    if (panel) document.getElementById("stage").scrollTop = 0;
  }
  shownForm = form;
}

function show() {
  document.getElementById("dock")?.toggleAttribute("data-offering", Boolean(activeForm()?.dataset.offer));
  for (const form of all("[data-offer]")) form.toggleAttribute("data-open", form.id === openOffer);
  markSpots();
  numberSpots();
  leadWithPanel();
}

// The control that was pressed has gone, and someone on a keyboard would be sent back to the top of the page.
function keepFocus() {
  if (!isByKeyboard || document.activeElement !== document.body) return;
  const next = activeForm()?.querySelector("[data-aim], input, textarea") ?? document.querySelector("#offers button");
  next?.focus({ preventScroll: true });
}

// Brings what is new into view in its box. The story tells a screen reader of announcements, but not of notes.
function showNews(isLive) {
  for (const box of all(".news")) {
    const fresh = [...box.children].filter((item) => !seen.has(item));
    for (const item of fresh) {
      seen.add(item);
      if (isLive && box.id === "latest-notes") ringside.announce(`For you: ${item.textContent}`);
    }
    if (fresh.length) box.scrollTop = fresh[0].offsetTop - box.firstElementChild.offsetTop;
  }
}

const changed = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

function tapMove(question, name) {
  const [from, to] = inputsOf(question);
  const { legal, target } = marksOf(question);
  if (!legal.has(name)) return;
  if (target.has(name) && to.value !== name) to.value = name;
  else if (target.has(name) && from.value !== name) to.value = "";
  else [from.value, to.value] = [from.value === name ? "" : name, ""];
  changed(to);
}

function tapOption(question, name) {
  const tick = all("[data-for]", question).find(({ dataset }) => dataset.for === name);
  if (!tick) return;
  // An answer that has been sent can be replaced, but not taken back.
  if (tick.checked && "sentByTap" in tick.form.dataset) return;
  tick.checked = !tick.checked;
  changed(tick);
}

function tapSpot(spot) {
  const panel = spot.closest("#pinned [data-pinned]");
  const question = spot.closest("[data-on]") ?? aimedQuestions().find((each) => panelOf(each) === panel);
  if (question) (isMove(question) ? tapMove : tapOption)(question, nameOf(spot, question));
}

function aim(question) {
  aimedAt = question;
  show();
  const spots = spotsOf(question);
  const first = ["[data-target]", "[data-legal]"].map((mark) => spots.find((spot) => spot.matches(mark))).find(Boolean);
  first?.focus();
}

function open(id) {
  openOffer = id;
  show();
  activeForm().querySelector("h2").focus({ preventScroll: true });
}

function close() {
  const id = openOffer;
  const hadFocus = document.activeElement === document.body || document.activeElement.closest("#dock");
  document.getElementById(id)?.reset();
  openOffer = null;
  show();
  if (hadFocus) document.querySelector(`[data-opens-offer="${id}"]`)?.focus({ preventScroll: true });
}

// The next question may have taken this one's place before the second half of a double tap lands.
function repeatsLastTap(event, pressed) {
  const isNear = lastTap && sentFrom && Math.hypot(lastTap.x - sentFrom.x, lastTap.y - sentFrom.y) < FINGER_WIDTH;
  if (isNear && document.querySelector("#live[data-settling]")) return true;
  return (
    event.detail > 1 &&
    lastPressed &&
    (lastPressed === pressed || lastPressed.matches("[data-opens-offer], [data-cancel]"))
  );
}

function onClick(event) {
  const { target } = event;
  if (target.closest("#introduction [data-got-it]")) return document.getElementById("stage").focus();
  if (!target.closest("#dock, #pinned [data-spot]")) return;
  const pressed = target.closest("[data-spot], [data-end], [data-aim], [data-opens-offer], [data-cancel]");
  // A click that a key made has no place.
  lastTap = event.detail ? { x: event.clientX, y: event.clientY } : null;
  if (repeatsLastTap(event, pressed)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  lastPressed = pressed;
  if (!pressed) return;
  if (pressed.dataset.opensOffer) open(pressed.dataset.opensOffer);
  else if (pressed.matches("[data-cancel]")) close();
  else if (pressed.matches("[data-aim]")) aim(pressed.closest("[data-on]"));
  else tapSpot(pressed);
}

// A browser cannot point at a hidden tick to say that it is required.
function onSubmit(event) {
  const isSkipped = (question) => "optional" in question.dataset && !picksOf(question).length;
  const lacking = all("[data-on]", event.target).find((question) => !isAnswered(question) && !isSkipped(question));
  if (!lacking) return;
  event.preventDefault();
  event.stopPropagation();
  ringside.tell(`${lacking.dataset.hint} first.`, { beside: lacking });
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form?.closest("#dock")) return;
  show();
  // Arrow keys tick each option that they pass, so their choice waits for Enter.
  if ("sentByTap" in form.dataset && !isBrowsingByArrows && all("[data-on]", form).every(isAnswered))
    form.requestSubmit();
});

document.addEventListener(
  "keydown",
  ({ key }) => {
    isByKeyboard = true;
    isBrowsingByArrows = key?.startsWith("Arrow");
    if (key === "Escape" && openOffer && !document.querySelector("dialog[open]")) close();
  },
  true,
);

document.addEventListener("pointerdown", () => {
  isByKeyboard = isBrowsingByArrows = false;
});

document.addEventListener("htmx:ws:before:message:outgoing", () => {
  sentFrom = lastTap;
  lastTap = null;
});

document.addEventListener("house:accepted", ({ detail: id }) => id === openOffer && close());

document.addEventListener("room:updated", ({ detail }) => {
  if (!document.getElementById(openOffer)) openOffer = null;
  const isNewRound = ownForm() && !seen.has(ownForm());
  if (isNewRound) {
    seen.add(ownForm());
    ringside.announce(ownForm().querySelector("legend, [data-aim], .question > span").textContent);
  }
  show();
  showNews(detail.frame);
  keepFocus();
});

addEventListener("click", onClick, true);
addEventListener("submit", onSubmit, true);
show();
showNews(false);
document.documentElement.dataset.dockReady = "";
