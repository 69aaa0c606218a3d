// What two bids do in Oxing Ring (designed by XNimus). Every run checks that the Python engine agrees.

// By the higher bid and the lower: the stamina that each gains, and how far the higher pushes.
const UNEQUAL = {
  "1v0": { higher: 5, lower: 0, push: 1 },
  "2v0": { higher: -2, lower: 0, push: 2 },
  "3v0": { higher: -3, lower: 0, push: 0, foul: true },
  "2v1": { higher: 0, lower: -3, push: 1 },
  "3v1": { higher: -3, lower: -1, push: 2 },
  "3v2": { higher: 0, lower: -5, push: 1 },
};
const MOST_TURNS = 500;

const opening = () => ({
  turn: 1,
  round: 1,
  position: 0,
  tie_streak: 0,
  stamina: [40, 40],
  wins: [0, 0],
  fouls: [0, 0],
  outcome: null,
});

const mostForce = (ring, seat) => Math.min(3, ring.stamina[seat]);

/** Plays both bids of a turn, changing `ring`. Returns what is shown of the turn. */
function shove(ring, bids) {
  const tied = bids[0] === bids[1];
  const strong = bids[0] > bids[1] ? 0 : 1;
  const clash = tied ? { higher: -bids[0], lower: -bids[0], push: 0 } : UNEQUAL[`${bids[strong]}v${bids[1 - strong]}`];
  ring.stamina = ring.stamina.map((had, seat) =>
    Math.max(0, Math.min(40, had + (seat === strong ? clash.higher : clash.lower))),
  );
  const reached = ring.position + (strong === 0 ? clash.push : -clash.push);
  ring.tie_streak = tied && reached !== 0 ? ring.tie_streak + 1 : 0;
  ring.position = reached;

  const ending = clash.foul ? "foul" : Math.abs(reached) > 3 ? "push" : ring.tie_streak === 3 ? "ties" : null;
  if (ending === "foul") ring.fouls[strong] += 1;
  else if (ending) ring.wins[reached > 0 ? 0 : 1] += 1;
  if (ending) ring.position = ring.tie_streak = 0;

  const shown = { turn: ring.turn, bids, reached, ending };
  if (ring.stamina.every((left) => left === 0) && !ring.wins.includes(3) && !ring.fouls.includes(3)) {
    ring.stamina = [10, 10];
  }
  ring.outcome = outcome(ring);
  if (!ring.outcome) {
    ring.turn += 1;
    if (ending) ring.round += 1;
  }
  return shown;
}

function outcome({ wins, fouls, stamina, turn }) {
  if (wins.includes(3)) return { winners: [wins.indexOf(3)], reason: "rounds" };
  if (fouls.includes(3)) return { winners: [1 - fouls.indexOf(3)], reason: "fouls" };
  if (stamina.includes(0)) return { winners: [1 - stamina.indexOf(0)], reason: "stamina" };
  return turn === MOST_TURNS ? { winners: [], reason: "abandoned" } : null;
}

module.exports = { opening, mostForce, shove };
