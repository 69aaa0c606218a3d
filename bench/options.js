// The command line.
const { parseArgs } = require("node:util");

const RELEASE = "e8f5a78";
const GENERAL_ROWS = ["throughput", "fanout", "latency", "idle", "rooms", "late", "busy", "visit", "nodes"];
const PAGE_ROWS = ["talk", "talk-large", "house", "house-late", "among-ox", "oxing-ring"];
const SCRIPT_ROWS = ["script", "script-waiting", "script-late", "playtests"];
const ROWS_WITH_RELEASE = ["talk", "house", "among-ox", "oxing-ring"];
const ROWS = [...GENERAL_ROWS, ...PAGE_ROWS, ...SCRIPT_ROWS];
const USAGE = `make bench ARGS="[ROW...] [FLAG...]"

Rows, all by default:
  ${GENERAL_ROWS.join(" ")}
  ${PAGE_ROWS.join(" ")}
  ${SCRIPT_ROWS.join(" ")}

  --ours          leave out boardgame.io and the release ${RELEASE}
  --repeats N     runs of each measure (3); throughput, fanout, rooms, nodes, house, house-late,
                  oxing-ring, script and script-late take 2N + 1
  --seconds N     about how long a run lasts, where that can be chosen (8)
  --rate N        actions a second in the nodes row (150)
  --python FILE   also run Ringside on this interpreter, which has its dependencies, in the rows with boardgame.io
                  or the release
  --profile FILE  py-spy's profile of Ringside's last timed part: .svg, .json (speedscope), or else folded stacks
  --output FILE   where the figures go (bench/results.json)`;

function read() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ours: { type: "boolean", default: false },
      repeats: { type: "string", default: "3" },
      seconds: { type: "string", default: "8" },
      rate: { type: "string", default: "150" },
      python: { type: "string" },
      profile: { type: "string" },
      output: { type: "string", default: "bench/results.json" },
      help: { type: "boolean" },
    },
  });
  const [repeats, seconds, rate] = [values.repeats, values.seconds, values.rate].map(Number);
  const unknown = positionals.find((row) => !ROWS.includes(row));
  if (unknown) throw new Error(`There is no row called ${unknown}.`);
  if (!(Number.isInteger(repeats) && repeats >= 1)) throw new Error("--repeats must be a whole number from 1.");
  if (!(seconds >= 1 && seconds <= 20)) throw new Error("--seconds must be from 1 to 20.");
  if (!(rate >= 10)) throw new Error("--rate must be 10 or more.");
  const rows = positionals.length ? positionals : ROWS;
  const needsRelease = !values.ours && rows.some((row) => ROWS_WITH_RELEASE.includes(row));
  return { ...values, rate, repeats, moreRepeats: 2 * repeats + 1, seconds, rows, release: RELEASE, needsRelease };
}

try {
  module.exports = read();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
if (module.exports.help) {
  console.log(USAGE);
  process.exit(0);
}
