// The bids of each match: random but seeded, so that every server gets the same ones.
const { createHash } = require("node:crypto");
const { opening, mostForce, shove } = require("../peer/rules");

const TURNS = 30;
const known = new Map();

/** Both bids of each turn of match `number`, which the rules end on the last of them. */
function bidsOf(number) {
  for (let attempt = 0; !known.has(number); attempt++) {
    const dice = createHash("sha512").update(`${number}/${attempt}`).digest();
    const ring = opening();
    const turns = [];
    while (!ring.outcome && turns.length < TURNS) {
      turns.push([0, 1].map((seat) => dice[2 * turns.length + seat] % (mostForce(ring, seat) + 1)));
      shove(ring, turns.at(-1));
    }
    if (ring.outcome && turns.length === TURNS) known.set(number, turns);
  }
  return known.get(number);
}

module.exports = { ACTIONS: 2 * TURNS, bidsOf };
