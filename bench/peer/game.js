// Oxing Ring as a boardgame.io game, written to cost that server as little as it can.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { opening, mostForce, shove } = require("./rules");

function bid({ G, playerID, log }, turn, force) {
  const seat = Number(playerID);
  const legal = Number.isInteger(force) && force >= 0 && force <= mostForce(G, seat);
  if (!legal || turn !== G.turn || G.bids[seat] !== null) return INVALID_MOVE;
  G.bids[seat] = force;
  if (G.bids.includes(null)) return;
  // The history goes in the log, which is sent an entry at a time. In G it would be sent whole with every move.
  log.setMetadata(shove(G, [...G.bids]));
  G.bids = [null, null];
}

function resign({ G, playerID }) {
  G.outcome = { winners: [1 - Number(playerID)], reason: "resigned" };
}

const onServer = { client: false, ignoreStaleStateID: true };

module.exports = {
  name: "oxing-ring",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: () => ({ ...opening(), bids: [null, null] }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { bid: { move: bid, redact: true, ...onServer }, resign: { move: resign, ...onServer } },
  endIf: ({ G }) => G.outcome ?? undefined,
  playerView: ({ G: { bids, ...open }, playerID }) => ({
    ...open,
    has_bid: bids.map((force) => force !== null),
    my_bid: bids[playerID] ?? null,
  }),
};
