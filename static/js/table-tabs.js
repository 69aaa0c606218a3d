// Which of its tabs a room shows, and what is new on the others.
(() => {
  const root = document.documentElement;
  const { wide, showTab: show } = ringside;
  const KEY = `tab ${location.pathname}`;
  const NEWS_KEY = `news ${location.pathname}`;
  let status;
  let storyRead;
  let newsRead = Number(remembered(NEWS_KEY));

  // Moves that happen in front of someone are not news. What they missed, and the host's notices, are.
  function countStory(missed = false) {
    const { items: lines, length } = ringside.itemsFrom("story", storyRead?.lines);
    const sawBoard = (wide.matches || root.dataset.tab === "board") && !document.hidden && !missed;
    storyRead ??= { lines: length, unread: 0 };
    storyRead.unread += lines.filter((line) => !sawBoard || line.matches(".notice")).length;
    storyRead.lines = length;
    if (root.dataset.tab === "history" || status === "lobby") storyRead.unread = 0;
    ringside.count(document.querySelector("#tab-history .count"), storyRead.unread);
  }

  // The board counts a turn that waits, and what is new of the messages that its `data-news` marks count.
  function countBoard() {
    const marks = [...document.querySelectorAll("[data-news]")];
    const news = marks.reduce((sum, mark) => sum + Number(mark.dataset.news), 0);
    const isOnBoard = root.dataset.tab === "board";
    if (isOnBoard || wide.matches || newsRead > news) newsRead = news;
    const waits = !isOnBoard && document.querySelector("[data-my-turn]");
    ringside.count(document.querySelector("#tab-board .count"), news - newsRead + (waits ? 1 : 0));
  }

  // A wide lobby always shows its seats, links and talk. Its tabs open on what this person has to decide or to read.
  function arrangeTabs() {
    const tabs = document.getElementById("tabs");
    if (status !== "lobby") return Object.assign(tabs.dataset, { beside: "board scores", instead: "talk" });
    const toDecide = document.querySelector("#options > fieldset:enabled") ? "options" : "rules";
    const instead = document.getElementById("tab-picks")?.offsetParent ? "picks" : toDecide;
    return Object.assign(tabs.dataset, { beside: "seats invite talk", instead });
  }

  function remembered(key) {
    try {
      return sessionStorage.getItem(key);
    } catch {
      return null;
    }
  }

  addEventListener("pagehide", () => {
    try {
      // Only a conversation is worth coming back to.
      sessionStorage.setItem(KEY, root.dataset.tab === "talk" && !wide.matches ? "talk" : "board");
      sessionStorage.setItem(NEWS_KEY, newsRead);
    } catch {
      // With no storage, a reload shows the board.
    }
  });

  document.addEventListener("room:updated", ({ detail }) => {
    const before = status;
    status = document.getElementById("scene")?.dataset.status;
    if (!status) return;
    const [slot, links] = ["invite-slot", "invite"].map((id) => document.getElementById(id));
    if (slot && !slot.contains(links)) slot.append(links);
    if (before !== status || status === "lobby") arrangeTabs();
    if (!before && status === "lobby") show(root.dataset.tab ?? "seats");
    else if (!before) show(remembered(KEY) || "board");
    else if (before !== status) {
      // The start and the result must not happen out of sight. Someone who is typing has the prompt and the clock.
      show(document.activeElement.id === "message" && document.activeElement.value ? "talk" : "board");
      storyRead = undefined;
      scrollTo(0, 0);
    }
    // A room that is closed loses its tabs for picks and links.
    if (document.querySelector("[data-called-off]") && ["picks", "invite"].includes(root.dataset.tab)) show("seats");
    countStory(detail.reconnected);
    countBoard();
  });

  document.addEventListener("room:tab", () => {
    countStory();
    countBoard();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#status-bar .prompt") && !wide.matches) show("board");
    if (target.closest("#open-invite")) document.querySelector('[data-copy="invite-link"]').click();
  });
})();
