// The list of a season's conversations, and starting a new one.
(() => {
  const panel = document.getElementById("chat-panel");
  const current = () => document.getElementById("channel").value;
  // A group that has been made, and is not in the list yet.
  let awaited;
  // The conversation whose button had the focus when the latest frame came.
  let focused;

  function mark() {
    const isStarting = panel.hasAttribute("data-starting");
    for (const button of document.querySelectorAll("#conversations [data-to]")) {
      button.ariaPressed = !isStarting && button.dataset.to === current();
    }
    for (const tools of document.querySelectorAll("[data-only-in]")) tools.hidden = tools.dataset.onlyIn !== current();
    document.getElementById("start-talk")?.setAttribute("aria-expanded", isStarting);
  }

  function open(to) {
    if (!ringside.writeTo(to)) return false;
    panel.removeAttribute("data-starting");
    mark();
    document
      .querySelector('#conversations [aria-pressed="true"]')
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  document.addEventListener("click", ({ target, detail: clicks }) => {
    const to = target.closest("[data-to]")?.dataset.to;
    if (to) open(to);
    if (to && target.closest("#starting")) document.getElementById("message").focus();
    if (target.id === "start-talk" && clicks < 2) panel.toggleAttribute("data-starting");
    mark();
  });

  document.addEventListener("talk:chosen", mark);

  document.addEventListener("room:answered", ({ detail }) => {
    if (!detail.channel) return;
    document.getElementById("make-group").reset();
    awaited = open(detail.channel) ? null : detail.channel;
  });

  document.addEventListener("htmx:ws:before:message:incoming", () => {
    focused = document.activeElement.closest("[data-to]")?.id;
  });

  document.addEventListener("room:updated", ({ detail }) => {
    // A button that moves up the list is replaced by a new one.
    const hasLostFocus = focused && document.activeElement === document.body;
    if (hasLostFocus) document.getElementById(focused)?.focus({ preventScroll: true });
    const unread = !detail.frame && document.querySelector("#conversations [data-to]:has(.count)")?.dataset.to;
    if (unread && !ringside.remembersReaders()) open(unread);
    if (awaited && open(awaited)) awaited = null;
    mark();
  });
})();
