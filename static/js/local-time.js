// Shows every <time datetime data-local> in the viewer's own zone, whenever one arrives or is redrawn.
// `data-local` may name a style: "time" leaves out the day, and "brief" leaves out the weekday, and today's date.
window.localTime = (() => {
  const LOCAL = "time[data-local]";
  const hours = { hour: "numeric", minute: "2-digit" };
  const day = { ...hours, day: "numeric", month: "short" };
  const styles = { time: hours, brief: day, full: { ...day, weekday: "short" } };
  const formats = {};

  function spell(date, style) {
    const isToday = date.toDateString() === new Date().toDateString();
    const chosen = style === "brief" && isToday ? "time" : style || "full";
    formats[chosen] ??= new Intl.DateTimeFormat([], styles[chosen]);
    return formats[chosen].format(date);
  }

  function fill(time) {
    const date = new Date(time.dateTime);
    if (Number.isNaN(date.getTime())) return;
    const text = spell(date, time.dataset.local);
    if (time.textContent !== text) time.textContent = text;
  }

  function fillChanged(changes) {
    for (const { target, addedNodes } of changes) {
      for (const node of [target, target.parentNode, ...addedNodes]) if (node?.matches?.(LOCAL)) fill(node);
      for (const node of addedNodes) node.querySelectorAll?.(LOCAL).forEach(fill);
    }
  }

  const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ["datetime"] };
  new MutationObserver(fillChanged).observe(document.documentElement, watched);
  document.querySelectorAll(LOCAL).forEach(fill);
  return spell;
})();
