// Sends only the lobby's option that has changed. If the server refuses it, marks its field and says why.
(() => {
  const unsent = new Set();
  let changed = null;

  const optionOf = (name) => name.match(/^seats$|^options\.\w+/)?.[0];

  function clear() {
    document.getElementById("option-problem")?.remove();
    for (const field of document.querySelectorAll("#options [aria-invalid]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    }
  }

  // A fault may be in an option of many fields, such as a map with two names alike. The last to change caused it.
  function fieldAt(name) {
    const fields = [...document.querySelectorAll('#options [name]:not([type="hidden"])')].filter((field) =>
      `${field.name.replace("[]", "")}.`.startsWith(`${name}.`),
    );
    return fields.includes(changed) ? changed : fields[0];
  }

  function noteChange({ target }) {
    if (!target.closest("#options")) return;
    changed = target;
    unsent.add(optionOf(target.name));
    clear();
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

  document.addEventListener("room:answered", ({ detail }) => {
    const field = detail.of === "configure" && detail.field && fieldAt(detail.field);
    if (!field) return;
    clear();
    const problem = Object.assign(document.createElement("p"), {
      id: "option-problem",
      className: "problem",
      textContent: `${detail.refusal} It is back as it was.`,
    });
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", problem.id);
    (field.closest(".option-row") ?? field).after(problem);
    field.closest("details")?.setAttribute("open", "");
  });
})();
