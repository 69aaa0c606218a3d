// Play at a fixed rate.
const { setTimeout: sleep } = require("node:timers/promises");

/**
 * Makes `count` actions, `rate` a second, in the rooms that `nextRoom` gives. Returns the milliseconds that each took
 * to reach its last viewer. One that is due before its room's last has arrived waits for it, and the wait counts.
 */
async function paced(nextRoom, rate, count) {
  const start = performance.now();
  const latest = new Map();
  const took = [];
  for (let index = 0; index < count; index++) {
    const early = start + (index * 1000) / rate - performance.now();
    if (early > 0) await sleep(early);
    const room = nextRoom(index);
    const due = performance.now();
    const acted = Promise.resolve(latest.get(room)).then(() => room.act());
    latest.set(room, acted.then(() => took.push(performance.now() - due)));
  }
  await Promise.all(latest.values());
  return took;
}

module.exports = { paced };
