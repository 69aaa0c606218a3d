// Puts a host's saved games into their season's menus and lists. The season's own frames know nothing of them.
(() => {
  const games = [...document.getElementById("saved-games").children];
  const address = new URL(location.href);
  // The studio's Host it leads here with the game that the host has chosen.
  let chosen = address.searchParams.get("game");
  address.searchParams.delete("game");
  history.replaceState(history.state, "", address);

  function fillMenu(group) {
    if (group.children.length) return;
    group.append(...games.map((game) => game.cloneNode(true)));
    if (!games.some((game) => game.value === chosen)) return;
    group.closest("select").value = chosen;
    group.closest("details")?.setAttribute("open", "");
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
  fill();
  chosen = null;
})();
