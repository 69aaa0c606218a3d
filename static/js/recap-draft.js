// Keeps a host's unsaved words on this device. A draft keeps the version that it began from, so that saving it later
// cannot overwrite another host's changes unnoticed. On the recap itself, it drops the draft that has just been saved.
(() => {
  const KEY = `draft ${document.currentScript.dataset.recap}`;
  const form = document.getElementById("words-form");

  function store(draft) {
    try {
      if (draft) localStorage.setItem(KEY, JSON.stringify(draft));
      else localStorage.removeItem(KEY);
    } catch {
      // With no storage, a reload empties the box.
    }
  }

  function stored() {
    try {
      return JSON.parse(localStorage.getItem(KEY));
    } catch {
      return null;
    }
  }

  if (!form) {
    if (location.hash !== "#saved") return;
    store(null);
    history.replaceState(history.state, "", location.pathname);
    return;
  }

  const { text: box, version } = form.elements;
  const notice = document.getElementById("restored");
  const served = { text: box.defaultValue, version: version.value };
  const keep = () => store({ text: box.value, version: version.value });

  function show(words, isDraft) {
    box.value = words.text;
    version.value = words.version;
    notice.hidden = !isDraft;
  }

  const draft = stored();
  if (document.getElementById("theirs")) keep();
  else if (draft && draft.text !== served.text) {
    // On a slow link they may have begun to type already.
    const typed = box.value === served.text ? "" : `\n\n${box.value}`;
    show({ ...draft, text: draft.text + typed }, true);
  }

  box.addEventListener("input", keep);
  document.getElementById("discard").addEventListener("click", () => {
    show(served, false);
    store(null);
    box.focus();
  });
})();
