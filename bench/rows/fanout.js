// A whole match before 500 spectators.
const { ACTIONS } = require("../load/bids");
const { openRooms, closeRooms } = require("../load/room");
const { settle, timed } = require("../meter");
const options = require("../options");
const { beside, interleaved } = require("../runs");
const { withServers } = require("../servers");

const SPECTATORS = 500;

async function run(server) {
  const [room] = await openRooms(server, 1, SPECTATORS);
  await settle(server);
  const spectator = room.viewers.at(-1);
  const before = spectator.bytes;
  const { seconds, cpuMs, load } = await timed(server, async () => {
    while (!room.over) await room.act();
  });
  await closeRooms([room]);
  await settle(server);
  const messages = ACTIONS * room.viewers.length;
  return { cpu_us: (1000 * cpuMs) / messages, frame_bytes: (spectator.bytes - before) / ACTIONS, seconds, ...load };
}

module.exports = () =>
  withServers(beside("bgio-memory"), async (servers) => {
    for (const server of servers) await run(server);
    return interleaved(servers, run, options.moreRepeats);
  });
