// When a match opens, everyone who has the season's page open is taken to it: to their seat, or to watch.
(() => {
  let known;
  document.addEventListener("room:updated", ({ detail }) => {
    const link = document.querySelector("[data-match]");
    if (detail.frame && link && link.dataset.match !== known) location.assign(link.href);
    known = link?.dataset.match;
  });
})();
