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

/** Some of the times in a process's `stat`, which the manual numbers from 1, added up. */
function statMs(pid, ...numbers) {
  const fields = read(`${pid}/stat`).split(") ")[1].split(" ");
  return sum(numbers.map((number) => Number(fields[number - 3]))) * TICK_MS;
}

/** User and system time of all of a process's threads. */
const cpuMs = (pid) => statMs(pid, 14, 15);

/** What `look` finds for each of some threads or processes, but for any that has ended since it was listed. */
function ofThoseLeft(ids, look) {
  return ids.flatMap((id) => {
    try {
      return [look(id)];
    } catch (error) {
      if (["ENOENT", "ESRCH"].includes(error.code)) return [];
      throw error;
    }
  });
}

const threadsOf = (pid) => fs.readdirSync(`/proc/${pid}/task`);

/** A process, and all that descend from it. */
function family(pid) {
  const children = ofThoseLeft(threadsOf(pid), (thread) => read(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []);
  return [pid, ...ofThoseLeft(children.flat(), family).flat()];
}

/** The time of a process and its workers. That of a worker which has ended is in its parent's `stat`. */
const familyMs = (pid) => sum(ofThoseLeft(family(pid), (member) => statMs(member, 14, 15, 16, 17)));

/** The main thread's time alone, but exact, for spans of a few ticks. */
const mainThreadMs = (pid) => parseInt(read(`${pid}/schedstat`)) / 1e6;

/** The exact time of each thread of a process and its workers, by its id. */
function threadsMs(pid) {
  const threads = ofThoseLeft(family(pid), threadsOf).flat();
  return new Map(ofThoseLeft(threads, (thread) => [thread, mainThreadMs(`${thread}/task/${thread}`)]));
}

const isAsleep = (pid) => read(`${pid}/stat`).split(") ")[1].startsWith("S");

/** The exact CPU ms of the server and its workers, from the start of `work` until the server has gone back to sleep. */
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

const workersMs = (pid) => familyMs(pid) - cpuMs(pid);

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

module.exports = { cpuMs, cpuOf, family, familyMs, mainThreadMs, residentKB, settle, sum, timed, together };
