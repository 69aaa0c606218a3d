// Marks the field of the lobby's options that the server refused, and says why beside it.
(() => {
  let changed = null;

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

  document.addEventListener("change", ({ target }) => {
    if (!target.closest("#options")) return;
    changed = target;
    clear();
  });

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
