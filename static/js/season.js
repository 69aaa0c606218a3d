// When a match opens, everyone who waits on the season's page or at its last match is taken to their seat, or to watch.
(() => {
  const ASK_EVERY = 2000;
  // A season that runs itself opens its next match at once, and people first want to see how this one ended.
  const LINGERS = 10000;
  const wasOver = Boolean(document.getElementById("sequel"));
  let known;
  let asking = false;

  document.addEventListener("room:updated", ({ detail }) => {
    const link = document.querySelector("[data-match]");
    const isBusy = document.documentElement.hasAttribute("data-busy");
    if (detail.frame && !detail.stay && !isBusy && link && link.dataset.match !== known) {
      const address = location.pathname.endsWith("/big") ? `/w/${link.dataset.match}/big` : link.href;
      setTimeout(() => location.assign(address), "lingers" in link.dataset ? LINGERS : 0);
    }
    known = link?.dataset.match;
    if (!asking && document.getElementById("sequel")) followSeason();
  });

  // A room knows nothing of its season's next step, so the page of a finished match asks the season.
  async function followSeason() {
    asking = true;
    let shown;
    while (!document.querySelector("[data-last-word]")) {
      const sequel = document.getElementById("sequel");
      const html = await fetch(sequel.dataset.from)
        .then((answer) => (answer.ok ? answer.text() : shown))
        .catch(() => shown);
      if (html !== shown) {
        sequel.innerHTML = html;
        // Someone who looks up an old match while another is open has done so on purpose.
        document.dispatchEvent(
          new CustomEvent("room:updated", { detail: { frame: true, stay: wasOver && shown === undefined } }),
        );
        shown = html;
      }
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
    }
  }
})();
