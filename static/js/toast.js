// Says how a press went, beside the control that was pressed and over any sheet that is open.
// It floats, since a frame from the server would redraw a form without a note that had been put inside it.
(() => {
  const SHOWN_FOR = 7000;
  // The second half of a double tap must not take away the answer to the first.
  const READ_WITHIN = 1000;
  const GAP = 8;
  const toast = document.getElementById("toast");
  let control = null;
  let shownAt = 0;
  let timer;

  function release() {
    if (control?.getAttribute("aria-describedby") === toast.id) control.removeAttribute("aria-describedby");
    control = null;
  }

  // Returns the top of a place beside the control, or null if the control is out of sight.
  function topBeside(box) {
    const { offsetTop: top, height } = visualViewport;
    if (!box.height || box.bottom < top || box.top > top + height) return null;
    // Under the whole form if that is near, so that it hides nothing which must be changed or pressed again.
    const group = (control.closest('form, [role="group"]') ?? control).getBoundingClientRect();
    const around = group.height < height / 3 ? group : box;
    const below = around.bottom + GAP;
    return below + toast.offsetHeight + GAP <= top + height
      ? below
      : Math.max(top, around.top - GAP - toast.offsetHeight);
  }

  function place() {
    const box = control?.getBoundingClientRect();
    toast.toggleAttribute("data-beside", Boolean(box));
    const top = box ? topBeside(box) : null;
    if (top === null) {
      toast.removeAttribute("data-beside");
      return;
    }
    const centred = (box.left + box.right - toast.offsetWidth) / 2;
    const left = Math.max(GAP, Math.min(centred, innerWidth - toast.offsetWidth - GAP));
    toast.style.setProperty("--top", `${top}px`);
    toast.style.setProperty("--left", `${left}px`);
  }

  // A refusal stays beside its control until the person goes on. Anything else goes by itself.
  function tell(text, { beside = null, done = false } = {}) {
    release();
    clearTimeout(timer);
    toast.textContent = text;
    toast.toggleAttribute("data-done", done);
    if (!text) return;
    control = beside;
    shownAt = Date.now();
    if (control && !control.hasAttribute("aria-describedby")) control.setAttribute("aria-describedby", toast.id);
    // Of two popovers, the one that was opened last is on top.
    toast.togglePopover?.(false);
    toast.togglePopover?.(true);
    place();
    if (done || !toast.hasAttribute("data-beside")) timer = setTimeout(() => tell(""), SHOWN_FOR);
  }

  function goOn() {
    if (control && Date.now() - shownAt > READ_WITHIN) tell("");
  }

  const follow = () => control && place();
  addEventListener("scroll", follow, { capture: true, passive: true });
  visualViewport.addEventListener("resize", follow);
  document.addEventListener("room:updated", follow);
  addEventListener("pointerdown", goOn, true);
  addEventListener("input", goOn, true);
  addEventListener("keydown", goOn, true);
  // On a live page, connection.js has made it.
  window.ringside ??= {};
  ringside.tell = tell;
})();
