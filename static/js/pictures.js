// Enlarges a picture that is tapped, and stands in for one that does not load. A page that has a box which takes
// pictures gets picture-box.js as well.
(() => {
  const BOXES = "[data-pictures], [data-picture]";
  const { boxScript } = document.currentScript.dataset;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const isBroken = (image) => image.complete && !image.naturalWidth;

  function mark(image) {
    const holder = image.closest?.(".picture");
    if (holder && holder.classList.contains("absent") !== isBroken(image)) holder.classList.toggle("absent");
  }

  function enlarge(original) {
    const address = original.getAttribute("src");
    const dialog = make("dialog", { className: "enlarged" });
    const view = make("div", { tabIndex: 0 });
    const bar = make("p", { className: "row" });
    const zoom = make("button", { textContent: "Zoom" });
    const close = make("button", { className: "primary", textContent: "Close", autofocus: true });
    const report = make("a", { textContent: "Report", href: `/report?about=${address}`, target: "_blank" });
    const image = make("img", { src: address, alt: original.alt });
    dialog.setAttribute("aria-label", original.alt);
    zoom.setAttribute("aria-pressed", false);
    view.append(image);
    bar.append(report, zoom, close);
    dialog.append(view, bar);
    dialog.addEventListener("click", ({ target, detail: clicks }) => {
      // The second half of a double tap may land anywhere in it.
      if (clicks > 1) return;
      if (target === zoom || target === image) zoom.setAttribute("aria-pressed", view.classList.toggle("zoomed"));
      else if (target === close || target === view) dialog.close();
    });
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  document.addEventListener("click", (event) => {
    const image = event.target.closest("button.picture")?.querySelector("img");
    if (!image || document.querySelector(".enlarged")) return;
    // It may be inside a link or a label.
    event.preventDefault();
    if (isBroken(image)) image.src = image.getAttribute("src");
    else enlarge(image);
  });
  for (const type of ["load", "error"]) document.addEventListener(type, ({ target }) => mark(target), true);

  // A frame can bring a box, or take the mark off a broken picture.
  let boxes = null;
  let isDue = false;
  function look() {
    isDue = false;
    for (const image of document.querySelectorAll(".picture img")) if (image.currentSrc) mark(image);
    if (!document.querySelector(BOXES)) return;
    boxes ??= import(boxScript);
    boxes.then((module) => module.equipBoxes());
  }
  new MutationObserver(() => {
    if (!isDue) requestAnimationFrame(look);
    isDue = true;
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["class"] });
  look();
})();
