// A line of talk on a server whose season has 60 groups and 3,000 messages, and on one with ten times as many.
const { leaveSeason, measureLines, openSeason } = require("../load/talk");
const { sliced } = require("../runs");
const { withServers } = require("../servers");

module.exports = () =>
  withServers(["ringside", "ringside"], async ([small, large]) => {
    const seasons = [await openSeason(small, 60, "60 groups"), await openSeason(large, 600, "600 groups")];
    const runs = await sliced(seasons, measureLines);
    seasons.forEach(leaveSeason);
    return runs;
  });
