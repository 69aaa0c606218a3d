// The buttons that fetch a long list's earlier items. An item's id ends in its position, so a list that has item 0 is whole.
(() => {
  const positionOf = (item) => Number(item.id.split("-").at(-1));
  const loading = new Set();
  // For each list that its reader has extended: how far back, and where it was scrolled to before the latest frame.
  const extended = new Map();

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
    if (!items.firstElementChild) throw new Error("The list has no earlier items.");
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
      const list = document.getElementById(button.dataset.earlier);
      extended.set(list.id, { back: positionOf(oldestIn(list)) });
    } catch {
      ringside.tell("The earlier ones could not be fetched. Try again.");
    } finally {
      loading.delete(button);
    }
    showButtons();
    // The button has gone, and someone on a keyboard would be sent back to the top of the page.
    if (button.hidden) button.closest("[tabindex]")?.focus({ preventScroll: true });
  });

  function scrollerOf(list) {
    let box = list;
    while (box && !/auto|scroll/.test(getComputedStyle(box).overflowY)) box = box.parentElement;
    return box ?? document.scrollingElement;
  }

  // A new connection sends only a list's latest items, which would lose the place of someone who is reading back.
  async function extendAgain(id, { back, scrollTop }) {
    const button = document.querySelector(`[data-earlier="${id}"]`);
    const isCutShort = () => {
      const oldest = oldestIn(document.getElementById(id));
      return oldest && positionOf(oldest) > back;
    };
    if (!button || loading.has(button) || !isCutShort()) return;
    loading.add(button);
    try {
      while (isCutShort()) await fetchEarlier(button);
      scrollerOf(document.getElementById(id)).scrollTop = scrollTop;
    } catch {
      // The button is still there to be pressed.
      extended.delete(id);
    } finally {
      loading.delete(button);
    }
    showButtons();
  }

  document.addEventListener("htmx:ws:before:message:incoming", () => {
    for (const [id, place] of extended) place.scrollTop = scrollerOf(document.getElementById(id)).scrollTop;
  });
  document.addEventListener("room:updated", () => {
    for (const [id, place] of extended) extendAgain(id, place);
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
