// Shows the lobby's options that came in with a script's game file, since they stay in force and are not in the code.
import { draft } from "./draft.js";

const IN_WORDS = {
  turn_seconds: (seconds) => (seconds ? `a clock of ${seconds.toLocaleString("en")} seconds` : "no clock"),
  prize: (garnets) => `a prize of ${garnets}`,
  hold_rounds: (isHeld) => isHeld && "rounds that wait for their deadline",
  reveal: (isRevealed) => isRevealed && "secrets revealed at the end",
};
const strip = document.getElementById("file-options");

function draw(file) {
  const set = Object.entries(IN_WORDS)
    .map(([key, inWords]) => key in file && inWords(file[key]))
    .filter(Boolean);
  strip.hidden = !set.length;
  strip.firstElementChild.textContent = `Its file also sets ${new Intl.ListFormat("en-GB").format(set)}.`;
}

strip.querySelector("button").addEventListener("click", () => {
  draft.replace(Object.fromEntries(Object.entries(draft.file()).filter(([key]) => !(key in IN_WORDS))));
});
draft.onChange(draw);
draw(draft.file());
