// The box that a script is pasted into: it outlasts a reload, goes to a faulty line, and refuses too much at once.
(() => {
  const form = document.getElementById("script-form");
  const { script: box, file: picker, sealed } = form.elements;
  const KEY = `script ${form.getAttribute("action")}`;
  const mostBytes = Number(form.dataset.mostBytes);
  // A game file, or a file in UTF-16, is longer than the script that it holds.
  const MOST_FILE_BYTES = 5 * mostBytes;

  function keep() {
    try {
      const draft = { basis: form.dataset.basis, text: box.value, isSealed: sealed?.checked };
      sessionStorage.setItem(KEY, JSON.stringify(draft));
    } catch {
      // With no storage, a reload shows only what was sent.
    }
  }

  function restore() {
    try {
      const { basis, text, isSealed } = JSON.parse(sessionStorage.getItem(KEY));
      // A text that was to be sealed must never come back into a form that cannot seal it.
      if (basis !== form.dataset.basis || (isSealed && !sealed)) return;
      box.value = text;
      if (sealed) sealed.checked = Boolean(isSealed);
    } catch {
      // There is no draft.
    }
  }

  function goToLine(number) {
    const lines = box.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start);
    box.scrollTop = (number - 1) * Number.parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 3;
  }

  function refuseIfTooLong(event) {
    const [file] = picker.files;
    const isFileTooLong = file?.size > MOST_FILE_BYTES;
    if (!(isFileTooLong || new Blob([box.value]).size > mostBytes)) return;
    event.preventDefault();
    const tooLong = isFileTooLong ? "That file" : "The text in the box";
    ringside.tell(`${tooLong} is too long: a script can have at most ${mostBytes / 1024} KB.`, {
      beside: event.submitter ?? form,
    });
  }

  // On a slow link someone can start before this has come.
  const isBegun = box.value !== box.defaultValue.replace(/\r\n?/g, "\n") || sealed?.checked !== sealed?.defaultChecked;
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (isBegun || (form.hasAttribute("data-refused") && !isReload)) keep();
  else restore();

  form.addEventListener("input", keep);
  form.addEventListener("submit", refuseIfTooLong);
  picker.addEventListener("change", () => box.toggleAttribute("data-replaced", picker.files.length > 0));
  // Whoever goes on typing means the box.
  box.addEventListener("input", ({ isTrusted }) => {
    if (!isTrusted) return;
    picker.value = "";
    box.removeAttribute("data-replaced");
  });
  form.querySelector("[data-line]")?.addEventListener("click", ({ target }) => goToLine(Number(target.dataset.line)));
})();
