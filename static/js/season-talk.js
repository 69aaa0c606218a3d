// A season's inbox. The address's hash says what is open: a conversation, "new", or with none, the list.
// A narrow screen shows one of them, and a wide one shows the list beside the others.
(() => {
  // Browsers keep no more entries of history than this, so at this length a new one cannot be noticed.
  const LONGEST_HISTORY = 50;
  const byId = (id) => document.getElementById(id);
  const panel = byId("chat-panel");
  const current = () => byId("channel").value;
  const rows = () => [...document.querySelectorAll("[data-to]")];
  // The length of the history when this page added its entry, on leaving the list.
  let pushedAt = null;
  // A group that has been made, and is not in the list yet.
  let awaited;
  // The conversation whose row had the focus when the latest frame came.
  let focused;
  // Which messages of which conversation the list of pinned ones holds.
  let pinsShown;

  function draw() {
    const row = byId(`to-${current()}`);
    let elsewhere = 0;
    for (const each of rows()) {
      each.ariaCurrent = each === row && panel.dataset.view !== "new" ? "true" : null;
      each.classList.toggle("drafted", ringside.hasDraft(each.dataset.to));
      if (each !== row) elsewhere += Number(each.querySelector("[data-unread]").dataset.unread);
    }
    ringside.count(document.querySelector("#back .count"), elsewhere);
    byId("conversation-title").textContent = row?.dataset.title ?? byId("channel").selectedOptions[0]?.text ?? "Talk";

    for (const tools of document.querySelectorAll("[data-only-in]")) tools.hidden = tools.dataset.onlyIn !== current();
    const pinned = row?.dataset.pinned?.split(" ") ?? [];
    byId("show-pinned").hidden = !pinned.length;
    byId("pin-count").textContent = pinned.length;
    byId("show-members").hidden = !byId(`tools-${current()}`);
    if (byId(`show-${panel.dataset.aside}`)?.hidden) showAside(null);
    if (panel.dataset.aside === "pinned") fetchPinned(pinned);
  }

  // The pinned messages or the group's members, in place of the messages. With null, the messages again.
  function showAside(which) {
    if (which) panel.dataset.aside = which;
    else delete panel.dataset.aside;
    for (const name of ["pinned", "members"]) byId(`show-${name}`).ariaExpanded = name === which;
    pinsShown = null;
    byId("pinned").replaceChildren();
  }

  async function fetchPinned(ids) {
    const wanted = `${current()} ${ids}`;
    if (pinsShown === wanted) return;
    pinsShown = wanted;
    try {
      const query = new URLSearchParams({ channel: current(), pinned: true });
      const answer = await fetch(`${location.pathname}/older?${query}`);
      if (!answer.ok) throw new Error(answer.statusText);
      const html = await answer.text();
      if (pinsShown === wanted) byId("pinned").innerHTML = html;
    } catch {
      if (pinsShown !== wanted) return;
      showAside(null);
      ringside.tell("The pinned messages could not be fetched. Try again.");
    }
  }

  function followAddress() {
    const wanted = location.hash.slice(1);
    const isOpen = Boolean(wanted) && ringside.writeTo(wanted);
    awaited = null;
    panel.dataset.view = isOpen ? "conversation" : wanted === "new" ? "new" : "list";
    if (!wanted) pushedAt = null;
    showAside(null);
    draw();
  }

  // Leaving the list adds one entry to the history, so that the phone's own Back returns to it.
  function go(to) {
    const leavesList = !byId("conversation").offsetParent && panel.dataset.view === "list";
    history[leavesList ? "pushState" : "replaceState"](history.state, "", `#${to}`);
    if (leavesList) pushedAt = history.length;
    followAddress();
    if (leavesList) byId(to === "new" ? "starting-title" : "conversation-title").focus();
  }

  // The page around a frame adds entries too, so this one's may no longer be the last.
  function goBack() {
    const isLastEntry = pushedAt === history.length && pushedAt < LONGEST_HISTORY;
    history.replaceState(history.state, "", location.pathname + location.search);
    followAddress();
    if (isLastEntry) history.back();
    byId(`to-${current()}`)?.focus({ preventScroll: true });
  }

  // The second half of a double tap would land on whatever the first has brought into view.
  document.addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !panel.contains(event.target) || event.target.closest("input, textarea")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  document.addEventListener("click", (event) => {
    const { target } = event;
    const link = target.closest("[data-to], #start-talk");
    const aside = target.closest("[data-shows]")?.dataset.shows;
    const pinned = target.closest("#pinned li");
    if (link) {
      event.preventDefault();
      const isNew = Boolean(link.closest("#starting"));
      go(link.hash.slice(1));
      if (isNew) byId("message").focus();
    } else if (target.closest("[data-shows-list]")) goBack();
    else if (aside) {
      showAside(panel.dataset.aside === aside ? null : aside);
      draw();
    } else if (pinned && !target.closest("a, .picture")) {
      showAside(null);
      ringside.goToMessage(Number(pinned.id.replace(/\D/g, "")));
    }
  });

  addEventListener("hashchange", followAddress);
  document.addEventListener("talk:chosen", draw);

  document.addEventListener("room:answered", ({ detail }) => {
    if (!detail.channel) return;
    byId("make-group").reset();
    byId("new-group").open = false;
    // Someone who has gone elsewhere meanwhile may be writing there.
    if (panel.dataset.view === "new") awaited = detail.channel;
    if (byId(`to-${awaited}`)) go(awaited);
  });

  document.addEventListener("htmx:ws:before:message:incoming", () => {
    focused = document.activeElement.closest("[data-to]")?.id;
  });

  document.addEventListener("room:updated", ({ detail }) => {
    // A row that moves up the list is replaced by a new one.
    const hasLostFocus = focused && document.activeElement === document.body;
    if (hasLostFocus) byId(focused)?.focus({ preventScroll: true });
    if (!detail.frame) followAddress();
    else if (byId(`to-${awaited}`)) go(awaited);
    else draw();
  });
})();
