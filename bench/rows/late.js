// Whole Among Ox matches of eight people: the CPU of the last quarter of the turns against the first.
const { connect, move, startMatch, table } = require("../load/ringside");
const { seenByAll, several, within } = require("../load/wire");
const { mainThreadMs, settle, sum, timed } = require("../meter");
const { interleaved } = require("../runs");
const { withServers } = require("../servers");

const SEATS = 8;
const MOST_TURNS = 100;

async function open(server) {
  const match = await startMatch(server, { game: "among-ox", people: SEATS });
  return { match, viewers: await several(SEATS, (seat) => connect(match, seat)) };
}

function draw({ viewers, turn, view }) {
  viewers[view.to_move].send(move(turn, { type: "draw" }));
  return seenByAll([viewers[view.to_move]], "hx-swap-oob");
}

/** Territories are filled one at a time, so that tasks complete as often early as late, and alike in every room. */
function place({ viewers, turn, view }) {
  const territory = view.tasks_completed % view.territories.length;
  const tokens = view.my_hand.map((token) => ({ token, territory }));
  viewers[view.to_move].send(move(turn, { type: "place", tokens }));
  return seenByAll(viewers, 'id="story"');
}

/** The CPU of an action in each turn. The rooms move in step, so that reading their hands can be left out. */
async function play(server, rooms) {
  const read = (seatOf) => Promise.all(rooms.map(async (room) => Object.assign(room, await table(room.match, seatOf(room)))));
  async function cost(act) {
    const before = mainThreadMs(server.pid);
    await within(30, `every room's ${act.name}`, Promise.all(rooms.map(act)));
    return mainThreadMs(server.pid) - before;
  }
  const turns = [];
  while (turns.length < MOST_TURNS) {
    await read(() => 0);
    if (rooms.every((room) => room.status === "finished")) return turns;
    const drawing = await cost(draw);
    await read((room) => room.view.to_move);
    turns.push((drawing + (await cost(place))) / (2 * rooms.length));
  }
  throw new Error("The Among Ox matches did not end.");
}

async function run(server, count) {
  const rooms = await several(count, () => open(server));
  await settle(server);
  const { result, load } = await timed(server, () => play(server, rooms));
  for (const viewer of rooms.flatMap((room) => room.viewers)) viewer.leave();
  // The last turn sends everyone a new page of results, which happens once however long the match was.
  const turns = result.slice(0, -1);
  const quarter = Math.floor(turns.length / 4);
  const [early, late] = [turns.slice(0, quarter), turns.slice(-quarter)].map((part) => sum(part) / quarter);
  return { early_ms: early, late_ms: late, last_turn_ms: result.at(-1), turns: result.length, ...load };
}

module.exports = () =>
  withServers(["ringside"], async (servers) => {
    await run(servers[0], 2);
    return interleaved(servers, (server) => run(server, 10));
  });
