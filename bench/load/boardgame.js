// boardgame.io as its client uses it: the lobby's REST routes, then socket.io over a WebSocket.
const { Viewer, json } = require("./wire");

const GAME = "oxing-ring";
const PING = "2".charCodeAt(0);
const event = (...parts) => `42/${GAME},${JSON.stringify(parts)}`;

async function open(server) {
  const lobby = `${server.url}/games/${GAME}`;
  const { matchID } = await json(`${lobby}/create`, { numPlayers: 2 });
  const credentials = [];
  for (const [seat, playerName] of ["Ada", "Bo"].entries()) {
    credentials.push((await json(`${lobby}/${matchID}/join`, { playerID: `${seat}`, playerName })).playerCredentials);
  }
  return { server, matchID, credentials };
}

function screen(frame, viewer) {
  if (frame[0] === PING) viewer.send("3");
}

async function connect({ server, matchID, credentials }, seat) {
  const viewer = new Viewer(`${server.url}/socket.io/?EIO=4&transport=websocket`, {}, screen);
  await viewer.next('"sid"');
  viewer.send(`40/${GAME},`);
  await viewer.next(`40/${GAME},`);
  viewer.send(event("sync", matchID, seat?.toString() ?? null, credentials[seat], 2));
  viewer.synced = await viewer.next('["sync"');
  return viewer;
}

function bid({ matchID, credentials }, seat, turn, force) {
  const payload = { type: "bid", args: [turn, force], playerID: `${seat}`, credentials: credentials[seat] };
  return event("update", { type: "MAKE_MOVE", payload }, 2 * (turn - 1) + seat, matchID, `${seat}`);
}

/** What a new spectator is told. Throws if that gives a bid away. */
async function standing(match) {
  const viewer = await connect(match);
  viewer.leave();
  const { state, log } = JSON.parse(viewer.synced.subarray(viewer.synced.indexOf("[")))[2];
  if (state.G.bids || state.G.my_bid !== null || log.some((entry) => entry.action.payload.args)) {
    throw new Error("boardgame.io showed a bid to a spectator.");
  }
  return state.G;
}

// Each action makes one new state, and an update carries its number.
const marker = (turn, revealing) => `"_stateID":${2 * turn - (revealing ? 0 : 1)}}`;

module.exports = { open, connect, bid, marker, standing };
