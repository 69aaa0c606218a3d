// Whole Among Ox matches of eight people, each with their page open.
const { cpuOf, settle, timed } = require("../meter");
const { ANY_SWAP, bytesSentTo, connect, perform, startMatch, table } = require("./ringside");
const { seenByAll, several } = require("./wire");

const SEATS = 8;
const MOST_TURNS = 100;

async function open(server) {
  const match = await startMatch(server, { game: "among-ox", people: SEATS });
  return { match, viewers: await several(SEATS, (seat) => connect(match, seat)) };
}

function draw({ viewers, turn, view }) {
  return perform(viewers[view.to_move], { do: "move", turn, action: { type: "draw" } });
}

/** Territories are filled one at a time, so that tasks complete as often early as late, and alike in every room. */
function place({ viewers, turn, view }) {
  const territory = view.tasks_completed % view.territories.length;
  const tokens = view.my_hand.map((token) => ({ token, territory }));
  const others = viewers.toSpliced(view.to_move, 1);
  return Promise.all([
    seenByAll(others, ANY_SWAP),
    perform(viewers[view.to_move], { do: "move", turn, action: { type: "place", tokens } }),
  ]);
}

function readTables(rooms, seatOf) {
  return Promise.all(rooms.map(async (room) => Object.assign(room, await table(room.match, seatOf(room)))));
}

/** Plays a turn in every room, and returns the CPU ms of an action. Reading the movers' hands is left out of that. */
async function playTurn(server, rooms) {
  const drawing = await cpuOf(server, () => Promise.all(rooms.map(draw)));
  await readTables(rooms, (room) => room.view.to_move);
  const placing = await cpuOf(server, () => Promise.all(rooms.map(place)));
  await readTables(rooms, () => 0);
  return (drawing + placing) / (2 * rooms.length);
}

/**
 * Plays `count` matches in step to their end, and yields after each turn.
 * Returns a span from `timed` for each turn, whose `result` is the CPU ms of an action, and the KB of an action.
 */
async function* playMatches(server, count) {
  const rooms = await several(count, () => open(server));
  const viewers = rooms.flatMap((room) => room.viewers);
  await readTables(rooms, () => 0);
  await settle(server);
  const bytesBefore = await bytesSentTo(viewers);
  const turns = [];
  while (rooms.some((room) => room.status !== "finished")) {
    if (turns.length === MOST_TURNS) throw new Error("The Among Ox matches did not end.");
    yield;
    turns.push(await timed(server, () => playTurn(server, rooms)));
  }
  const bytes = (await bytesSentTo(viewers)) - bytesBefore;
  for (const viewer of viewers) viewer.leave();
  return { turns, kb: bytes / (2 * count * turns.length) / 1000 };
}

async function warmUp(server) {
  for await (const _turn of playMatches(server, 2));
}

module.exports = { playMatches, warmUp };
