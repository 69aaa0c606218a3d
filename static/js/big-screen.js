// Nobody can scroll a TV, so the page shrinks until it fits. It does not grow back with each short line, which would
// make the board pulse: only when the screen changes size, or the match starts or ends.
(() => {
  const root = document.documentElement;
  const SMALLEST = 0.5;
  let scale = 1;
  let status;

  function fit(from) {
    for (scale = from; ; scale -= 0.02) {
      root.style.setProperty("--fit", scale);
      if (root.scrollHeight <= innerHeight || scale <= SMALLEST) return;
    }
  }

  // An observer may not resize what it observes until the next frame.
  new ResizeObserver(() => requestAnimationFrame(() => fit(scale))).observe(document.querySelector("main"));
  addEventListener("resize", () => fit(1));
  document.addEventListener("room:updated", () => {
    const rematch = document.querySelector("[data-rematch]");
    if (rematch) return location.replace(`${rematch.dataset.rematch}/big`);
    const before = status;
    status = document.getElementById("scene").dataset.status;
    if (status !== before) fit(1);
  });
})();
