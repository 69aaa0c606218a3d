// A House Game with 24 seats and a dealer, in which every round is alike.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { gunzipSync } = require("node:zlib");
const { cpuOf, timed } = require("../meter");
const options = require("../options");
const { ANY_SWAP, api, bytesSentTo, connect, newId, perform, signUp, table } = require("./ringside");
const { json, request, several } = require("./wire");

const SEATS = [...Array(24).keys()];
// The dealer's token and page come after those of the seats.
const DEALER = SEATS.length;
const RELOADERS = [0, 8, 16, DEALER];
/** The server tells every page of an arrival a quarter of a second later, which is part of what a reload costs. */
const ARRIVALS_TOLD_MS = 300;
const DOORS = ["Red", "Green", "Blue"];
/** A run is one round, and a match's runs are its last rounds. Round 20 leaves room for only so many. */
const RUNS = Math.min(options.moreRepeats, 15);

const titleOf = (number) => `Vault ${number} opens`;
const reasonOf = (number, seat) => `Hunch ${number} of seat ${seat} says so`;

const opening = (number) => ({
  type: "open",
  round: {
    title: titleOf(number),
    text: "The lowest number that nobody else picks wins a point. Choose a door too, and tell us why.",
    questions: [
      { key: "pick", kind: "number", label: "Your number", min: 1, max: 100 },
      { key: "door", kind: "choice", label: "Your door", options: DOORS },
      { key: "why", kind: "text", label: "Your reason" },
    ],
    reveal: "named",
    scoring: { rule: "lowest-unique", question: "pick" },
  },
});

const answer = (number, seat) => ({
  type: "submit",
  answers: { pick: 1 + ((number + 7 * seat) % 20), door: DOORS[(number + seat) % 3], why: reasonOf(number, seat) },
});

/** The two gifts of a round. They go round the table, so that nobody runs out of garnets. */
function giftsOf(number) {
  return [2 * number, 2 * number + 1].map((nth) => ({ from: nth % SEATS.length, to: (nth + 7) % SEATS.length }));
}

async function startGame(server) {
  const tokens = (await signUp(server, SEATS.length + 1)).map(({ token }) => token);
  const { code } = await api(server, tokens[DEALER], "/rooms", { game: "house-game", seats: SEATS.length });
  for (const seat of SEATS) await api(server, tokens[seat], `/rooms/${code}/seats`, {});
  const { turn } = await api(server, tokens[DEALER], `/rooms/${code}/start`, {});
  return { server, code, tokens, turn, played: 0 };
}

/** Makes a dealer's move as the desk's script does. Opening a round and closing one each start a new turn. */
function postToDesk(game, action) {
  const { server, code, tokens } = game;
  const headers = { cookie: `ringside=${tokens[DEALER]}`, origin: server.url };
  return json(`${server.url}/r/${code}/desk`, { actions: [action], turn: game.turn++, id: newId() }, headers);
}

/** Plays a round with no page open. */
async function skipRound(game) {
  const { server, code, tokens } = game;
  const number = ++game.played;
  const act = (seat, action) => api(server, tokens[seat], `/rooms/${code}/actions`, { turn: game.turn, action });
  await postToDesk(game, opening(number));
  await Promise.all(SEATS.map((seat) => act(seat, answer(number, seat))));
  for (const { from, to } of giftsOf(number)) await act(from, { type: "give", to, garnets: 1 });
  await postToDesk(game, { type: "close" });
}

function openRound(game) {
  const number = ++game.played;
  const seen = SEATS.map((seat) => game.pages[seat].next(titleOf(number)));
  return Promise.all([...seen, postToDesk(game, opening(number))]);
}

/** The seats answer one after another, and the dealer sees each answer. */
async function answerRound({ pages, played, turn }) {
  for (const seat of SEATS) {
    await Promise.all([
      pages[DEALER].next(reasonOf(played, seat)),
      perform(pages[seat], { do: "move", turn, action: answer(played, seat) }),
    ]);
  }
}

