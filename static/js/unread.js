// Adds each season's count of unread messages to a list, which is itself drawn without loading any season.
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
