// The time from an action to its last viewer, at a rate that both servers can keep up with.
const { steady } = require("../load/steady");
const { beside, interleaved } = require("../runs");
const { withServers } = require("../servers");

module.exports = () =>
  withServers(beside("bgio-postgres"), async (servers) => {
    for (const server of servers) await steady(server, { seconds: 4 });
    return interleaved(servers, (server) => steady(server));
  });
