// What a room's page does between frames: keys, the newcomer's guide, and telling a screen reader.
(() => {
  let told;
  let wasMyTurn = false;
  let byKeyboard = false;
  let welcomed = false;

  function announceNewLines(reconnected) {
    const { items: lines, length } = ringside.itemsFrom("story", told);
    for (const line of lines) {
      line.classList.toggle("missed", Boolean(reconnected));
      ringside.announce(line.textContent);
    }
    told = length;
  }

  document.addEventListener("room:updated", ({ detail }) => {
    welcomeNewcomer();
    announceNewLines(detail.reconnected);
    const prompt = document.querySelector("[data-my-turn]");
    if (prompt && !wasMyTurn) ringside.announce(prompt.textContent);
    wasMyTurn = Boolean(prompt);
    // The button that was pressed has gone, and someone on a keyboard would be sent back to the top of the page.
    if (byKeyboard && document.activeElement === document.body) document.querySelector("[data-next-focus]")?.focus();
  });

  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("input, select, textarea, dialog")) return;
    document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`)?.click();
  });

  document.addEventListener("click", (event) => {
    byKeyboard = event.detail === 0;
    if (event.target.closest("#how-to-play > summary, #tab-rules, #peek[data-opens=rules]")) knowsGame();
  });

  // It is not a dialog, so it never stands between someone and their first move.
  function welcomeNewcomer() {
    const guide = document.querySelector("[data-new-to]");
    if (!guide || welcomed) return;
    welcomed = true;
    try {
      if (localStorage[`knows ${guide.dataset.newTo}`]) return;
      ringside.peek?.("New here? Tap for how to play.", "rules", 8000);
    } catch {
      // With no storage we cannot tell a first visit, and the guide stays a tap away.
    }
  }

  function knowsGame() {
    const guide = document.querySelector("[data-new-to]");
    try {
      if (guide) localStorage[`knows ${guide.dataset.newTo}`] = true;
    } catch {
      // As in `welcomeNewcomer`.
    }
  }

  document.addEventListener("htmx:ws:before:message:outgoing", ({ detail }) => {
    if (detail.message.values.do === "move") knowsGame();
  });
})();
