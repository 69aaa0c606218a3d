// Small behaviours that any page may use.
// Every form carries its page's id, which outlasts a reload and Back, so the server can tell a repeat from a new one.
// A newcomer's session is derived from it, so it is as long as a token.
const pageId =
  history.state?.pageId ??
  Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.getAttribute("method") !== "post") return;
  if (!history.state?.pageId) history.replaceState({ ...history.state, pageId }, "");
  formData.set("repeat", pageId);
});

// After Back a browser puts back what was typed without an event, and only once the page has been shown.
addEventListener("pageshow", ({ persisted }) => {
  // A field marked data-state tells a new act from a repeat, so it must not come stale from the browser's cache.
  if (persisted && document.querySelector("[data-state]")) return location.reload();
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type === "navigate") return;
  setTimeout(() => {
    for (const form of document.forms) form.dispatchEvent(new Event("restored"));
  });
});

document.addEventListener("click", async (event) => {
  if (event.target.closest("[data-back]")) history.back();
  if (event.target.closest("[data-print]")) print();

  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  const label = button.querySelector("span");
  field.select();
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A server on the home network has no HTTPS, and so no clipboard API.
    copied = document.execCommand("copy");
  }
  label.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => (label.textContent = "Copy"), 2000);
});
