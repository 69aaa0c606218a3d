// Offers the readers of a season's conversation once an @ is typed. The server finds the mentions in the text itself.
(() => {
  const BEING_TYPED = /(?:^|[\s([*"'“‘,;])@([^@\n]{0,40})$/;
  const byId = (id) => document.getElementById(id);
  const box = byId("message");
  const list = Object.assign(document.createElement("div"), { id: "mentions", hidden: true, tabIndex: 0 });
  const typed = () => box.value.slice(0, box.selectionEnd).match(BEING_TYPED)?.[1];
  const highlighted = () => list.querySelector('[aria-selected="true"]');
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Whom to mention");
  box.closest(".joined").before(list);

  function namesFor(start) {
    const names = byId(`to-${byId("channel").value}`)?.dataset.names?.split("\n") ?? [];
    if (start === undefined) return [];
    const wanted = start.toLowerCase();
    // A name that has been typed in full needs no help, and Enter must then send.
    if (names.some((name) => name.toLowerCase() === wanted.trimEnd())) return [];
    return names.filter((name) => ` ${name.toLowerCase()}`.includes(` ${wanted}`));
  }

  function offer(names) {
    const options = names.map((name, number) => {
      const option = Object.assign(document.createElement("div"), { id: `mention-${number}`, textContent: name });
      option.setAttribute("role", "option");
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = !options.length;
    highlight(options[0]);
  }

  function highlight(option) {
    for (const each of list.children) each.ariaSelected = each === option;
    if (option) box.setAttribute("aria-activedescendant", option.id);
    else box.removeAttribute("aria-activedescendant");
    option?.scrollIntoView({ block: "nearest" });
  }

  function pick(option) {
    const [start, end] = [typed(), box.selectionEnd];
    if (start !== undefined) box.setRangeText(`${option.textContent} `, end - start.length, end, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  }

  // It runs before composer.js hears of an Enter.
  box.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing || event.keyCode === 229 || event.shiftKey) return;
    if (event.key === "Enter" || event.key === "Tab") pick(highlighted());
    else if (event.key === "ArrowDown") highlight(highlighted().nextSibling ?? list.firstChild);
    else if (event.key === "ArrowUp") highlight(highlighted().previousSibling ?? list.lastChild);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  for (const type of ["input", "click"]) box.addEventListener(type, () => offer(namesFor(typed())));
  // The keyboard stays up.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target.parentElement === list && pick(target));
  for (const type of ["talk:chosen", "submit"]) document.addEventListener(type, () => offer([]));
})();
