// The delay in live rooms, with and without playtests at work on the same core.
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { signUp } = require("../load/ringside");
const scripted = require("../load/scripted");
const { steady } = require("../load/steady");
const { json, request } = require("../load/wire");
const { interleaved } = require("../runs");
const { withServers } = require("../servers");

const SCRIPT = fs.readFileSync(`${__dirname}/../../engines/house_game/ready_made/market-day.py`, "utf8");
const AUTHORS = 4;
const POLL_MS = 1000;

/** Starts a playtest that outlasts the measure, and follows it as its page does. `stop` gives the matches played. */
async function startPlaytest({ url }, { token }) {
  const headers = { cookie: `ringside=${token}`, "content-type": "application/x-www-form-urlencoded" };
  const body = String(
    new URLSearchParams({ game: JSON.stringify({ run_by: "script", script: SCRIPT }), matches: 1000 }),
  );
  const { id } = JSON.parse((await request(`${url}/studio/playtests`, { method: "POST", headers, body })).body);
  const path = `${url}/studio/playtests/${id}`;
  let [state, isStopped] = [{ version: "" }, false];
  async function ask() {
    await sleep(POLL_MS);
    state = await json(`${path}?seen=${encodeURIComponent(state.version)}`, null, headers);
    if (!state.going) throw new Error(`A playtest ended early. ${state.problem}`);
  }
  do await ask();
  while (!state.played);
  const before = state.played;
  const following = (async () => {
    while (!isStopped) await ask();
  })();
  return async function stop() {
    isStopped = true;
    await following;
    await request(`${path}/stop`, { method: "POST", headers });
    return state.played - before;
  };
}

async function whilePlaytesting(server, measure) {
  const stops = await Promise.all((await signUp(server, AUTHORS)).map((author) => startPlaytest(server, author)));
  const measured = await measure();
  const played = (await Promise.all(stops.map((stop) => stop()))).reduce((total, count) => total + count);
  if (!played) throw new Error("The playtests did no work.");
  return { ...measured, load: { ...measured.load, playtest_matches: played } };
}

module.exports = () =>
  withServers(["ringside"], async ([server]) => {
    const during = (measure) => whilePlaytesting(server, measure);
    const scripts = { ...server, protocol: scripted };
    const subjects = [
      { name: "quiet", rooms: server },
      { name: "playtests", rooms: server, during },
      { name: "quiet scripts", rooms: scripts },
      { name: "busy scripts", rooms: scripts, during },
    ];
    for (const rooms of [server, scripts]) await steady(rooms, { during, seconds: 2 });
    return interleaved(subjects, (subject) => steady(subject.rooms, subject));
  });
