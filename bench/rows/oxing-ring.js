// Oxing Ring at full speed, beside the release.
const { measureThroughput } = require("../load/throughput");
const { release } = require("../options");
const { beside } = require("../runs");
const { withServers } = require("../servers");

module.exports = () => withServers(beside(release), measureThroughput);
