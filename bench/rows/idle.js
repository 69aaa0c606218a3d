// How much a fresh server grows when 5,000 spectators join its rooms.
const { openRooms, closeRooms } = require("../load/room");
const { residentKB, settle } = require("../meter");
const { interleaved } = require("../runs");
const { withServers } = require("../servers");

const ROOMS = 100;
const CONNECTIONS = 5000;

async function run([server]) {
  const rooms = await openRooms(server, ROOMS);
  await settle(server);
  const before = residentKB(server.pid);
  for (const room of rooms) await room.admit(CONNECTIONS / ROOMS);
  // A page pings as soon as it connects, and whatever reading that allocates is part of the cost.
  for (const { viewers } of rooms) {
    for (const viewer of viewers) viewer.send('{"do":"ping"}');
    await Promise.all(viewers.map((viewer) => viewer.next('"now"')));
  }
  await settle(server);
  const after = residentKB(server.pid);
  await closeRooms(rooms);
  return { kb: (after - before) / CONNECTIONS, before_mb: before / 1000, after_mb: after / 1000 };
}

module.exports = () => interleaved([{ name: "ringside" }], ({ name }) => withServers([name], run));
