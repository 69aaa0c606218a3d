// Sends only the lobby's option that has changed.
(() => {
  const unsent = new Set();
  let changed = null;

  const optionOf = (name) => name.match(/^seats$|^options\.\w+/)?.[0];

  function noteChange({ target }) {
    if (!target.closest("#options")) return;
    changed = target;
    unsent.add(optionOf(target.name));
  }

  // The other fields may be about to change, with the answer to an earlier choice that is still on its way.
  function leaveOutTheRest({ target, detail: { message } }) {
    if (target.id !== "options" || !changed) return;
    unsent.add(optionOf(changed.name));
    for (const name of Object.keys(message.values)) {
      if (optionOf(name) && !unsent.has(optionOf(name))) delete message.values[name];
    }
    unsent.clear();
  }

  document.addEventListener("change", noteChange, true);
  document.addEventListener("htmx:ws:before:message:outgoing", leaveOutTheRest, true);
})();
