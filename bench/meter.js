// What processes use, read from /proc.
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { within } = require("./load/wire");
const { profiled } = require("./profile");

const OTHER_CORES = process.env.BENCH_OTHER_CORES?.split(",");
const TICK_MS = 10;
// Longer than a commit takes, so that a server which is waiting for one does not seem to have finished.
const ASLEEP_MS = 30;
const read = (path) => fs.readFileSync(`/proc/${path}`, "utf8");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** User and system time of all of a process's threads. */
function cpuMs(pid) {
  const fields = read(`${pid}/stat`).split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * TICK_MS;
}

/** The main thread's time alone, but exact, for spans of a few ticks. */
const mainThreadMs = (pid) => parseInt(read(`${pid}/schedstat`)) / 1e6;

/** The exact time of each of a process's threads, by its id. */
function threadsMs(pid) {
  const times = new Map();
  for (const thread of fs.readdirSync(`/proc/${pid}/task`)) {
    try {
      times.set(thread, mainThreadMs(`${pid}/task/${thread}`));
    } catch (error) {
      // An idle thread may end between being listed and being read.
      if (!["ENOENT", "ESRCH"].includes(error.code)) throw error;
    }
  }
  return times;
}

const isAsleep = (pid) => read(`${pid}/stat`).split(") ")[1].startsWith("S");

/** The exact CPU ms of all the server's threads, from the start of `work` until the server has gone back to sleep. */
async function cpuOf({ name, pid }, work) {
  async function fallAsleep() {
    for (let before; before !== mainThreadMs(pid) || !isAsleep(pid); await sleep(ASLEEP_MS)) before = mainThreadMs(pid);
  }
  const before = threadsMs(pid);
  await work();
  await within(60, `${name} to finish`, fallAsleep());
  return sum([...threadsMs(pid)].map(([thread, ms]) => ms - (before.get(thread) ?? 0)));
}

const residentKB = (pid) => (Number(read(`${pid}/status`).match(/VmRSS:\s*(\d+)/)[1]) * 1024) / 1000;

const workersMs = (pid) => sum((read(`${pid}/task/${pid}/children`).match(/\d+/g) ?? []).map(cpuMs));

function othersIdleMs() {
  const cores = read("stat").split("\n").map((line) => line.split(" "));
  const ours = cores.filter(([name]) => OTHER_CORES.some((core) => name === `cpu${core}`));
  return (sum(ours.map((fields) => Number(fields[4]) + Number(fields[5]))) * TICK_MS) / ours.length;
}

const reading = ({ pid }) => ({
  wall: performance.now(),
  server: cpuMs(pid),
  workers: workersMs(pid),
  generator: cpuMs(process.pid),
  idle: othersIdleMs(),
});

/** Waits, for ten seconds at most, until the server has finished with what came before. */
async function settle({ pid }, quietMs = 330) {
  for (let waited = 0; waited < 10_000; waited += quietMs) {
    const before = cpuMs(pid);
    await sleep(quietMs);
    if (cpuMs(pid) - before < quietMs / 11) return;
  }
}

/** Times `work`. Gives its `result`, and `load`: the share of one core that each party used meanwhile. */
function timed(server, work) {
  return profiled(server, async () => {
    const before = reading(server);
    const result = await within(120, `a run on ${server.name}`, work());
    const after = reading(server);
    const used = (name) => after[name] - before[name];
    const share = (name) => used(name) / used("wall");
    const load = {
      server_busy: share("server"),
      workers_busy: share("workers"),
      generator_busy: share("generator"),
      other_cores_busy: Math.max(0, 1 - share("idle")),
    };
    return { result, seconds: used("wall") / 1000, cpuMs: used("server"), load };
  });
}

/** Several results of `timed` as one. */
function together(spans) {
  const seconds = sum(spans.map((span) => span.seconds));
  const share = (name) => [name, sum(spans.map((span) => span.load[name] * span.seconds)) / seconds];
  return { seconds, cpuMs: sum(spans.map((span) => span.cpuMs)), load: Object.fromEntries(Object.keys(spans[0].load).map(share)) };
}

module.exports = { cpuMs, cpuOf, mainThreadMs, residentKB, settle, sum, timed, together };
