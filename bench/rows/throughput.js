// Oxing Ring at full speed, beside boardgame.io.
const { measureThroughput } = require("../load/throughput");
const { beside } = require("../runs");
const { withServers } = require("../servers");

module.exports = () => withServers(beside("bgio-memory", "bgio-postgres"), measureThroughput);
