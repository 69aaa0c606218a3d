// Someone who practises a season's duel is told when the season needs them, so that they do not miss the real one.
(() => {
  const ASK_EVERY = 5000;
  const banner = document.getElementById("called");
  const { season } = banner.dataset;
  let shown = "";

  async function ask() {
    const answer = await fetch(`/s/${season}/sequel`, { signal: AbortSignal.timeout?.(4 * ASK_EVERY) });
    if (!answer.ok) return;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const call = page.querySelector("[data-my-turn]")?.innerHTML ?? "";
    if (call === shown) return;
    shown = call;
    banner.firstElementChild.innerHTML = call;
    banner.hidden = !call;
  }

  async function keepAsking() {
    await ask().catch(() => {});
    setTimeout(keepAsking, ASK_EVERY);
  }

  // A rematch is practice too.
  document.addEventListener(
    "submit",
    ({ target: form }) => {
      const action = form.getAttribute("action");
      if (action?.endsWith("/rematch")) form.setAttribute("action", `${action}?season=${season}`);
    },
    true,
  );

  keepAsking();
})();
