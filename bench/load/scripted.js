// Oxing Ring as a host's script, with the same calls as ringside.js has for the engine's.
const fs = require("node:fs");
const ringside = require("./ringside");

const SCRIPT = fs.readFileSync(`${__dirname}/../../examples/scripts/oxing_ring.py`, "utf8");
const SPACES = "abcdefg";
let matches = 0;

/** Each match has a text of its own, as real ones do, so that no two can share anything that is kept by its text. */
function startScript(server, text) {
  const options = { script: `${text}# Match ${++matches}\n`, turn_seconds: 600 };
  return ringside.startMatch(server, { game: "house-game", people: 2, options });
}

const submit = (answer) => ({ type: "submit", answers: { answer: String(answer) } });

/** As much of the engine's view as the script's panels show. */
async function standing(match) {
  const { panels, round } = (await ringside.table(match)).view;
  const [space] = Object.keys(panels[0].pieces);
  const column = (place) => panels[1].rows.map((row) => Number(row[place]));
  return {
    position: SPACES.indexOf(space[0]) - 3,
    stamina: column(1),
    wins: column(2),
    fouls: column(3),
    has_bid: [0, 1].map((seat) => round?.answered.includes(seat) ?? false),
  };
}

/** A round is one of the match's turns as it opens, and another as it closes. */
const turnOf = (round) => 2 * round;

module.exports = {
  startScript,
  submit,
  turnOf,
  open: (server) => startScript(server, SCRIPT),
  connect: ringside.connect,
  bid: (_match, _seat, turn, force) => ringside.move(turnOf(turn), submit(force)),
  marker: (_turn, revealing) => (revealing ? " bids " : "part-prompt"),
  standing,
  shown: ["position", "stamina", "wins", "fouls", "has_bid"],
};
