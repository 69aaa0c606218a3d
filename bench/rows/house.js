// The rounds of a House Game up to its 20th, beside the release.
const { RUNS, leaveGame, measureRound, openGame } = require("../load/house");
const { release } = require("../options");
const { beside, interleaved } = require("../runs");
const { withServers } = require("../servers");

module.exports = () =>
  withServers(beside(release), async (servers) => {
    const games = [];
    for (const server of servers) games.push(await openGame(server, 20));
    const runs = await interleaved(games, measureRound, RUNS);
    for (const game of games) await leaveGame(game);
    return runs;
  });
