// Works the form that adds a passkey or signs in with one, or says why this browser cannot.
(() => {
  const form = document.querySelector("[data-passkey]");
  if (!form) return;
  const button = form.querySelector("button");
  const note = form.querySelector("[role=status]");
  const INSTEAD = "Use a private link instead.";

  function obstacle() {
    if (!isSecureContext) return "Passkeys need HTTPS, and this server is on plain HTTP.";
    if (/^[\d.]+$|^\[/.test(location.hostname)) return "Passkeys need a server with a name, and not an IP address.";
    if (new URL(form.dataset.origin).host !== location.host) return `Passkeys work only at ${form.dataset.origin}.`;
    if (!window.PublicKeyCredential) return "This browser has no passkeys, as is usual inside a chat app.";
    return null;
  }

  const toBytes = (text) =>
    Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  const toText = (bytes) =>
    btoa(String.fromCharCode(...new Uint8Array(bytes)))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "");

  // Browsers have their own ways to and from JSON only since 2025, and phones last longer than that.
  async function ask(options) {
    const publicKey = { ...options, challenge: toBytes(options.challenge) };
    if (options.user) {
      publicKey.user = { ...options.user, id: toBytes(options.user.id) };
      publicKey.excludeCredentials = options.excludeCredentials.map((held) => ({ ...held, id: toBytes(held.id) }));
    }
    const { id, type, response } = await navigator.credentials[options.user ? "create" : "get"]({ publicKey });
    const names = options.user ? ["attestationObject"] : ["authenticatorData", "signature"];
    const fields = ["clientDataJSON", ...names].map((name) => [name, toText(response[name])]);
    return JSON.stringify({ id, rawId: id, type, response: Object.fromEntries(fields) });
  }

  async function fetchOptions() {
    const asking = fetch(`${form.getAttribute("action")}/options`, { headers: { Accept: "application/json" } });
    return asking.then((answer) => answer.json()).catch(() => ({ detail: "The server did not answer. Try again." }));
  }

  function explain({ name }) {
    if (name === "InvalidStateError") return "This device already has a passkey for you.";
    // A browser does not say whether it was cancelled, has no passkey, or is a chat app's and may not use any.
    return `No passkey was ${form.dataset.passkey}. Inside a chat app they often cannot work: open this page in your own browser, or use a private link.`;
  }

  let isBusy = false;
  function setBusy(busy, text = "") {
    isBusy = busy;
    button.setAttribute("aria-disabled", busy);
    note.textContent = text;
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    const options = await fetchOptions();
    if (options.detail) return setBusy(false, options.detail);
    try {
      form.elements.credential.value = await ask(options);
      form.submit();
    } catch (error) {
      setBusy(false, explain(error));
    }
  });
  addEventListener("pageshow", ({ persisted }) => persisted && isBusy && setBusy(false));

  const why = obstacle();
  button.hidden = Boolean(why);
  note.textContent = why ? `${why} ${INSTEAD}` : "";
})();
