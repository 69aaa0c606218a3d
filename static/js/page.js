// Small behaviours that any page may use.
const repeatId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// A form that is sent twice as it stands has the same id both times, so the server applies it once.
const repeatIds = new Map();
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.getAttribute("method") !== "post") return;
  if (!repeatIds.has(target)) repeatIds.set(target, repeatId());
  formData.set("repeat", repeatIds.get(target));
});
document.addEventListener("input", ({ target }) => repeatIds.delete(target.form));
addEventListener("pageshow", () => repeatIds.clear());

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
