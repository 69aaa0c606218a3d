// What a season's tabs do besides showing their panels: its talk's frame, their counts, and a player's sheet.
(() => {
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const call = byId("call");
  let hasShown = false;

  // The talk is a page of its own, so that it is fetched only when it is wanted and its lines redraw nothing here.
  function showTalk() {
    const panel = byId("talk-panel");
    const conversation = location.hash.match(/^#talk\/([\w-]+)$/)?.[1];
    const address = `${panel.dataset.path}?framed=1${conversation ? `#${conversation}` : ""}`;
    const frame = panel.querySelector("iframe");
    if (!frame) {
      const added = Object.assign(document.createElement("iframe"), { src: address, title: "The season’s talk" });
      added.addEventListener("load", () => (panel.ariaBusy = null));
      panel.ariaBusy = "true";
      panel.append(added);
    } else if (conversation) openIn(frame.contentWindow, conversation, address);
    // From here on the frame knows which conversation is open, and coming back to this tab must not change it.
    if (conversation) history.replaceState(null, "", "#talk");
  }

  function openIn(talk, conversation, address) {
    if (talk.location.hash === `#${conversation}`) talk.dispatchEvent(new HashChangeEvent("hashchange"));
    else talk.location.replace(address);
  }

  // Someone who is on another tab is told that they are awaited, and is not moved.
  function showNews() {
    const turn = document.querySelector("#now-panel [data-my-turn]");
    const isAway = root.dataset.tab !== "now" && !ringside.wide.matches;
    const words = isAway && turn ? turn.textContent.trim() : "";
    if (call.textContent !== words) call.textContent = words;
    call.hidden = !words;
    ringside.count(
      document.querySelector("#tab-now .count"),
      Number(isAway && Boolean(turn ?? document.querySelector("[data-match]"))),
    );
    ringside.count(document.querySelector("#tab-talk .count"), Number(byId("unread").dataset.count));
  }

  document.addEventListener("room:tab", ({ detail }) => {
    // A sheet that stayed open on a tab that is out of view would block the whole page.
    if (root.dataset.tab !== "cast") document.querySelector(".sheet[open]")?.close();
    if (root.dataset.tab === "talk") showTalk();
    // season.js reads this before it takes anyone to a match.
    root.toggleAttribute("data-busy", detail.asked !== "now");
    showNews();
  });

  document.addEventListener("room:updated", () => {
    const host = byId("tab-host");
    host.hidden = !byId("tools");
    if (!hasShown || (host.hidden && root.dataset.tab === "host")) ringside.showAddressedTab();
    hasShown = true;
    showNews();
  });

  // A wide screen shows two panels, and the one that was last touched is the one in use.
  document.addEventListener(
    "click",
    ({ target, detail: clicks }) => {
      const panel = target.closest("[data-panel]");
      if (panel) root.toggleAttribute("data-busy", panel.id !== "now-panel");
      const sheet = target.closest("[data-sheet]")?.dataset.sheet;
      if (sheet) byId(sheet).showModal();
      // The second half of a double tap on a tile lands on the sheet, or behind it.
      else if (clicks < 2 && target.matches(".sheet, [data-closes]")) target.closest("dialog").close();
    },
    true,
  );
})();
