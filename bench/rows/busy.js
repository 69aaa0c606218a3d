// The delay in live rooms, with and without the fight lab and expert bots at work on the same core.
const { setTimeout: sleep } = require("node:timers/promises");
const { connect, startMatch, table } = require("../load/ringside");
const { steady } = require("../load/steady");
const { request, several } = require("../load/wire");
const { interleaved } = require("../runs");
const { withServers } = require("../servers");

const SEATS = { "among-ox": 8, "oxing-ring": 2, "ring-doctors": 2 };
const ROOMS_A_GAME = 5;
const LAB_VISITORS = 2;
const LAB_POLL_MS = 600;

/** Starts one lab run after another, and follows each as its page does. */
async function useLab({ url }, until) {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  for (let seed = 1; !until.aborted; seed++) {
    const body = `odd=dubois&even=parker&bouts=500&seed=${seed}`;
    const { location } = (await request(`${url}/lab`, { method: "POST", headers, body })).headers;
    const results = `${url}${new URL(location, url).pathname}/results`;
    do await sleep(LAB_POLL_MS);
    while ((await request(results)).body.includes('id="fought"'));
  }
}

async function openBotRoom(server, index) {
  const [game, bots] = Object.entries(SEATS)[index % 3];
  const match = await startMatch(server, { game, people: 0, bots, bot: "expert" });
  const host = await connect(match, 0);
  // Opened apart, the bots do not all think at the same moment of every turn.
  await sleep(100);
  return { match, host };
}

async function endBotRoom({ match, host }) {
  if ((await table(match)).status === "playing") {
    host.send('{"do":"end"}');
    await host.next('data-status="finished"');
  }
  host.leave();
}

async function whileBusy(server, measure) {
  const stop = new AbortController();
  const lab = several(LAB_VISITORS, () => useLab(server, stop.signal));
  const rooms = await several(3 * ROOMS_A_GAME, (index) => openBotRoom(server, index), 1);
  const measured = await measure();
  stop.abort();
  await Promise.all([lab, ...rooms.map(endBotRoom)]);
  if (!measured.load.workers_busy) throw new Error("The lab and the bots did no work.");
  return measured;
}

module.exports = () =>
  withServers(["ringside"], async ([server]) => {
    const busy = { name: "busy", during: (measure) => whileBusy(server, measure) };
    await steady(server, { ...busy, seconds: 2 });
    return interleaved([{ name: "quiet" }, busy], (subject) => steady(server, subject));
  });
