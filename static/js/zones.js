// Tells the forms that take a time which zone their viewer is in, and offers the others where one can be named.
(() => {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

  function fill() {
    for (const field of document.querySelectorAll("input[data-own-zone]")) {
      if (field.defaultValue !== own) field.defaultValue = own;
    }
    for (const name of document.querySelectorAll("span[data-own-zone]:empty")) name.textContent = `, ${own}`;
  }

  // There are hundreds, so they are listed only for someone who is about to choose.
  document.addEventListener("focusin", ({ target: { list } }) => {
    if (list?.id !== "zones" || list.children.length) return;
    list.append(...(Intl.supportedValuesOf?.("timeZone") ?? []).map((zone) => new Option(zone)));
  });

  document.addEventListener("room:updated", fill);
  fill();
})();
