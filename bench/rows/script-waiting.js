// How much a fresh server and its workers grow when 1,000 scripted matches are left waiting for a move.
const { api } = require("../load/ringside");
const { open, submit, turnOf } = require("../load/scripted");
const { several } = require("../load/wire");
const { family, residentKB, settle, sum } = require("../meter");
const { interleaved } = require("../runs");
const { withServers } = require("../servers");

const MATCHES = 1000;
const TURNS = 3;

async function playAndLeave(server) {
  const { code, tokens } = await open(server);
  for (let round = 1; round <= TURNS; round++) {
    for (const token of tokens) {
      await api(server, token, `/rooms/${code}/actions`, { turn: turnOf(round), action: submit(1) });
    }
  }
}

async function run([server]) {
  const residentMB = () => sum(family(server.pid).map(residentKB)) / 1000;
  await settle(server);
  const before = residentMB();
  await several(MATCHES, () => playAndLeave(server));
  await settle(server);
  const after = residentMB();
  return { mb: after - before, workers: family(server.pid).length - 1, before_mb: before, after_mb: after };
}

module.exports = () => interleaved([{ name: "ringside" }], ({ name }) => withServers([name], run));
