// The sheet that tapping a message opens: reply, pin, report and delete.
(() => {
  const byId = (id) => document.getElementById(id);
  const place = byId("live").getAttribute("hx-ws:connect").split("/", 3).join("/");
  const sendsWith = (button, values) => button.setAttribute("hx-vals", JSON.stringify(values));
  let line;

  function open() {
    const message = Number(line.id.slice(1));
    const isOwn = line.matches(".own");
    const to = document.querySelector(`[data-to="${CSS.escape(line.dataset.reply ?? line.dataset.in)}"]`)?.dataset;
    const isPinned = Boolean(to?.pinned?.split(" ").includes(String(message)));
    byId("sheet-words").textContent = ringside.wordsOf(line);
    byId("sheet-reply").hidden = !to || Boolean(to.closed);
    Object.assign(byId("sheet-pin"), { hidden: to?.mayPin === undefined, textContent: isPinned ? "Unpin" : "Pin" });
    sendsWith(byId("sheet-pin"), { do: "pin-message", message, pinned: !isPinned });
    Object.assign(byId("sheet-report"), { hidden: isOwn, href: `/report?about=${place}&message=${message}` });
    Object.assign(byId("sheet-delete"), { hidden: !isOwn && !document.querySelector("[data-moderates]"), open: false });
    sendsWith(byId("sheet-delete").querySelector("button"), { do: "delete-message", message });
    byId("message-sheet").showModal();
  }

  // The second half of a double tap may land anywhere in the sheet.
  document.addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !event.target.closest("#message-sheet")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  document.addEventListener("click", ({ target, detail: clicks }) => {
    const sheet = byId("message-sheet");
    if (target === sheet || target.closest("#message-sheet :is(a, button)")) sheet.close();
    if (target.id === "sheet-reply") ringside.replyTo(line.dataset.reply ?? line.dataset.in, Number(line.id.slice(1)));

    const tapped = target.closest("#chat li:not(.aside)");
    if (!tapped || clicks > 1 || target.closest("a, .picture, .quote") || !getSelection().isCollapsed) return;
    line = tapped;
    open();
  });

  addEventListener("hashchange", () => byId("message-sheet")?.close());
  document.addEventListener("room:updated", () => {
    const isThere = line && byId(line.id)?.matches(":not(.aside)");
    if (!isThere) byId("message-sheet")?.close();
  });
})();
