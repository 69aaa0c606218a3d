// A line of talk in a season with 60 groups and 3,000 messages, beside the release.
const { leaveSeason, measureLines, openSeason } = require("../load/talk");
const { release } = require("../options");
const { beside, sliced } = require("../runs");
const { withServers } = require("../servers");

module.exports = () =>
  withServers(beside(release), async (servers) => {
    const seasons = [];
    for (const server of servers) seasons.push(await openSeason(server, 60));
    const runs = await sliced(seasons, measureLines);
    seasons.forEach(leaveSeason);
    return runs;
  });
