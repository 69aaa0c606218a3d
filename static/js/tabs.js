// A table's tabs, and their unread counts.
// It fires "room:tab" on the document when another panel comes into view.
(() => {
  const root = document.documentElement;
  const peek = document.getElementById("peek");
  const wide = matchMedia("(min-width: 56.01rem) and (min-height: 30.01rem)");
  const KEY = `tab ${location.pathname}`;
  const NEWS_KEY = `news ${location.pathname}`;
  let asked;
  let status;
  let storyRead;
  let newsRead = Number(remembered(NEWS_KEY));
  let peekTimer;

  // On a wide screen the board and the scores are always in view, and the tabs share the rest.
  function show(wanted) {
    asked = wanted;
    const tab = wide.matches && ["board", "scores"].includes(wanted) ? "talk" : wanted;
    root.dataset.tab = tab;
    for (const button of document.querySelectorAll("#tabs button")) button.ariaPressed = button.dataset.tab === tab;
    if (peek?.dataset.opens === tab) peek.hidden = true;
    countStory();
    countBoard();
    document.dispatchEvent(new CustomEvent("room:tab"));
  }

  ringside.count = (badge, number) => {
    const text = number > 99 ? "99+" : String(number || "");
    if (!badge || badge.firstChild?.textContent === text) return;
    const words = Object.assign(document.createElement("span"), { className: "unseen", textContent: " new" });
    badge.replaceChildren(...(text ? [text, words] : []));
  };

  // A line that floats over the top of the page for a moment, and leads to a tab that is out of view.
  ringside.peek = (text, tab, milliseconds) => {
    if (!document.querySelector(".table") || root.dataset.tab === tab) return;
    Object.assign(peek, { textContent: text, hidden: false });
    peek.dataset.opens = tab;
    clearTimeout(peekTimer);
    peekTimer = setTimeout(() => peek.setAttribute("hidden", ""), milliseconds);
  };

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
    if (!before) show((status !== "lobby" && remembered(KEY)) || "board");
    else if (before !== status) {
      // The start and the result must not happen out of sight. Someone who is typing has the prompt and the clock.
      show(document.activeElement.id === "message" && document.activeElement.value ? "talk" : "board");
      storyRead = undefined;
      scrollTo(0, 0);
    }
    countStory(detail.reconnected);
    countBoard();
  });

  document.addEventListener("click", ({ target }) => {
    const tab = target.closest("#tabs button")?.dataset.tab ?? target.closest("[data-opens]")?.dataset.opens;
    if (tab) show(tab);
    else if (target.closest("#status-bar .prompt") && !wide.matches) show("board");
  });
  wide.addEventListener("change", () => status && show(asked));
})();
