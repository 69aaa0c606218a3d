// HTTP and WebSockets, doing as little as possible for each message.
const { once } = require("node:events");
const http = require("node:http");
const WebSocket = require("ws");

// Shorter than either server keeps an idle connection, so that none closes under a request.
const agent = new http.Agent({ keepAlive: true, timeout: 2000 });

function within(seconds, what, promise) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Waited ${seconds} s for ${what}.`)), seconds * 1000);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

/** The answer, with its `body` as it came over the wire. Throws if it is an error. */
async function request(url, { method = "GET", headers = {}, body } = {}) {
  const [answer] = await within(60, url, once(http.request(url, { method, headers, agent }).end(body), "response"));
  answer.body = Buffer.concat(await answer.toArray());
  if (answer.statusCode >= 400) throw new Error(`${method} ${url} gave ${answer.statusCode}: ${answer.body}`);
  return answer;
}

/** Posts `body`, or without one, gets. */
async function json(url, body, headers = {}) {
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  return JSON.parse((await request(url, { headers: { "content-type": "application/json", ...headers }, ...posting })).body);
}

/** One browser's socket. `screen` sees each frame first. Frames are searched as bytes, and never parsed. */
class Viewer {
  constructor(url, headers, screen) {
    this.bytes = 0;
    this.wanted = null;
    this.socket = new WebSocket(url.replace("http", "ws"), { headers, skipUTF8Validation: true });
    this.socket.on("message", (frame) => {
      this.bytes += frame.length;
      screen(frame, this);
      if (this.wanted && frame.includes(this.wanted)) {
        this.wanted = null;
        this.arrived(frame);
      }
    });
    this.socket.on("close", (code) => {
      if (!this.leaving) throw new Error(`The server closed ${url} with code ${code}.`);
    });
  }

  expect(marker, arrived) {
    this.wanted = marker;
    this.arrived = arrived;
  }

  /** The next frame that holds `marker`. */
  next(marker) {
    return within(60, marker, new Promise((resolve) => this.expect(marker, resolve)));
  }

  send(text) {
    this.socket.send(text);
  }

  leave() {
    this.leaving = true;
    this.socket.terminate();
  }
}

/** Resolves once every viewer has had a frame that holds `marker`. */
function seenByAll(viewers, marker) {
  const bytes = Buffer.from(marker);
  let left = viewers.length;
  return new Promise((resolve) => {
    const arrived = () => --left || resolve();
    for (const viewer of viewers) viewer.expect(bytes, arrived);
  });
}

/** The results of `make(0)` to `make(count - 1)`, a few at a time. */
async function several(count, make, atOnce = 25) {
  const made = [];
  let next = 0;
  const work = async () => {
    while (next < count) {
      const index = next++;
      made[index] = await make(index);
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  return made;
}

module.exports = { Viewer, json, request, seenByAll, several, within };
