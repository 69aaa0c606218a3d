// Keeps the home page's lists of a person's own matches and seasons up to date.
(() => {
  // The lists themselves are drawn without loading any season.
  function countUnread() {
    for (const link of document.querySelectorAll("[data-unread]")) {
      fetch(`${link.pathname}/unread`)
        .then((answer) => answer.json())
        .then((unread) => {
          if (!(unread > 0)) return;
          link.querySelector(".tag").textContent = `${unread} unread`;
          link.closest("li").hidden = link.closest("section").hidden = false;
        })
        .catch(() => {});
    }
  }

  async function refresh() {
    const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
    for (const list of page.querySelectorAll(".refreshed")) document.getElementById(list.id).replaceWith(list);
    countUnread();
  }

  // An installed app comes back as it was left, perhaps days ago, and has no button to reload it.
  document.addEventListener("visibilitychange", () => document.hidden || refresh().catch(() => {}));
  countUnread();
})();
