// An Oxing Ring match and its viewers, on either server.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { isDeepStrictEqual } = require("node:util");
const { opening, shove } = require("../peer/rules");
const { ACTIONS, bidsOf } = require("./bids");
const { seenByAll, several } = require("./wire");

class Room {
  static async open(server, number, spectators = 0) {
    const { protocol } = server;
    const match = await protocol.open(server);
    const viewers = [await protocol.connect(match, 0), await protocol.connect(match, 1)];
    const room = Object.assign(new Room(), { protocol, match, viewers, bids: bidsOf(number), played: 0 });
    await room.admit(spectators);
    return room;
  }

  async admit(spectators) {
    this.viewers.push(...(await several(spectators, () => this.protocol.connect(this.match))));
  }

  get over() {
    return this.played === ACTIONS;
  }

  /** Sends the next bid, and resolves once every viewer has it. */
  act() {
    const seat = this.played % 2;
    const turn = (this.played++ - seat) / 2 + 1;
    const seen = seenByAll(this.viewers, this.protocol.marker(turn, seat === 1));
    this.viewers[seat].send(this.protocol.bid(this.match, seat, turn, this.bids[turn - 1][seat]));
    return seen;
  }

  /** Throws unless the server's match stands where the bids so far lead. */
  async check() {
    const ring = opening();
    for (const bids of this.bids.slice(0, Math.floor(this.played / 2))) shove(ring, bids);
    const { turn, ...all } = { ...ring, has_bid: [this.played % 2 === 1, false] };
    const expected = Object.fromEntries((this.protocol.shown ?? Object.keys(all)).map((name) => [name, all[name]]));
    const agrees = (found) => Object.entries(expected).every(([name, value]) => isDeepStrictEqual(found[name], value));
    let found = await this.protocol.standing(this.match);
    // boardgame.io publishes a move before storing it, so its last one may not be there to read yet.
    for (let tries = 0; tries < 50 && !agrees(found); tries++) {
      await sleep(100);
      found = await this.protocol.standing(this.match);
    }
    for (const [name, value] of Object.entries(expected)) {
      assert.deepEqual(found[name], value, `${this.match.server.name} has another ${name} at turn ${turn}.`);
    }
  }

  leave() {
    for (const viewer of this.viewers) viewer.leave();
  }
}

const openRooms = (server, count, spectators) => several(count, (number) => Room.open(server, number, spectators));

async function closeRooms(rooms) {
  await several(rooms.length, (index) => rooms[index].check());
  for (const room of rooms) room.leave();
}

module.exports = { openRooms, closeRooms };
