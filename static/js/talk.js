// The messages of a room or a season: their times, what is unread, older ones, and going to a quoted one.
// A room's channels share one feed. A season's are separate, and the feed shows the one that the box writes to.
(() => {
  const NEAR_END = 40;
  // A badge shows this many as "99+".
  const MOST_COUNTED = 100;
  const FOUND_FOR = 3000;
  const byId = (id) => document.getElementById(id);
  const own = byId("announcer").dataset.signature;
  const path = byId("live")
    .getAttribute("hx-ws:connect")
    .replace(/socket$/, "");
  const isSeparate = byId("chat-panel").hasAttribute("data-separate");
  const watcher = new IntersectionObserver((seen) => noteView(seen.at(-1).isIntersecting));
  const marks = {};
  const exhausted = new Set();
  let newest;
  let inView = false;
  let loading = false;
  // The socket's first frame redraws the feed, which would drop any lines fetched before it.
  let hasFrame = false;
  // Where the unread messages began when this conversation came into view.
  let divide;
  // The id of a message to go to.
  let sought;

  const idOf = (line) => Number(line.id.slice(1));
  const channel = () => (isSeparate ? byId("channel").value : "room");
  // A season's viewer can read all its confessionals as one conversation.
  const ALL_CONFESSIONALS = "confessionals";
  const isIn = (line, id) =>
    line.dataset.in === id || (id === ALL_CONFESSIONALS && line.dataset.in.startsWith("confessional-"));
  const shownLines = () => [...byId("chat").querySelectorAll(".shown")];
  const isNews = (line) => line.dataset.by !== own && !line.hasAttribute("data-deleted");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function when(line) {
    const time = new Date(idOf(line) / 1000);
    return make("time", { dateTime: time.toISOString(), textContent: localTime(time, "brief") });
  }

  function decorate(line) {
    line.classList.toggle("shown", !isSeparate || isIn(line, channel()));
    line.classList.toggle("own", line.dataset.by === own);
    if (line.querySelector(".about")) return;
    line.classList.toggle("to-me", Boolean(line.querySelector(`.mention[data-of="${own}"]`)));
    const about = make("span", { className: "about" });
    // The whole line takes a tap. This button is for a keyboard or a screen reader.
    const holder = line.matches(".aside") ? about : about.appendChild(make("button", { title: "Reply and more" }));
    holder.append(when(line));
    const quote = line.querySelector(".quote");
    if (quote) quote.after(about);
    else line.prepend(about);
  }

  ringside.wordsOf = (line) => {
    const parts = [...line.childNodes].filter((part) => !part.matches?.(".about, .mark, .quote"));
    const words = parts.map((part) => part.textContent).join("");
    return line.querySelector(".picture") ? `${words} (picture)` : words;
  };

  // Scrolls to a message of the open conversation, once the older ones have been fetched as far back as it.
  ringside.goToMessage = (id) => {
    sought = id;
    refresh();
  };

  function showSought() {
    const [line, [first]] = [byId(`m${sought}`), shownLines()];
    const mayBeOlder = !exhausted.has(channel()) && !(first && idOf(first) < sought);
    if (!sought || (!line && mayBeOlder)) return;
    sought = null;
    if (!line) return ringside.tell("That message is no longer here.");
    for (const each of byId("chat").children) each.classList.toggle("found", each === line);
    line.scrollIntoView({ block: "center" });
    line.querySelector(".about button")?.focus({ preventScroll: true });
    setTimeout(() => line.classList.remove("found"), FOUND_FOR);
  }

  function storedMark() {
    const holder = isSeparate ? byId(`unread-${channel()}`)?.firstElementChild : byId("destinations");
    return Number(holder?.dataset.read ?? 0);
  }

  // The server keeps the mark of anyone with a part here. A spectator's stays in this browser.
  function readUpTo() {
    try {
      marks[channel()] ??= Number(localStorage.getItem(`read ${path}${own} ${channel()}`));
    } catch {
      // With no storage, a spectator's mark lasts as long as the page.
    }
    return Math.max(marks[channel()] ?? 0, storedMark());
  }

  function markRead(upTo) {
    const isFurther = upTo > (marks[channel()] ?? 0) || upTo > storedMark();
    if (!isFurther || marks.sent === `${channel()} ${upTo}`) return;
    marks[channel()] = upTo;
    marks.sent = `${channel()} ${upTo}`;
    const command = { do: "mark-read", channel: channel(), up_to: upTo };
    if (document.querySelector("[data-marks]")) return ringside.send(JSON.stringify(command));
    try {
      localStorage.setItem(`read ${path}${own} ${channel()}`, upTo);
    } catch {
      // As in `readUpTo`.
    }
  }

  function unreadLines() {
    const mark = readUpTo();
    return shownLines().filter((line) => isNews(line) && idOf(line) > mark);
  }

  // A room's count is of the lines that its page has, so it needs all those since the mark. A season's is the server's.
  function lacksUnreadLines() {
    const [first] = shownLines();
    if (isSeparate || !hasFrame || !first) return false;
    return idOf(first) > readUpTo() && unreadLines().length < MOST_COUNTED;
  }

  function showUnread() {
    const heard = shownLines().filter((line) => line.dataset.by !== own);
    const isReading = inView && !document.hidden;
    if (isReading) divide ??= unreadLines()[0]?.id ?? "";
    else divide = undefined;
    for (const line of heard) line.classList.toggle("first-unread", line.id === divide);
    // What arrives below someone who has scrolled back has not been seen.
    if (isReading && byId("chat-box").scrollTop > -NEAR_END) {
      if (heard.length) markRead(idOf(heard.at(-1)));
      document.dispatchEvent(new CustomEvent("talk:read", { detail: channel() }));
    }
    const unread = unreadLines().length;
    const inSeason = Number(byId("season-talk")?.dataset.unread ?? 0);
    ringside.count(document.querySelector("#pane-match .count"), unread);
    ringside.count(document.querySelector("#tab-talk .count"), unread + inSeason);
  }

  function noteView(isInView) {
    inView = isInView;
    // Only now, so that a first visit to a table does not pay for the script that takes pictures.
    if (inView && !byId("message").hasAttribute("data-pictures")) {
      byId("message").dataset.pictures = "preview-message";
      byId("message").classList.add("takes-pictures");
    }
    showUnread();
    loadOlder();
  }

  function tellOfNewLines(quietly) {
    const lines = [...byId("chat").children];
    const news = lines.filter((line) => idOf(line) > newest && isNews(line));
    newest = Math.max(newest ?? 0, ...lines.slice(-1).map(idOf));
    for (const line of quietly ? [] : news) {
      const text = ringside.wordsOf(line);
      ringside.announce(text);
      if (!inView) ringside.peek(text, "talk", line.dataset.in === "whisper" ? 10000 : 4000);
    }
  }

  // The feed is a reversed column, so it keeps its place when lines are put in above.
  async function loadOlder() {
    const [box, wanted] = [byId("chat-box"), channel()];
    const nearTop = box.scrollHeight - box.clientHeight + box.scrollTop < 200;
    if (loading || !wanted || !newest || exhausted.has(wanted)) return;
    if (!(inView && nearTop) && !lacksUnreadLines() && !sought) return;
    // Another conversation's oldest line says nothing of how far back this one has been fetched.
    const [first] = shownLines();
    const before = first ? idOf(first) : newest + 1;
    loading = true;
    try {
      const answer = await fetch(`${path}older?${new URLSearchParams({ channel: wanted, before })}`);
      if (!answer.ok) return;
      const older = make("template", { innerHTML: await answer.text() }).content;
      if (channel() === ALL_CONFESSIONALS && wanted !== ALL_CONFESSIONALS) return setTimeout(refresh);
      // A reconnection may have redrawn the feed meanwhile.
      if (!older.children.length && (!first || first.isConnected)) exhausted.add(wanted);
      const lines = [...older.children].filter((line) => !byId(line.id));
      for (const line of lines) line.dataset.fetchedFor = wanted;
      if (!first) byId("chat").prepend(...lines);
      else if (first.isConnected) first.before(...lines);
      setTimeout(refresh);
    } catch {
      // The next scroll tries again.
    } finally {
      loading = false;
    }
  }

  // Lines that were fetched for one confessional may reach further back than the others', which would leave a gap.
  function forgetSingleConfessionals() {
    for (const line of byId("chat").querySelectorAll('[data-fetched-for^="confessional-"]')) {
      exhausted.delete(line.dataset.in);
      line.remove();
    }
  }

  function refresh() {
    for (const line of byId("chat").children) decorate(line);
    watcher.observe(byId("chat-box"));
    showSought();
    showUnread();
    loadOlder();
  }

  document.addEventListener("room:updated", ({ detail }) => {
    if (detail.reconnected) {
      hasFrame = true;
      exhausted.clear();
      marks.sent = null;
    }
    tellOfNewLines(detail.reconnected);
    refresh();
  });
  document.addEventListener("talk:chosen", () => {
    if (!isSeparate) return;
    divide = sought = undefined;
    if (channel() === ALL_CONFESSIONALS) forgetSingleConfessionals();
    byId("chat-box").scrollTop = 0;
    refresh();
  });
  document.addEventListener("talk:counted", showUnread);
  document.addEventListener("visibilitychange", showUnread);
  document.addEventListener("scroll", ({ target }) => target.id === "chat-box" && noteView(inView), true);

  document.addEventListener("click", ({ target, detail: clicks }) => {
    const quote = target.closest("[data-quotes]");
    if (quote && clicks < 2) ringside.goToMessage(Number(quote.dataset.quotes));
  });
})();
