// Runs the chosen rows, prints the table and writes the figures. __main__.py starts this.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const options = require("./options");
const { doubts, headlines, judge, table } = require("./report");
const { prepareRelease, query } = require("./servers");

async function conditions() {
  const [postgres] = await query(`SELECT current_setting('server_version') AS version,
    current_setting('fsync') AS fsync, current_setting('synchronous_commit') AS synchronous_commit`);
  if (postgres.fsync !== "on" || postgres.synchronous_commit !== "on") throw new Error("PostgreSQL is not durable.");
  const versionOf = (name) => JSON.parse(fs.readFileSync(`${__dirname}/node_modules/${name}/package.json`)).version;
  return {
    date: new Date().toISOString(),
    hardware: {
      cpu: os.cpus()[0].model,
      cores: process.env.BENCH_OTHER_CORES.split(",").length + 1,
      memory_gb: Math.round(os.totalmem() / 2 ** 30),
      system: `${os.type()} ${os.release()} ${os.machine()}`,
      load_average_before: os.loadavg()[0],
    },
    versions: {
      python: String(execFileSync(process.env.BENCH_PYTHON, ["--version"])).trim().split(" ")[1],
      node: process.versions.node,
      postgres: postgres.version,
      "boardgame.io": versionOf("boardgame.io"),
      "bgio-postgres": versionOf("bgio-postgres"),
    },
  };
}

async function main() {
  const under = await conditions();
  if (options.needsRelease) prepareRelease();
  const runs = {};
  for (const row of options.rows) {
    console.log(`${row}, at ${Math.round(process.uptime())} s`);
    runs[row] = await require(`./rows/${row}`)();
  }
  const [ratios, measures, warnings] = [headlines(runs), judge(runs), doubts(runs)];
  const results = { ...ratios, ...under, options, measures, warnings, runs };
  fs.writeFileSync(options.output, `${JSON.stringify(results, null, 2)}\n`);
  console.log(["", table(measures), "", ...warnings].join("\n"));
  console.log({ ...ratios, ...under.hardware, ...under.versions });
  console.log(`Took ${Math.round(process.uptime())} s. The figures are in ${options.output}.`);
}

// Leaving through `exit` stops the servers.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));
main().then(() => process.exit(0));
