// A season with a history of talk, in which the host writes to the cast and every player marks the line read.
const assert = require("node:assert/strict");
const { cpuOf, settle, sum, timed, together } = require("../meter");
const options = require("../options");
const { SLICES } = require("../runs");
const { restartAfter } = require("../servers");
const { api, bytesSentTo, openSocket, perform, signUp } = require("./ringside");
const { several } = require("./wire");

const PLAYERS = 24;
const PLACES = [...Array(PLAYERS).keys()];
const MESSAGES_A_GROUP = 50;
// Writing more than this through the API would take minutes, so a longer history repeats these.
const MESSAGES_WRITTEN = 3000;
const LINES_A_SECOND = 5;
// A message's id is its time in microseconds.
const MESSAGE_IDS = /(?<!\d)\d{16}(?!\d)/g;
let lines = 0;

const newLine = () => `Line ${++lines} says that we should all vote the same way tonight`;

const command = ({ server, id }, { token }, body) => api(server, token, `/seasons/${id}/commands`, body);

async function foundSeason(server) {
  const [host, ...players] = await signUp(server, 1 + PLAYERS);
  const { id } = await api(server, host.token, "/seasons", { title: "A long season" });
  const season = { server, id, host, players };
  const cast = players.map(({ name }) => ({ name }));
  const { claim_links: links } = await command(season, host, { type: "add-cast", players: cast });
  for (const [place, { token }] of players.entries()) {
    await api(server, token, `/seasons/${id}/claims`, { token: links[place].split("/").at(-1) });
  }
  return season;
}

/** Makes a group of four. The players take turns to make one, and each time round they choose other people. */
async function makeGroup(season, number) {
  const step = 1 + (Math.floor(number / PLAYERS) % 7);
  const members = [0, 1, 2, 3].map((nth) => (number + nth * step) % PLAYERS);
  const making = { type: "make-group", name: `Alliance ${number}`, players: members.slice(1) };
  const { channel } = await command(season, season.players[members[0]], making);
  return { channel, members };
}

/** Of every five messages, one goes to the cast, two to the next groups and two to the next pairs of players. */
async function writeHistory(season, groupCount) {
  const cast = [{ channel: "cast", members: PLACES }];
  const groups = await several(groupCount, (number) => makeGroup(season, number));
  const pairs = PLACES.flatMap((one) =>
    PLACES.slice(one + 1).map((other) => ({ channel: `private-${one}-${other}`, members: [one, other] })),
  );
  const kinds = [cast, groups, groups, pairs, pairs];
  const written = new Map(kinds.map((kind) => [kind, 0]));
  await several(MESSAGES_WRITTEN, async (number) => {
    const kind = kinds[number % kinds.length];
    const nth = written.get(kind);
    written.set(kind, nth + 1);
    const { channel, members } = kind[nth % kind.length];
    const author = members[Math.floor(nth / kind.length) % members.length];
    await command(season, season.players[author], { type: "say", channel, text: newLine() });
  });
  return [...cast, ...groups, ...pairs];
}

/** Copies the stored messages, but for the notice that begins each group, until each group has its share. */
async function lengthenHistory({ server }, groupCount) {
  const copies = (groupCount * MESSAGES_A_GROUP) / MESSAGES_WRITTEN - 1;
  const copied = await restartAfter(
    server,
    `INSERT INTO message (key, seq, at, author, body)
     SELECT key, seq + copy * ${MESSAGES_WRITTEN}, at, author, body
     FROM message, generate_series(1, ${copies}) AS copy WHERE seq >= ${groupCount} RETURNING seq`,
  );
  assert.equal(MESSAGES_WRITTEN + copied.length, groupCount * MESSAGES_A_GROUP);
}

async function markAllRead(season, { channel, members }) {
  const { server, id, players } = season;
  const messages = await api(server, players[members[0]].token, `/seasons/${id}/messages?channel=${channel}`);
  const mark = { type: "mark-read", channel, up_to: messages.at(-1).id };
  for (const place of members) await command(season, players[place], mark);
}

/** Throws unless the server holds that every player has read everything. */
async function checkAllRead({ server, id, players }) {
  for (const { name, token } of players) {
    const conversations = await api(server, token, `/seasons/${id}/conversations`);
    assert.equal(sum(conversations.map(({ unread }) => unread)), 0, `${name} has unread talk on ${server.name}.`);
  }
}

/** Waits for the line, and then marks it as the page's script does: with no id, so that the mark gets no answer. */
async function readLine(reader, text) {
  const frame = await reader.next(text);
  const newest = Math.max(...String(frame).match(MESSAGE_IDS).map(Number));
  reader.send(JSON.stringify({ do: "mark-read", channel: "cast", up_to: newest }));
}

/** Returns the CPU ms of `count` lines and their marks. Each line waits until the server has finished with the last. */
async function sayLines({ server, writer, readers }, count) {
  let cpu = 0;
  for (let said = 0; said < count; said++) {
    const text = newLine();
    cpu += await cpuOf(server, () =>
      Promise.all([
        ...readers.map((reader) => readLine(reader, text)),
        perform(writer, { do: "say", channel: "cast", text }),
      ]),
    );
  }
  return cpu;
}

/** A season with that many groups and 50 times as many messages, all of them read, and everyone's talk page open. */
async function openSeason(server, groupCount, name = server.name) {
  const season = await foundSeason(server);
  const conversations = await writeHistory(season, groupCount);
  await lengthenHistory(season, groupCount);
  await several(conversations.length, (index) => markAllRead(season, conversations[index]));
  const open = ({ token }) => openSocket(server, `/s/${season.id}/talk`, token);
  const [writer, ...readers] = await Promise.all([season.host, ...season.players].map(open));
  Object.assign(season, { name, writer, readers });
  await sayLines(season, LINES_A_SECOND);
  return season;
}

/** One run, for `sliced`. */
async function* measureLines(season) {
  const { server, readers } = season;
  const each = Math.round((LINES_A_SECOND * options.seconds) / SLICES);
  await settle(server);
  const bytesBefore = await bytesSentTo(readers);
  const spans = [];
  while (spans.length < SLICES) {
    yield;
    spans.push(await timed(server, () => sayLines(season, each)));
  }
  const bytes = (await bytesSentTo(readers)) - bytesBefore;
  await checkAllRead(season);
  const count = each * SLICES;
  const cpu = sum(spans.map((span) => span.result));
  return { cpu_ms: cpu / count, reader_kb: bytes / count / PLAYERS / 1000, ...together(spans).load };
}

function leaveSeason({ writer, readers }) {
  for (const viewer of [writer, ...readers]) viewer.leave();
}

module.exports = { leaveSeason, measureLines, openSeason };
