// The same rate of actions, spread over 200 connected rooms on one server and 2,000 on another.
const { ACTIONS } = require("../load/bids");
const { paced } = require("../load/pace");
const { openRooms, closeRooms } = require("../load/room");
const { several } = require("../load/wire");
const { residentKB, settle, timed } = require("../meter");
const options = require("../options");
const { interleaved } = require("../runs");
const { withServers } = require("../servers");

const SIZES = [200, 2000];
const RATE = 250;

async function fill(server, size) {
  const rooms = await openRooms(server, size);
  // Half the rooms start a bid ahead, so that any stretch has as many reveals as first bids.
  await several(size / 2, (index) => rooms[2 * index].act());
  return { name: `${size} rooms`, server, rooms, next: 0 };
}

async function run(subject) {
  const { server, rooms } = subject;
  const count = Math.min(Math.round(RATE * options.seconds), Math.floor((SIZES[0] * (ACTIONS - 1)) / options.moreRepeats));
  await settle(server);
  const { seconds, cpuMs, load } = await timed(server, () => paced(() => rooms[subject.next++ % rooms.length], RATE, count));
  return { cpu_ms: cpuMs / count, per_second: count / seconds, resident_mb: residentKB(server.pid) / 1000, ...load };
}

module.exports = () =>
  withServers(["ringside", "ringside"], async (servers) => {
    const subjects = [];
    for (const [index, size] of SIZES.entries()) subjects.push(await fill(servers[index], size));
    const runs = await interleaved(subjects, run, options.moreRepeats);
    for (const { rooms } of subjects) await closeRooms(rooms);
    return runs;
  });
