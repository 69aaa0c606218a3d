// A season's talk, in a frame beside the talk of one of its matches.
(() => {
  const ASK_EVERY = 20000;
  const root = document.documentElement;
  const holder = () => document.getElementById("season-talk");

  async function count() {
    if (document.hidden || !holder()) return;
    try {
      const unread = await (await fetch(`${holder().dataset.path}/unread`)).json();
      // While the frame is in view, it shows its own counts.
      holder().dataset.unread = holder().offsetParent ? 0 : Number(unread) || 0;
      ringside.count(document.querySelector("#pane-season .count"), Number(holder().dataset.unread));
      document.dispatchEvent(new CustomEvent("talk:counted"));
    } catch {
      // The count stays as it was until the next try.
    }
  }

  function show(pane) {
    root.dataset.pane = pane;
    for (const button of document.querySelectorAll("#panes button")) button.ariaPressed = button.value === pane;
    if (pane === "season" && !holder().querySelector("iframe")) {
      const frame = { src: `${holder().dataset.path}?framed=1`, title: "The season’s talk" };
      holder().append(Object.assign(document.createElement("iframe"), frame));
    }
    count();
  }

  document.addEventListener("click", ({ target }) => {
    const pane = target.closest("#panes button")?.value;
    if (pane) show(pane);
    else if (target.closest('#peek[data-opens="talk"]')) show("match");
  });
  document.addEventListener("visibilitychange", count);
  document.addEventListener("room:tab", () => root.dataset.pane === "season" && count());
  addEventListener("DOMContentLoaded", count);
  setInterval(count, ASK_EVERY);
})();
