// The desk's tool for items. desk.js sends its form and keeps its draft.
import { linesOf, tickedSeats } from "./builder.js";
import { Refusal } from "./drafts.js";

const seatIn = ({ value }) => (value ? Number(value) : null);

const MODES = {
  give(form) {
    const seats = tickedSeats(form);
    const { lots, audience } = form.elements;
    return {
      type: "give-items",
      items: lots.value,
      seats: seats.length ? seats : null,
      public: audience.value === "public",
    };
  },
  take({ elements: { taken, count, giver, receiver } }) {
    if (!taken.value) throw new Refusal("Nobody holds an item yet.");
    const seats = giver.value ? [seatIn(giver)] : null;
    return { type: "take-items", items: [{ item: taken.value, count: count.value }], seats, to: seatIn(receiver) };
  },
  allow({ elements }) {
    const names = linesOf(elements.allowed.value);
    const [give, spend] = ["may-give", "may-spend"].map((name) => elements[name].checked);
    return { type: "allow-items", give, spend, items: names.length ? names : null };
  },
};

export const items = {
  actions: (form) => [MODES[form.elements.mode.value](form)],

  // Only what was given is cleared, since a dealer often takes or moves the same item again.
  sent(form) {
    const { elements } = form;
    if (elements.mode.value !== "give") return "Done.";
    elements.lots.value = "";
    for (const tick of form.querySelectorAll("[data-seat]")) tick.checked = false;
    return "Given. The Scores tab shows what everyone holds.";
  },
};
