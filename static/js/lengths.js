// Says beside a box with `data-longest` that it holds too much, and keeps its form from being sent until it fits.
(() => {
  const BOXES = "[data-longest]";
  const DROPPED = /[\p{Cc}\p{Cs}\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu;
  const TAB_WIDTH = 4;
  const notes = new Map();
  let notesMade = 0;

  // The server counts what it stores, so these follow `tidy` and `tidy_lines` in engines/core/text.py.
  function tidy(text) {
    const visible = text.replace(/\p{White_Space}/gu, " ").replace(DROPPED, "");
    return visible.replace(/ +/g, " ").trim();
  }

  function tidyLines(text) {
    const toNextStop = (_, before) => before + " ".repeat(TAB_WIDTH - ([...before].length % TAB_WIDTH));
    const expanded = (line) => (line.includes("\t") ? `${line}\t`.replace(/([^\t]*)\t/g, toNextStop) : line);
    const lines = text.split(/[\n\v\f\x85\u2028\u2029]/).map((line) => expanded(line).replace(DROPPED, "").trimEnd());
    return lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1).join("\n");
  }

  // By code point, where `length` would count an emoji twice.
  const lengthOf = (box) => [...(box.matches("textarea") ? tidyLines : tidy)(box.value).normalize()].length;

  function unmark(box) {
    if (!notes.has(box)) return;
    notes.get(box).remove();
    notes.delete(box);
    box.removeAttribute("aria-invalid");
    box.removeAttribute("aria-errormessage");
  }

  // Shows or clears the box's note, and returns whether it holds too much.
  function check(box) {
    const length = box.isConnected && !box.matches(":disabled") ? lengthOf(box) : 0;
    const longest = Number(box.dataset.longest);
    if (!(length > longest)) {
      unmark(box);
      return false;
    }
    if (!notes.has(box)) {
      notesMade += 1;
      const note = Object.assign(document.createElement("span"), { id: `too-long-${notesMade}`, className: "problem" });
      note.setAttribute("role", "status");
      note.toggleAttribute("data-too-long", true);
      notes.set(box, note);
    }
    const note = notes.get(box);
    const [has, most] = [length, longest].map((number) => number.toLocaleString("en"));
    note.textContent = `Too long: ${has} characters, and the most is ${most}.`;
    if (!note.isConnected) (box.closest(".joined, .option-row") ?? box).after(note);
    box.setAttribute("aria-invalid", "true");
    box.setAttribute("aria-errormessage", note.id);
    return true;
  }

  function stop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // A script may have filled a box, which makes no event, so all of them are checked.
  function guardSubmit(event) {
    if (event.submitter?.formNoValidate) return;
    const [first] = [...event.target.querySelectorAll(BOXES)].filter(check);
    if (!first) return;
    stop(event);
    first.closest("details")?.setAttribute("open", "");
    first.focus();
    notes.get(first).scrollIntoView({ block: "nearest" });
  }

  // The lobby's options are sent as they change.
  function guardChange(event) {
    if (event.target.matches(BOXES) && check(event.target)) stop(event);
  }

  // A frame from the server redraws a form without its notes, and a script may empty a box.
  function checkMarked() {
    for (const box of [...notes.keys()]) check(box);
  }

  function checkTyped({ target }) {
    if (!target.matches(BOXES)) return checkMarked();
    const wasMarked = notes.has(target);
    if (check(target) && !wasMarked) notes.get(target).scrollIntoView({ block: "nearest" });
  }

  addEventListener("input", checkTyped);
  addEventListener("submit", guardSubmit, true);
  addEventListener("change", guardChange, true);
  addEventListener("reset", () => setTimeout(checkMarked));
  document.addEventListener("room:updated", checkMarked);
})();
