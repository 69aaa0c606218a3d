// In a trial's table this takes the place of the socket, so that the table's own scripts run as they do in a match.
// It fires "trial:command" on its frame for each command, and try_frames.js calls `receive` with what comes back.
(() => {
  history.replaceState(null, "", frameElement.dataset.path);

  class TrialSocket extends EventTarget {
    static CONNECTING = 0;
    static OPEN = 1;
    static CLOSED = 3;
    readyState = TrialSocket.CONNECTING;

    constructor() {
      super();
      window.trialSocket = this;
      setTimeout(() => {
        this.readyState = TrialSocket.OPEN;
        this.dispatchEvent(new Event("open"));
        // A connection starts with a frame. The page is already up to date, so it is empty.
        this.receive("");
        frameElement?.dispatchEvent(new Event("trial:ready"));
      });
    }

    receive(data) {
      this.dispatchEvent(new MessageEvent("message", { data }));
    }

    send(text) {
      const command = JSON.parse(text);
      if (command.do === "ping") this.receive(JSON.stringify({ now: Date.now() / 1000 }));
      else if (command.do !== "away") frameElement.dispatchEvent(new CustomEvent("trial:command", { detail: command }));
    }

    close() {
      this.readyState = TrialSocket.CLOSED;
    }
  }

  window.WebSocket = TrialSocket;
  // There is no connection to lose.
  addEventListener("offline", (event) => event.stopImmediatePropagation());
})();
