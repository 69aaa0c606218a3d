// Keeps a page that is one screen within what the on-screen keyboard leaves.
(() => {
  const root = document.documentElement;

  // Android shrinks the page for the keyboard. iOS only shrinks the part of it that can be seen, and scrolls.
  let tallest = 0;
  let width = 0;
  function fitKeyboard() {
    const { height, offsetTop, scale } = visualViewport;
    if (scale > 1.01) return;
    tallest = width === innerWidth ? Math.max(tallest, height) : height;
    width = innerWidth;
    const isUp = height < tallest - 120 && document.activeElement.matches("input, textarea, iframe, [contenteditable]");
    root.toggleAttribute("data-keyboard", isUp);
    root.style.setProperty("--screen-height", isUp ? `${height}px` : "");
    root.style.setProperty("--screen-top", isUp ? `${offsetTop}px` : "");
    if (isUp) document.activeElement.scrollIntoView({ block: "nearest" });
  }
  for (const event of ["resize", "scroll"]) visualViewport.addEventListener(event, fitKeyboard);
  fitKeyboard();
})();
