// Keeps the home page's lists of a person's own matches and seasons up to date.
(() => {
  // The lists themselves are drawn without loading any season.
  function countUnread() {
    for (const link of document.querySelectorAll("[data-unread]")) showUnread(link).catch(() => {});
  }

  async function showUnread(link) {
    const response = await fetch(`${link.pathname}/unread`);
    if (!response.ok) return;
    const answer = await response.json();
    const unread = typeof answer === "number" ? answer : unreadByViewer(link, answer);
    link.querySelector(".count").textContent = unread > 99 ? "99+" : unread;
    link.hidden = unread === 0;
  }

  // lounge.js keeps how many of each conversation's messages an invited viewer has read.
  function unreadByViewer(link, totals) {
    const read = JSON.parse(localStorage.getItem(`counted ${link.pathname.replace(/\/talk$/, "")}`)) ?? {};
    return Object.entries(totals).reduce((sum, [to, total]) => sum + Math.max(0, total - (read[to] ?? 0)), 0);
  }

  async function refresh() {
    const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
    for (const list of page.querySelectorAll(".refreshed")) document.getElementById(list.id).replaceWith(list);
    countUnread();
  }

  // An installed app comes back as it was left, perhaps days ago, and has no button to reload it.
  document.addEventListener("visibilitychange", () => document.hidden || refresh().catch(() => {}));
  addEventListener("pageshow", ({ persisted }) => persisted && refresh().catch(() => {}));
  countUnread();
})();
