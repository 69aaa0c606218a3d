// A player's answer form: it is sent as typed, and outlasts a reload. A dealer also gets desk.js.
(() => {
  const KEY = `house ${location.pathname} answers`;
  const seen = new WeakSet();
  let sending = null;
  const current = () => document.querySelector("[data-answers]");
  const received = () => JSON.parse(document.getElementById("proof")?.dataset.received ?? "null");

  const questionsOf = (form) => [...form.querySelectorAll("[data-answer]")];
  const controlsOf = (question) => [...question.querySelectorAll("input, select, textarea")];
  const isTick = (control) => ["checkbox", "radio"].includes(control.type);

  // For each `data-answer` of controls.html: how controls make an answer, and which piece of one a box shows.
  const SHAPES = {
    one: { answerOf: (controls) => controls[0]?.value, pieceOf: (answer) => answer },
    list: {
      answerOf: (controls) => controls.map((control) => control.value),
      pieceOf: (answer, _control, place) => answer?.[place],
    },
    named: {
      answerOf: (controls) => Object.fromEntries(controls.map((control) => [control.dataset.name, control.value])),
      pieceOf: (answer, control) => answer?.[control.dataset.name],
    },
  };

  function read(form) {
    const answers = questionsOf(form).map((question) => {
      const counted = controlsOf(question).filter((control) => control.checked || !isTick(control));
      return [question.dataset.key, SHAPES[question.dataset.answer].answerOf(counted)];
    });
    return Object.fromEntries(answers);
  }

  function fill(form, answers) {
    for (const question of questionsOf(form)) {
      const { key, answer: shape } = question.dataset;
      const answer = Object.hasOwn(answers, key) ? answers[key] : undefined;
      for (const [place, control] of controlsOf(question).entries()) {
        if (isTick(control)) control.checked = [answer ?? []].flat().map(String).includes(control.value);
        else control.value = SHAPES[shape].pieceOf(answer, control, place) ?? "";
      }
    }
  }

  const isBegun = (form) =>
    questionsOf(form)
      .flatMap(controlsOf)
      .some((control) => (isTick(control) ? control.checked : control.value));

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
    // The server tidies the spaces in text, and lists an object's keys in an order of its own.
    const plain = (answer = "") =>
      JSON.stringify(typeof answer === "string" ? answer : Object.entries(answer).sort())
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
