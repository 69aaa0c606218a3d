// 50 rooms at once, each acting as soon as its last action has reached both players.
const { ACTIONS } = require("../load/bids");
const { openRooms, closeRooms } = require("../load/room");
const { within } = require("../load/wire");
const { settle, sum, timed } = require("../meter");
const options = require("../options");
const { beside, interleaved } = require("../runs");
const { withServers } = require("../servers");

const LANES = 50;
const WARM_UP_SECONDS = 3;

/** Each lane plays `matches` in a row. The timing stops when the first lane ends, so all 50 are busy throughout. */
async function run(server, matches) {
  const rooms = await openRooms(server, LANES * matches);
  const received = () => sum(rooms.flatMap((room) => room.viewers.map((viewer) => viewer.bytes)));
  await settle(server);
  const before = received();
  let done = 0;
  let lanes;
  async function play(_, lane) {
    for (const room of rooms.slice(lane * matches, (lane + 1) * matches)) {
      while (!room.over) {
        await room.act();
        done++;
      }
    }
    return done;
  }
  const start = () => Promise.race((lanes = Array.from({ length: LANES }, play)));
  const { result: actions, seconds, cpuMs, load } = await timed(server, start);
  await within(60, "the other lanes", Promise.all(lanes));
  const frameBytes = (received() - before) / done / 2;
  await closeRooms(rooms);
  await settle(server);
  return { per_second: actions / seconds, cpu_ms: cpuMs / actions, frame_bytes: frameBytes, seconds, ...load };
}

/** Also finds how many matches a lane must play for a run to last long enough. */
async function warmUp(server) {
  for (let left = WARM_UP_SECONDS, matches = 1; left > 0; matches *= 2) {
    const { per_second, seconds } = await run(server, matches);
    server.matches = Math.max(1, Math.round((per_second * options.seconds) / (LANES * ACTIONS)));
    left -= seconds;
  }
}

module.exports = () =>
  withServers(beside("bgio-memory", "bgio-postgres"), async (servers) => {
    for (const server of servers) await warmUp(server);
    return interleaved(servers, (server) => run(server, server.matches), options.moreRepeats);
  });
