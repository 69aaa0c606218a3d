// A live page's socket. htmx connects and swaps; this adds a heartbeat, the server's time, and moves that are never lost.
// It fires "room:updated" on the document after each frame, and once at the start.
const ringside = (() => {
  const PING_EVERY = 5000;
  const PONG_WITHIN = 5000;
  const MOVES = ["move", "form-move"];
  const live = document.getElementById("live");
  const offline = document.getElementById("offline");
  const toast = document.getElementById("toast");

  let socket = null;
  let skew = live.dataset.now * 1000 - Date.now();
  let pingedAt = null;
  let lastMove = null;
  let lastText = "";
  let lastForm = null;
  let fresh = true;
  let toastTimer;

  function tell(text) {
    toast.textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.textContent = ""), 7000);
  }

  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function ping() {
    if (!isOpen() || pingedAt) return;
    const sent = (pingedAt = Date.now());
    socket.send('{"do":"ping"}');
    setTimeout(() => pingedAt === sent && giveUp(), PONG_WITHIN);
  }

  // Closing a dead socket can take a minute, so htmx is told that it has closed, and opens another.
  function giveUp() {
    socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  }

  live.addEventListener("htmx:ws:after:connection", (event) => {
    socket = event.detail.connection.socket;
    pingedAt = null;
    fresh = true;
    offline.hidden = true;
    live.dataset.connected = "";
    ping();
    // The last move may have gone down a dead line. With its id, it counts once or is refused with the reason.
    if (lastMove) socket.send(lastMove);
  });

  live.addEventListener("htmx:ws:close", (event) => {
    socket = pingedAt = null;
    offline.hidden = false;
    delete live.dataset.connected;
    // Whatever closed it, and with whatever code, a room's page wants to be connected.
    const { reconnectCodes } = event.detail.connection.config;
    if (!reconnectCodes.includes(event.detail.code)) reconnectCodes.push(event.detail.code);
  });

  live.addEventListener("htmx:ws:before:message:outgoing", (event) => {
    const { message } = event.detail;
    const command = message.values;
    if (!isOpen()) {
      event.preventDefault();
      return tell("You are offline, so that was not sent. Try again once you are reconnected.");
    }
    command.id ??= repeatId();
    message.data = JSON.stringify(command);
    if (MOVES.includes(command.do)) lastMove = message.data;
    if (command.do === "say") {
      lastText = command.text;
      document.getElementById("message").value = "";
    }
    lastForm = event.target.closest("form");
    toast.textContent = "";
    event.target.closest(".confirm")?.removeAttribute("open");
  });

  live.addEventListener("htmx:ws:after:message:incoming", (event) => {
    const { data } = event.detail.message;
    if (data.startsWith("{")) return answered(JSON.parse(data));
    document.dispatchEvent(new CustomEvent("room:updated", { detail: { frame: true, reconnected: fresh } }));
    fresh = false;
  });

  function answered(answer) {
    if (!answer.now) document.dispatchEvent(new CustomEvent("room:answered", { detail: answer }));
    if (answer.now && pingedAt) {
      const trip = Date.now() - pingedAt;
      // An answer that was held up says little about the time.
      if (trip < 1500) skew = answer.now * 1000 + trip / 2 - Date.now();
      pingedAt = null;
    }
    if (answer.done || answer.link) lastForm?.reset();
    if (answer.link) {
      document.getElementById("single-link").value = answer.link;
      document.getElementById("link-dialog").showModal();
    }
    if (answer.refusal) {
      tell(answer.refusal);
      if (MOVES.includes(answer.of)) lastMove = null;
      // A refused option left on show would pass for the real one, and get every later change refused too.
      if (answer.of === "configure") document.getElementById("options")?.reset();
      const message = document.getElementById("message");
      if (answer.of === "say" && message && !message.value) message.value = lastText;
    }
  }

  // htmx keeps listening to a button that a frame has since disabled. And the server answers so fast that the second
  // half of a double click would land on whatever came next, such as another mulligan.
  function ignoreStrayClick(event) {
    const sends = event.target.closest("button")?.closest("[hx-ws\\:send]");
    if (event.target.closest('[aria-disabled="true"]') || (sends && event.detail > 1)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  document.addEventListener("click", ignoreStrayClick, true);
  setInterval(ping, PING_EVERY);
  document.addEventListener("visibilitychange", ping);
  document.addEventListener("resume", ping);
  addEventListener("online", ping);
  addEventListener("offline", giveUp);
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("DOMContentLoaded", () => document.dispatchEvent(new CustomEvent("room:updated", { detail: {} })));

  return { tell, now: () => (Date.now() + skew) / 1000 };
})();
