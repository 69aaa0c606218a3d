// The mean action of whole Among Ox matches, beside the release.
const { playMatches, warmUp } = require("../load/among-ox");
const { sum, together } = require("../meter");
const { release } = require("../options");
const { beside, sliced } = require("../runs");
const { withServers } = require("../servers");

async function* run(server) {
  const { turns, kb } = yield* playMatches(server, 10);
  const cpu = sum(turns.map((turn) => turn.result)) / turns.length;
  return { cpu_ms: cpu, action_kb: kb, turns: turns.length, ...together(turns).load };
}

module.exports = () =>
  withServers(beside(release), async (servers) => {
    for (const server of servers) await warmUp(server);
    return sliced(servers, run);
  });
