// Ringside as its pages use it. Rooms are set up, and checked afterwards, through the JSON API.
const { Viewer, json, several } = require("./wire");

const NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
// Every frame that draws something has this, whatever it draws.
const ANY_SWAP = "hx-swap-oob";
const BRACE = "{".charCodeAt(0);
let commands = 0;
let players = 0;

const api = (server, token, path, body) =>
  json(`${server.url}/api/v1${path}`, body, token ? { authorization: `Bearer ${token}` } : {});

/** New people, each a `name` and a `token`. Names differ, as real ones do, so that no two rooms draw the same HTML. */
function signUp(server, count) {
  return several(count, async (place) => {
    const name = `${NAMES[place % NAMES.length]} ${++players}`;
    return { name, token: (await api(server, null, "/players", { name })).token };
  });
}

/** A started match, with `people` in the first seats and `bot` in the others. The first token is the host's. */
async function startMatch(server, { game, people, bots = 0, bot, options }) {
  const tokens = (await signUp(server, people || 1)).map(({ token }) => token);
  const { code, watch_url } = await api(server, tokens[0], "/rooms", { game, options, seats: people + bots });
  for (const token of tokens.slice(0, people)) await api(server, token, `/rooms/${code}/seats`, {});
  for (let seated = 0; seated < bots; seated++) await api(server, tokens[0], `/rooms/${code}/seats`, { bot });
  await api(server, tokens[0], `/rooms/${code}/start`, {});
  return { server, code, tokens, watchPath: new URL(watch_url).pathname };
}

function screen(frame) {
  if (frame[0] === BRACE && frame.includes("refusal")) throw new Error(`Ringside refused a command: ${frame}`);
}

/** The socket of the page at `path`, once it has had its first frame. Without a token it is a stranger's. */
async function openSocket(server, path, token) {
  const origin = server.url;
  const cookie = token ? { cookie: `ringside=${token}` } : {};
  const viewer = new Viewer(`${origin}${path}/socket`, { origin, ...cookie }, screen);
  await viewer.next(ANY_SWAP);
  return viewer;
}

/** The page of the person with that number, or without one, of a spectator. */
const connect = ({ server, code, tokens, watchPath }, seat) =>
  seat === undefined ? openSocket(server, watchPath) : openSocket(server, `/r/${code}`, tokens[seat]);

const table = ({ server, code, tokens }, seat = 0) => api(server, tokens[seat], `/rooms/${code}`);
const newId = () => `bench-${++commands}`;
const move = (turn, action) => JSON.stringify({ do: "move", turn, action, id: newId() });

/** Sends a command from a page. Resolves at its answer, which follows the frame that shows what it did. */
function perform(viewer, command) {
  const id = newId();
  viewer.send(JSON.stringify({ ...command, id }));
  return viewer.next(`"${id}"`);
}

/** The bytes that these pages have been sent so far. It pings them, so that none is still on its way. */
async function bytesSentTo(viewers) {
  let total = 0;
  await Promise.all(
    viewers.map(async (viewer) => {
      viewer.send('{"do":"ping"}');
      const pong = await viewer.next('{"now"');
      viewer.bytes -= pong.length;
      total += viewer.bytes;
    }),
  );
  return total;
}

module.exports = {
  ANY_SWAP,
  api,
  signUp,
  startMatch,
  openSocket,
  connect,
  table,
  newId,
  move,
  perform,
  bytesSentTo,
  // The clock runs, but is long enough that no turn times out while other rooms are being set up.
  open: (server) => startMatch(server, { game: "oxing-ring", people: 2, options: { turn_seconds: 600 } }),
  bid: (_match, _seat, turn, force) => move(turn, { type: "bid", force }),
  marker: (turn, revealing) => (revealing ? `id="reveal-${turn}"` : "Locked in"),
  standing: async (match) => (await table(match)).view,
};
