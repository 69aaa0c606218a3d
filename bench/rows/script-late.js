// The steps of a script up to its 20th on one server, and up to its 2,000th on another.
const assert = require("node:assert/strict");
const { api, connect, move, table } = require("../load/ringside");
const { startScript, submit, turnOf } = require("../load/scripted");
const { seenByAll } = require("../load/wire");
const { cpuOf, timed } = require("../meter");
const options = require("../options");
const { interleaved } = require("../runs");
const { restartAfter, withServers } = require("../servers");

const SCRIPT = `game(title="Long walk", seats=2, rules="Take turns to walk.")
for step in range(1, 2001):
    walker = players[step % 2]
    announce(f"Step {step} begins.")
    show("Path", grid(5, 5, {"abcde"[step % 5] + str(1 + roll(4)): piece("W", owner=walker)}))
    tell(walker, f"Walk {step} is yours.")
    ask(walker, number("How far?", 1, 6))
finish([])
`;
/** A run is two steps, and a match's runs are its last steps. Step 20 leaves room for only so many. */
const RUNS = Math.min(options.moreRepeats, 9);
const WARM_UP_STEPS = 50;

/** Returns the answer that leads to the script's next step. */
function nextAnswer(game) {
  const round = game.steps++;
  return { seat: round % 2, turn: turnOf(round), action: submit(3) };
}

function stepByApi(game) {
  const { seat, turn, action } = nextAnswer(game);
  return api(game.server, game.tokens[seat], `/rooms/${game.code}/actions`, { turn, action });
}

function stepByPage(game) {
  const { seat, turn, action } = nextAnswer(game);
  const seen = seenByAll(game.pages, `Step ${game.steps} begins.`);
  game.pages[seat].send(move(turn, action));
  return seen;
}

/** A match whose players' pages are open, and have been sent a step. */
async function openGame(server, steps, name) {
  const game = { ...(await startScript(server, SCRIPT)), name, steps: 1 };
  while (game.steps < steps - 1) await stepByApi(game);
  game.pages = [await connect(game, 0), await connect(game, 1)];
  await stepByPage(game);
  return game;
}

async function measureSteps(game) {
  const { result, load } = await timed(game.server, async () => ({
    page_ms: await cpuOf(game.server, () => stepByPage(game)),
    api_ms: await cpuOf(game.server, () => stepByApi(game)),
  }));
  return { step: game.steps, ...result, ...load };
}

function leave({ pages }) {
  for (const page of pages) page.leave();
}

/** The seconds that a server which has just started takes over the next answer, for which it rebuilds the script. */
async function rebuildSeconds(game) {
  await restartAfter(game.server, "SELECT 1");
  const began = performance.now();
  const { view } = await stepByApi(game);
  assert.equal(view.outcome?.winners.length, 0, "The match did not reach its finish.");
  return (performance.now() - began) / 1000;
}

module.exports = () =>
  withServers(["ringside", "ringside"], async ([short, long]) => {
    for (const server of [short, long]) leave(await openGame(server, WARM_UP_STEPS));
    const games = [await openGame(short, 20 - 2 * RUNS, "step 20"), await openGame(long, 2000 - 2 * RUNS, "step 2000")];
    const runs = await interleaved(games, measureSteps, RUNS);
    for (const game of games) {
      assert.equal((await table(game)).view.round.number, game.steps);
      leave(game);
    }
    return { ...runs, restarted: [{ seconds: await rebuildSeconds(games[1]) }] };
  });
