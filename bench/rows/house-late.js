// The rounds of a House Game up to its 20th on one server, and up to its 200th on another.
const { RUNS, leaveGame, measureRound, openGame } = require("../load/house");
const { interleaved } = require("../runs");
const { withServers } = require("../servers");

module.exports = () =>
  withServers(["ringside", "ringside"], async ([short, long]) => {
    const games = [await openGame(short, 20, "round 20"), await openGame(long, 200, "round 200")];
    const runs = await interleaved(games, measureRound, RUNS);
    for (const game of games) await leaveGame(game);
    return runs;
  });
