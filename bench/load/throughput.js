// 50 rooms at once, each acting as soon as its last action has reached both players.
const { ACTIONS } = require("./bids");
const { openRooms, closeRooms } = require("./room");
const { familyMs, mainThreadMs, settle, sum, timed, together } = require("../meter");
const options = require("../options");
const { SLICES, sliced } = require("../runs");

const LANES = 50;
const WARM_UP_SECONDS = 3;

/** Each lane takes a new match when its last has ended, and there are enough to keep all 50 busy throughout. */
async function* run(server, actions = server.actions, slices = SLICES) {
  const each = Math.round(actions / slices);
  const made = each * slices;
  const rooms = await openRooms(server, Math.ceil(made / ACTIONS) + LANES);
  const received = () => sum(rooms.flatMap((room) => room.viewers.map((viewer) => viewer.bytes)));
  const [lanes, spare] = [rooms.slice(0, LANES), rooms.slice(LANES)];
  let left;
  let afterwards = 0;
  async function play(_, lane) {
    while (left-- > 0) {
      if (lanes[lane].over) lanes[lane] = spare.pop();
      await lanes[lane].act();
    }
  }
  await settle(server);
  yield;
  const [bytesBefore, cpuBefore, spans] = [received(), familyMs(server.pid), []];
  while (spans.length < slices) {
    left = each;
    spans.push(await timed(server, () => Promise.all(lanes.map(play))));
    // boardgame.io is still storing its last moves. With no pause, that would hold up its next ones.
    const seen = mainThreadMs(server.pid);
    await settle(server, 50);
    afterwards += (mainThreadMs(server.pid) - seen) / 1000;
    yield;
  }
  const { seconds, load } = together(spans);
  const [cpu, frameBytes] = [familyMs(server.pid) - cpuBefore, (received() - bytesBefore) / made / 2];
  await closeRooms(rooms);
  await settle(server);
  return {
    per_second: made / (seconds + afterwards),
    cpu_ms: cpu / made,
    frame_bytes: frameBytes,
    seconds,
    afterwards,
    ...load,
  };
}

/** Also finds how many actions make a run last long enough. */
async function warmUp(server) {
  for (let left = WARM_UP_SECONDS, actions = LANES * ACTIONS; left > 0; actions *= 2) {
    let step;
    for (const steps = run(server, actions, 1); !step?.done; ) step = await steps.next();
    server.actions = step.value.per_second * options.seconds;
    left -= step.value.seconds;
  }
}

/** The runs of each server, by its name. */
async function measureThroughput(servers) {
  for (const server of servers) await warmUp(server);
  return sliced(servers, run, options.moreRepeats);
}

module.exports = { measureThroughput };
