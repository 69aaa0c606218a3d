// Shows in a dialog how text will be drawn. A button with `data-previews-text` previews the nearest boxes with
// `data-markup`. The server draws them, so that the markup has one definition.
(() => {
  const BOXES = "textarea[data-markup]";
  const ANSWER_WITHIN = 20000;
  const UNREACHABLE = "The preview could not be fetched. Your text is still in its box.";
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function boxesNear(button) {
    let holder = button.parentElement;
    while (!holder.querySelector(BOXES)) holder = holder.parentElement;
    return [...holder.querySelectorAll(BOXES)];
  }

  // It is outside the part of a live page that frames redraw. Returns the element for its content.
  function openDialog() {
    const dialog = make("dialog", { className: "card text-preview" });
    const content = make("div", { className: "stack", textContent: "Drawing…", tabIndex: 0 });
    const close = make("button", { className: "primary", textContent: "Back to writing" });
    dialog.setAttribute("aria-label", "Preview");
    dialog.append(make("h2", { textContent: "Preview" }), content, close);
    // The second half of a double tap may land on the button.
    close.addEventListener("click", ({ detail: clicks }) => clicks < 2 && dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    return content;
  }

  async function preview(boxes) {
    const content = openDialog();
    const labelOf = (box) => box.getAttribute("aria-label") ?? box.labels[0]?.querySelector("span")?.textContent ?? "";
    const drafts = boxes.map((box) => ({ text: box.value, label: boxes.length > 1 ? labelOf(box) : "" }));
    try {
      const answer = await fetch("/text/preview", {
        method: "POST",
        headers: { "Content-Type": "application/json", Accept: "application/json" },
        body: JSON.stringify({ drafts }),
        signal: AbortSignal.timeout?.(ANSWER_WITHIN),
      });
      if (answer.ok) content.innerHTML = await answer.text();
      else content.textContent = (await answer.json()).detail;
    } catch {
      content.textContent = UNREACHABLE;
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-previews-text]");
    if (button && !document.querySelector(".text-preview")) preview(boxesNear(button));
  });
})();
