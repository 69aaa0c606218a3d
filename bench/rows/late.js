// Whole Among Ox matches: the CPU of the last quarter of the turns against the first.
const { playMatches, warmUp } = require("../load/among-ox");
const { sum, together } = require("../meter");
const { sliced } = require("../runs");
const { withServers } = require("../servers");

async function* run(server) {
  const { turns } = yield* playMatches(server, 10);
  const costs = turns.map((turn) => turn.result);
  // The last turn sends everyone a new page of results, which happens once however long the match was.
  const last = costs.pop();
  const quarter = Math.floor(costs.length / 4);
  const [early, late] = [costs.slice(0, quarter), costs.slice(-quarter)].map((part) => sum(part) / quarter);
  return { early_ms: early, late_ms: late, last_turn_ms: last, turns: turns.length, ...together(turns).load };
}

module.exports = () =>
  withServers(["ringside"], async (servers) => {
    await warmUp(servers[0]);
    return sliced(servers, run);
  });
