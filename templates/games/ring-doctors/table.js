// Asks for best play after each move: the win chance for a spectator, or the coach's advice.
(() => {
  const RETRY_AFTER = 5000;
  const wanted = () => document.getElementById("best-play-at")?.dataset.url;
  let shown, isAsking;

  async function ask() {
    const [url, holder] = [wanted(), document.getElementById("best-play")];
    if (url === shown) return;
    shown = null;
    // Advice on the last position would mislead. A win chance can stand until the next one comes.
    if (holder?.closest(".coach")) holder.replaceChildren();
    if (!url || isAsking) return;
    isAsking = true;
    const answer = await fetch(url).catch(() => null);
    const html = answer?.ok ? await answer.text().catch(() => null) : null;
    if (html === null) await new Promise((resume) => setTimeout(resume, RETRY_AFTER));
    isAsking = false;
    // On a slow link a spectator's answer is always a move behind, and still better than none.
    if (html !== null && (url === wanted() || !holder.closest(".coach"))) {
      holder.innerHTML = html;
      shown = url;
    }
    ask();
  }

  document.addEventListener("room:updated", ask);
})();
