// The messages of a room or a season: their times, what is unread, older ones, deleting, reporting, answering a whisper.
// A room's channels share one feed. A season's are separate, and the feed shows the one that the box writes to.
(() => {
  const NEAR_END = 40;
  // A badge shows this many as "99+".
  const MOST_COUNTED = 100;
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

  const idOf = (line) => Number(line.id.slice(1));
  const channel = () => (isSeparate ? byId("channel").value : "room");
  const shownLines = () => [...byId("chat").querySelectorAll(".shown")];
  const isNews = (line) => line.dataset.by !== own && !line.hasAttribute("data-deleted");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function when(line) {
    const time = new Date(idOf(line) / 1000);
    return make("time", { dateTime: time.toISOString(), textContent: localTime(time, "brief") });
  }

  function decorate(line) {
    line.classList.toggle("shown", !isSeparate || line.dataset.in === channel());
    line.classList.toggle("own", line.dataset.by === own);
    if (line.querySelector(".about")) return;
    const about = make("span", { className: "about" });
    const mayDelete = line.dataset.by === own || document.querySelector("[data-moderates]");
    if (line.dataset.reply) about.append(make("button", { className: "quiet", textContent: "Answer" }));
    if (mayDelete && !line.matches(".aside"))
      about.append(make("button", { className: "quiet delete", textContent: "Delete" }));
    if (line.dataset.by !== own && !line.matches(".aside")) {
      const href = `/report?about=${path.split("/", 3).join("/")}&message=${idOf(line)}`;
      about.append(make("a", { className: "button quiet", textContent: "Report", href, target: "_blank" }));
    }
    about.append(when(line));
    line.prepend(about);
  }

  // The server keeps the mark of anyone with a part here. A spectator's stays in this browser.
  function readUpTo() {
    const holder = isSeparate ? byId(`to-${channel()}`) : byId("destinations");
    try {
      marks[channel()] ??= Number(localStorage.getItem(`read ${path}${own} ${channel()}`));
    } catch {
      // With no storage, a spectator's mark lasts as long as the page.
    }
    return Math.max(marks[channel()] ?? 0, Number(holder?.dataset.read ?? 0));
  }

  function markRead(upTo) {
    const holder = isSeparate ? byId(`to-${channel()}`) : byId("destinations");
    const isFurther = upTo > (marks[channel()] ?? 0) || upTo > Number(holder?.dataset.read ?? 0);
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
    if (isReading && heard.length && byId("chat-box").scrollTop > -NEAR_END) markRead(idOf(heard.at(-1)));
    const unread = unreadLines().length;
    const inSeason = Number(byId("season-talk")?.dataset.unread ?? 0);
    ringside.count(document.querySelector("#pane-match .count"), unread);
    ringside.count(document.querySelector("#tab-talk .count"), unread + inSeason);
  }

  function noteView(isInView) {
    inView = isInView;
    showUnread();
    loadOlder();
  }

  function tellOfNewLines(quietly) {
    const lines = [...byId("chat").children];
    const news = lines.filter((line) => idOf(line) > newest && isNews(line));
    newest = Math.max(newest ?? 0, ...lines.slice(-1).map(idOf));
    for (const line of quietly ? [] : news) {
      const words = [...line.childNodes].filter((part) => !part.matches?.(".about, .mark"));
      const text = words.map((part) => part.textContent).join("");
      ringside.announce(text);
      if (!inView) ringside.peek(text, "talk", line.dataset.in === "whisper" ? 10000 : 4000);
    }
  }

  // The feed is a reversed column, so it keeps its place when lines are put in above.
  async function loadOlder() {
    const [box, wanted] = [byId("chat-box"), channel()];
    const nearTop = box.scrollHeight - box.clientHeight + box.scrollTop < 200;
    if (loading || !wanted || !newest || exhausted.has(wanted)) return;
    if (!(inView && nearTop) && !lacksUnreadLines()) return;
    // Another conversation's oldest line says nothing of how far back this one has been fetched.
    const [first] = shownLines();
    const before = first ? idOf(first) : newest + 1;
    loading = true;
    try {
      const answer = await fetch(`${path}older?${new URLSearchParams({ channel: wanted, before })}`);
      if (!answer.ok) return;
      const older = make("template", { innerHTML: await answer.text() }).content;
      // A reconnection may have redrawn the feed meanwhile.
      if (!older.children.length && (!first || first.isConnected)) exhausted.add(wanted);
      const lines = [...older.children].filter((line) => !byId(line.id));
      if (!first) byId("chat").prepend(...lines);
      else if (first.isConnected) first.before(...lines);
      setTimeout(refresh);
    } catch {
      // The next scroll tries again.
    } finally {
      loading = false;
    }
  }

  function refresh() {
    for (const line of byId("chat").children) decorate(line);
    watcher.observe(byId("chat-box"));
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
    divide = undefined;
    byId("chat-box").scrollTop = 0;
    refresh();
  });
  document.addEventListener("talk:counted", showUnread);
  document.addEventListener("visibilitychange", showUnread);
  document.addEventListener("scroll", ({ target }) => target.id === "chat-box" && noteView(inView), true);

  document.addEventListener("click", ({ target, detail: clicks }) => {
    const line = target.closest("#chat li");
    if (!line || clicks > 1 || target.closest("a")) return;
    if (target.matches(".delete")) {
      if (target.textContent === "Delete") target.textContent = "Delete for everyone?";
      else if (!ringside.takesCommands()) ringside.tell("You are not connected, so that was not deleted.");
      else ringside.send(JSON.stringify({ do: "delete-message", message: idOf(line) }));
      return;
    }
    for (const other of byId("chat").children) other.classList.toggle("chosen", other === line);
    if (line.dataset.reply && getSelection().isCollapsed) ringside.writeTo(line.dataset.reply, { focus: true });
  });
})();