async function giveGifts({ pages, played }) {
  for (const { from, to } of giftsOf(played)) {
    const form = { do: "form-move", "action.type": "give", "action.garnets": "1", "action.to": String(to) };
    await Promise.all([pages[to].next(ANY_SWAP), perform(pages[from], form)]);
  }
}

/** Each seat must be shown its neighbour's answer, which was a secret until now. */
function closeRound(game) {
  const { pages, played } = game;
  const seen = SEATS.map((seat) => pages[seat].next(reasonOf(played, (seat + 1) % SEATS.length)));
  return Promise.all([...seen, perform(pages[DEALER], { do: "move", turn: game.turn++, action: { type: "close" } })]);
}

/** Reloads some pages, each of which must show the latest reveal. Returns the bytes of the pages and first frames. */
async function reloadPages(game) {
  const { server, code, tokens, pages, played } = game;
  let bytes = 0;
  for (const person of RELOADERS) {
    pages[person].leave();
    const headers = { cookie: `ringside=${tokens[person]}`, "accept-encoding": "gzip" };
    const { body } = await request(`${server.url}/r/${code}`, { headers });
    assert(gunzipSync(body).includes(reasonOf(played, 1)), `A page on ${server.name} lacks round ${played}.`);
    pages[person] = await connect(game, person);
    bytes += body.length + pages[person].bytes;
  }
  await sleep(ARRIVALS_TOLD_MS);
  return bytes;
}

/** Plays a round with every page open, and then reloads some. Returns what each step cost. */
async function playRound(game) {
  async function costOf(step) {
    const before = await bytesSentTo(game.pages);
    const ms = await cpuOf(game.server, () => step(game));
    return { ms, kb: ((await bytesSentTo(game.pages)) - before) / 1000 };
  }
  const open = await costOf(openRound);
  const answers = await costOf(answerRound);
  const gifts = await costOf(giveGifts);
  const close = await costOf(closeRound);
  let loadedBytes;
  const loadsMs = await cpuOf(game.server, async () => {
    loadedBytes = await reloadPages(game);
  });
  const giftCount = giftsOf(game.played).length;
  return {
    round_ms: open.ms + answers.ms + gifts.ms + close.ms,
    round_kb: open.kb + answers.kb + gifts.kb + close.kb,
    open_ms: open.ms,
    open_kb: open.kb,
    answer_ms: answers.ms / SEATS.length,
    answer_kb: answers.kb / SEATS.length,
    gift_ms: gifts.ms / giftCount,
    gift_kb: gifts.kb / giftCount,
    close_ms: close.ms,
    close_kb: close.kb,
    load_ms: loadsMs / RELOADERS.length,
    load_kb: loadedBytes / 1000 / RELOADERS.length,
  };
}

/** A game with every page open and warmed up by a round, whose last run will be round `lastRound`. */
async function openGame(server, lastRound, name = server.name) {
  const game = { ...(await startGame(server)), name, lastRound };
  while (game.played < lastRound - RUNS - 1) await skipRound(game);
  game.pages = await several(game.tokens.length, (person) => connect(game, person));
  await playRound(game);
  return game;
}

/** One run, for `interleaved`. */
async function measureRound(game) {
  const { result, load } = await timed(game.server, () => playRound(game));
  return { round: game.played, ...result, ...load };
}

/** Closes the pages. Throws unless the server has every round, answer and gift. */
async function leaveGame(game) {
  for (const page of game.pages) page.leave();
  const { rounds, gifts } = (await table(game, DEALER)).view.truth;
  assert.equal(rounds.filter((round) => round.answers.every(Boolean)).length, game.lastRound);
  assert.equal(gifts.length, game.lastRound * giftsOf(1).length);
}

module.exports = { RUNS, leaveGame, measureRound, openGame };
