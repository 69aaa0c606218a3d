// Oxing Ring as a script at full speed, beside boardgame.io on PostgreSQL.
const scripted = require("../load/scripted");
const { measureThroughput } = require("../load/throughput");
const { beside } = require("../runs");
const { withServers } = require("../servers");

const playingTheScript = (server) => (server.name === "bgio-postgres" ? server : { ...server, protocol: scripted });

module.exports = () =>
  withServers(beside("bgio-postgres"), (servers) => measureThroughput(servers.map(playingTheScript)));
