// A viewer's unread counts. All viewers are sent the same frames, which say how many messages each conversation has had.
// This browser keeps how many there were when it last showed them, for the season's page and its talk alike.
(() => {
  const key = `counted ${location.pathname.split("/", 3).join("/")}`;
  let counted = {};

  function load() {
    try {
      counted = JSON.parse(localStorage.getItem(key)) ?? {};
    } catch {
      // With no storage, the counts last as long as the page.
    }
  }

  function draw() {
    for (const holder of document.querySelectorAll("[data-total]")) {
      const to = holder.closest("[data-to]").dataset.to;
      holder.dataset.unread = Math.max(0, holder.dataset.total - (counted[to] ?? 0));
      ringside.count(holder.querySelector(".count"), Number(holder.dataset.unread));
    }
    const inSeason = document.querySelector("#unread[data-totals]");
    if (!inSeason) return;
    const totals = Object.entries(JSON.parse(inSeason.dataset.totals));
    inSeason.dataset.count = totals.reduce((sum, [to, total]) => sum + Math.max(0, total - (counted[to] ?? 0)), 0);
    ringside.count(document.querySelector("#tab-talk .count"), Number(inSeason.dataset.count));
  }

  document.addEventListener("talk:read", ({ detail: to }) => {
    const total = Number(document.getElementById(`to-${to}`)?.querySelector("[data-total]")?.dataset.total);
    if (!total || total === counted[to]) return;
    counted[to] = total;
    try {
      localStorage.setItem(key, JSON.stringify(counted));
    } catch {
      // As in `load`.
    }
    draw();
  });

  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    load();
    draw();
  });

  document.addEventListener("room:updated", draw);
  load();
})();
