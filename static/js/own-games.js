// Puts a host's saved games into their season's menus and lists. The season's own frames know nothing of them.
(() => {
  const games = [...document.getElementById("saved-games").children];
  const address = new URL(location.href);
  const KEY = `own game ${location.pathname}`;
  // The studio leads here with the game that the host has chosen. It stays chosen until its match has been played.
  const arriving = address.searchParams.get("game");
  let choice = remembered();
  if (arriving) remember({ game: arriving });
  address.searchParams.delete("game");
  history.replaceState(history.state, "", address);

  const dueMatch = () => document.querySelector("#next h2").textContent;

  function remembered() {
    try {
      return JSON.parse(localStorage.getItem(KEY));
    } catch {
      return null;
    }
  }

  function remember(chosen) {
    choice = chosen;
    try {
      localStorage.setItem(KEY, JSON.stringify(chosen));
    } catch {
      // With no storage, the choice lasts as long as the page.
    }
  }

  function fillMenu(group) {
    if (group.children.length) return;
    group.append(...games.map((game) => game.cloneNode(true)));
    if (!games.some((game) => game.value === choice?.game)) return;
    // A game that was chosen while the cast was gathering is for the first match that has a menu.
    if (!choice.match) remember({ game: choice.game, match: dueMatch() });
    if (choice.match !== dueMatch()) return;
    group.closest("select").value = choice.game;
    if (arriving) group.closest("details")?.setAttribute("open", "");
  }

  function tick(name, { value, textContent }) {
    const label = Object.assign(document.createElement("label"), { className: "tick" });
    const box = Object.assign(document.createElement("input"), { type: "checkbox", name, value });
    label.append(box, Object.assign(document.createElement("bdi"), { textContent }));
    return label;
  }

  // The season draws those that are on the list already.
  function fillList(holder) {
    const listed = Array.from(holder.parentNode.querySelectorAll(":scope > .tick > input"), (box) => box.value);
    const wanted = games.filter((game) => !listed.includes(game.value));
    const shown = Array.from(holder.querySelectorAll("input"), (box) => box.value);
    if (shown.join() === wanted.map((game) => game.value).join()) return;
    holder.replaceChildren(...wanted.map((game) => tick(holder.dataset.ownTicks, game)));
  }

  function fill() {
    document.querySelectorAll("[data-own-games]").forEach(fillMenu);
    document.querySelectorAll("[data-own-ticks]").forEach(fillList);
  }

  document.addEventListener("room:updated", fill);
  document.addEventListener("change", ({ target }) => {
    if (target.matches('.opening [name="game"]')) remember({ game: target.value, match: dueMatch() });
  });
  fill();
})();
