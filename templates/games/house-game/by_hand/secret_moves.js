// Sends the forms that offer a secret move and make a team's room. It keeps their drafts, and those of replies.
import { questionList, readQuestions, tickedSeats } from "../builder.js";
import { postOnce, Refusal, report, save, saved } from "../drafts.js";

const seen = new WeakSet();

function tick(form, seats = []) {
  for (const box of form.querySelectorAll("[data-seat]")) box.checked = seats.includes(Number(box.value));
  if (seats.length) form.querySelector("details:has([data-seat])")?.setAttribute("open", "");
}

// Each form is read as a dealer's action, and filled from one.
const FORMS = {
  "desk-offer": {
    read: (form) => ({
      type: "offer",
      name: form.elements.name.value,
      once: form.elements.uses.value === "once",
      seats: tickedSeats(form),
      questions: readQuestions(form),
    }),
    fill(form, { name = "", once = true, seats, questions = [] }) {
      form.elements.name.value = name;
      form.elements.uses.value = once ? "once" : "often";
      form.querySelector("[data-offer-questions]").replaceChildren(questionList(questions));
      tick(form, seats);
    },
    done: "It is on offer.",
  },
  "desk-rooms": {
    read: (form) => ({ type: "talk", name: form.elements.name.value, seats: tickedSeats(form) }),
    fill(form, { name = "", seats }) {
      form.elements.name.value = name;
      tick(form, seats);
    },
    done: "The room is open, in Talk.",
  },
};

async function send(form) {
  const { read, fill, done } = FORMS[form.id];
  const action = read(form);
  if (action.type === "talk" && !action.seats.length) throw new Refusal("Tick who is in the room.");
  await postOnce(form.id, `${document.getElementById("desk").dataset.path}/desk`, { actions: [action] });
  save(form.id, null);
  fill(form, {});
  return done;
}

function restoreDrafts() {
  for (const [id, { read, fill }] of Object.entries(FORMS)) {
    const form = document.getElementById(id);
    if (!form || seen.has(form)) continue;
    seen.add(form);
    // On a slow link the dealer may have typed before this script came, and that is newer than any draft.
    fill(form, form.elements.name.value ? read(form) : (saved(id) ?? read(form)));
    if (saved(id)) form.closest("details").open = true;
  }
  for (const box of document.querySelectorAll("[data-reply]")) {
    if (!seen.has(box)) box.value ||= saved("replies")?.[box.dataset.reply] ?? "";
    seen.add(box);
  }
}

function keepReplies() {
  const boxes = [...document.querySelectorAll("[data-reply]")].filter(({ value }) => value);
  save("replies", Object.fromEntries(boxes.map(({ dataset, value }) => [dataset.reply, value])));
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form");
  if (target.matches("[data-reply]")) keepReplies();
  else if (form && form.id in FORMS) save(form.id, FORMS[form.id].read(form));
});

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.changeRoom) return;
  const form = document.getElementById("desk-rooms");
  FORMS[form.id].fill(form, JSON.parse(target.dataset.changeRoom));
  form.querySelector("[data-seat]").focus();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form.id in FORMS)) return;
  event.preventDefault();
  report(form.querySelector(":scope > .outcome"), () => send(form));
});

document.addEventListener("room:updated", restoreDrafts);
restoreDrafts();
