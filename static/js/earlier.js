// The buttons that fetch a long list's earlier items. An item's id ends in its position, so a list that has item 0 is whole.
(() => {
  const positionOf = (item) => Number(item.id.split("-").at(-1));
  const loading = new Set();

  function oldestIn(list) {
    const [first, last] = [list?.firstElementChild, list?.lastElementChild];
    if (!first) return null;
    return positionOf(first) <= positionOf(last) ? first : last;
  }

  function showButtons() {
    for (const button of document.querySelectorAll("[data-earlier]")) {
      const oldest = oldestIn(document.getElementById(button.dataset.earlier));
      button.hidden = !oldest || positionOf(oldest) === 0;
    }
  }

  async function fetchEarlier(button) {
    const list = document.getElementById(button.dataset.earlier);
    const oldest = oldestIn(list);
    const address = new URL(button.closest("[data-earlier-from]").dataset.earlierFrom, location.href);
    address.searchParams.set("list", list.id);
    address.searchParams.set("before", positionOf(oldest));
    const answer = await fetch(address);
    if (!answer.ok) throw new Error(`The server answered ${answer.status}.`);
    const items = Object.assign(document.createElement("template"), { innerHTML: await answer.text() }).content;
    // A frame may have drawn the list afresh meanwhile.
    if (oldest !== oldestIn(list)) return;
    if ("newestFirst" in button.dataset) list.append(items);
    else list.prepend(items);
    htmx.process(list);
  }

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-earlier]");
    if (!button || loading.has(button)) return;
    loading.add(button);
    try {
      await fetchEarlier(button);
    } catch {
      ringside.tell("The earlier ones could not be fetched. Try again.");
    } finally {
      loading.delete(button);
    }
    showButtons();
    // The button has gone, and someone on a keyboard would be sent back to the top of the page.
    if (button.hidden) button.closest("[tabindex]")?.focus({ preventScroll: true });
  });

  // Returns the items of the list `id` from the position `start` on, and how many the whole list has.
  window.ringside ??= {};
  ringside.itemsFrom = (id, start) => {
    const items = [...(document.getElementById(id)?.children ?? [])];
    const length = items.length ? positionOf(items.at(-1)) + 1 : 0;
    return { items: items.filter((item) => positionOf(item) >= (start ?? length)), length };
  };

  document.addEventListener("htmx:after:swap", showButtons);
  showButtons();
})();
