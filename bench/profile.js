// With --profile, py-spy samples Ringside during each timed part. Each part overwrites the last.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { within } = require("./load/wire");
const options = require("./options");

const FORMATS = { ".svg": "flamegraph", ".json": "speedscope" };

async function profiled(server, work) {
  if (!options.profile || server.name !== "ringside") return work();
  const format = FORMATS[path.extname(options.profile)] ?? "raw";
  const flags = ["--pid", server.pid, "--output", options.profile, "--format", format, "--rate", 250, "--nonblocking"];
  const env = { PATH: `${path.dirname(process.env.BENCH_PYTHON)}:${process.env.PATH}` };
  const spy = spawn("py-spy", ["record", ...flags], { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(spy, "exit");
  await within(10, "py-spy to attach", once(spy.stdout, "data"));
  try {
    return await work();
  } finally {
    spy.kill("SIGINT");
    await exited;
  }
}

module.exports = { profiled };
