// A player's answer form: it is sent as typed, and outlasts a reload. A dealer also gets desk.js.
(() => {
  const KEY = `house ${location.pathname} answers`;
  const seen = new WeakSet();
  let sending = null;
  const current = () => document.querySelector("[data-answers]");
  const received = () => JSON.parse(document.getElementById("proof")?.dataset.received ?? "null");

  function read(form) {
    const answers = [...form.querySelectorAll("[data-key]")].map((question) => {
      const { key, kind } = question.dataset;
      const { value } = question.querySelector("input, textarea");
      const ticked = [...question.querySelectorAll(":checked")].map((tick) => tick.value);
      if (kind === "seats") return [key, ticked.map(Number)];
      return [key, kind === "choice" ? ticked[0] : value];
    });
    return Object.fromEntries(answers);
  }

  function fill(form, answers) {
    for (const input of form.querySelectorAll("input, textarea")) {
      const answer = answers[input.closest("[data-key]").dataset.key];
      if (input.matches("[name]")) input.checked = [answer].flat().map(String).includes(input.value);
      else input.value = answer ?? "";
    }
  }

  const isBegun = (form) => Object.values(read(form)).some((answer) => answer?.length);

  function draft(form) {
    try {
      const { id, seat, answers } = JSON.parse(localStorage.getItem(KEY));
      return id === form.id && seat === form.dataset.seat ? answers : null;
    } catch {
      return null;
    }
  }

  function keep(form) {
    try {
      if (form)
        localStorage.setItem(KEY, JSON.stringify({ id: form.id, seat: form.dataset.seat, answers: read(form) }));
      else localStorage.removeItem(KEY);
    } catch {
      // With no storage, a reload shows only what was sent.
    }
  }

  function markUnsent(form) {
    // The server tidies the spaces in text.
    const plain = (answer) =>
      JSON.stringify([answer].flat().map(String).sort())
        .normalize()
        .replace(/\s|\\[nrt]/g, "");
    const sent = received();
    const differs = sent && Object.entries(read(form)).some(([key, answer]) => plain(answer) !== plain(sent[key]));
    document.getElementById("proof")?.classList.toggle("changed", differs);
  }

  document.addEventListener("room:updated", ({ detail }) => {
    const form = current();
    if (form && !seen.has(form)) {
      seen.add(form);
      // On a slow link a player can start on the first form before this script has come.
      if (!detail.frame && isBegun(form)) keep(form);
      else fill(form, draft(form) ?? received() ?? {});
    }
    if (form) markUnsent(form);
    else if (document.querySelector('[data-status="finished"]')) keep(null);
    const script = document.getElementById("desk")?.dataset.script;
    if (script) import(script).catch(() => ringside.tell("The dealer’s desk did not load. Reload the page."));
  });

  document.addEventListener("input", ({ target }) => {
    if (!target.form || target.form !== current()) return;
    keep(target.form);
    markUnsent(target.form);
  });

  // Before htmx reads the attribute.
  function describe({ target }) {
    if (target !== current()) return;
    const action = { type: "submit", answers: read(target) };
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    sending = { id, typed: JSON.stringify(action.answers) };
    target.setAttribute("hx-vals", JSON.stringify({ do: "move", id, turn: Number(target.dataset.answers), action }));
  }

  // The boxes then show each number as the server read it, unless more has been typed since.
  document.addEventListener("room:answered", ({ detail: answer }) => {
    const form = current();
    if (!form || !received() || answer.refusal || answer.id !== sending?.id) return;
    if (JSON.stringify(read(form)) !== sending?.typed) return;
    fill(form, received());
    keep(form);
    markUnsent(form);
  });
  document.addEventListener("submit", describe, true);
})();
