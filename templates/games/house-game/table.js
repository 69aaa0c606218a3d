// A player's answer forms: each is sent as typed, and outlasts frames and a reload. It fires "house:accepted" with the
// id of a form whose answer the server has taken. A dealer also gets desk.js, and a table with a dock answering.js.
(() => {
  const KEY = `house ${location.pathname} answers`;
  const seen = new WeakSet();
  // What has been put in each form, by its id.
  const drafts = new Map();
  // The form and the answers of each command that is unanswered, by its id.
  const sending = new Map();
  const forms = () => [...document.querySelectorAll("[data-answers]")];
  const isOffer = (form) => "offer" in form.dataset;
  const proofOf = (form) => (isOffer(form) ? null : document.getElementById("proof"));
  const received = (form) => JSON.parse(proofOf(form)?.dataset.received ?? "null");

  const questionsOf = (form) => [...form.querySelectorAll("[data-answer]")];
  const controlsOf = (question) => [...question.querySelectorAll("input, textarea")];
  const isTick = (control) => ["checkbox", "radio"].includes(control.type);
  const isRanked = (question) => Boolean(question.querySelector("[data-ranked]"));
  const isBegun = (question) => controlsOf(question).some((each) => (isTick(each) ? each.checked : each.value));
  const asText = JSON.stringify;

  // Ticks are in the order in which they were made, if they are a ranking.
  function counted(question) {
    const controls = controlsOf(question).filter((control) => control.checked || !isTick(control));
    return isRanked(question) ? controls.sort((one, other) => one.dataset.place - other.dataset.place) : controls;
  }

  // controls.html describes each `data-answer`. An optional question that is left alone is answered with "".
  function answerOf(question) {
    const { answer: shape, least } = question.dataset;
    if ("optional" in question.dataset && !isBegun(question)) {
      const meansNone = least === "0" && questionsOf(question.closest("form")).some(isBegun);
      return meansNone ? [] : "";
    }
    const values = counted(question).map((control) => control.value);
    return shape === "one" ? values[0] : values;
  }

  const read = (form) => Object.fromEntries(questionsOf(form).map((each) => [each.dataset.key, answerOf(each)]));

  // An option may be there twice, and each value ticks only one of them.
  function fillQuestion(question, answer) {
    const values = [answer ?? []].flat().map(String);
    for (const [position, control] of controlsOf(question).entries()) {
      if (isTick(control)) {
        const place = values.indexOf(control.value);
        control.checked = place >= 0;
        if (place >= 0) values[place] = null;
        if (control.closest("[data-ranked]")) control.dataset.place = place;
      } else control.value = values[position] ?? "";
    }
  }

  function isAlike(question, answer = "", plain = asText) {
    const isUnordered = question.dataset.answer === "list" && !isRanked(question) && controlsOf(question).every(isTick);
    const ordered = (each = "") => (isUnordered && Array.isArray(each) ? [...each].sort() : each);
    return plain(ordered(answerOf(question))) === plain(ordered(answer));
  }

  const answerTo = ({ dataset }, answers) => (Object.hasOwn(answers, dataset.key) ? answers[dataset.key] : undefined);

  function fill(form, answers) {
    for (const question of questionsOf(form)) {
      const answer = answerTo(question, answers);
      const hasLostPlaces = isRanked(question) && !question.querySelector("[data-place]");
      if (hasLostPlaces || !isAlike(question, answer)) fillQuestion(question, answer);
    }
  }

  function stored(form) {
    try {
      const { seat, answers } = JSON.parse(localStorage.getItem(KEY));
      return seat === form.dataset.seat ? answers[form.id] : null;
    } catch {
      return null;
    }
  }

  function store() {
    const kept = forms().filter(({ id }) => drafts.has(id));
    const answers = Object.fromEntries(kept.map(({ id }) => [id, drafts.get(id)]));
    try {
      if (kept.length) localStorage.setItem(KEY, asText({ seat: kept[0].dataset.seat, answers }));
      else localStorage.removeItem(KEY);
    } catch {
      // With no storage, a reload shows only what was sent.
    }
  }

  function keep(form) {
    drafts.set(form.id, read(form));
    store();
  }

  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  const shareIn = (box) => Number.parseInt(box.value.replace(/[\s,]/g, ""), 10) || 0;
  const totalOf = (question) => Number(question.querySelector("[data-total]").dataset.total);
  const leftIn = (question) => controlsOf(question).reduce((left, box) => left - shareIn(box), totalOf(question));

  function showQuestion(question) {
    question.toggleAttribute("data-begun", isBegun(question));
    if (isRanked(question)) {
      const ranked = counted(question);
      for (const tick of controlsOf(question)) setText(tick.nextElementSibling, `${ranked.indexOf(tick) + 1 || ""}`);
    }
    const total = question.querySelector("[data-total]");
    if (!total) return;
    const left = leftIn(question);
    setText(total, left < 0 ? `${-left} too many` : `${left} left`);
  }

  // Draws all that follows from what a form holds.
  function show(form) {
    const questions = questionsOf(form);
    questions.forEach(showQuestion);
    const button = form.querySelector("[data-skips]");
    if (button) setText(button, questions.some(isBegun) ? button.dataset.skips : "Skip");
    // The server tidies the spaces in text.
    const plain = (answer) =>
      asText(answer)
        .normalize()
        .replace(/\s|\\[nrt]/g, "");
    const sent = received(form);
    const differs = Boolean(sent) && questions.some((each) => !isAlike(each, answerTo(each, sent), plain));
    proofOf(form)?.classList.toggle("changed", differs);
    form.toggleAttribute("data-unsent", sent ? differs : questions.some(isBegun));
  }

  function restore(form, isFirstLook) {
    if (!seen.has(form) && !drafts.has(form.id)) {
      // On a slow link a player can start on the first form before this script has come.
      if (isFirstLook && questionsOf(form).some(isBegun)) keep(form);
      else if (stored(form)) drafts.set(form.id, stored(form));
    }
    seen.add(form);
    const answers = drafts.get(form.id) ?? received(form);
    if (answers) fill(form, answers);
    show(form);
  }

  document.addEventListener("room:updated", ({ detail }) => {
    for (const form of forms()) restore(form, !detail.frame);
    if (document.querySelector('[data-status="finished"]')) store();
    for (const { dataset } of document.querySelectorAll("#desk, #dock")) {
      import(dataset.script).catch(() => ringside.tell("Part of this table did not load. Reload the page."));
    }
  });

  function limitTicks(question, tick) {
    const most = Number(question.dataset.most);
    const others = counted(question).filter((other) => other !== tick);
    if (!(tick.checked && others.length >= most)) return;
    if (most === 1) others[0].checked = false;
    else {
      tick.checked = false;
      ringside.tell(`You can choose at most ${most}. Tap one again to take it back.`);
    }
  }

  document.addEventListener("input", ({ target }) => {
    const question = target.closest("[data-answers] [data-answer]");
    if (!question) return;
    if (isRanked(question)) {
      const places = controlsOf(question).map(({ dataset }) => Number(dataset.place ?? 0));
      target.dataset.place = Math.max(...places) + 1;
    }
    limitTicks(question, target);
    keep(target.form);
    show(target.form);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-answers] :is([data-step], [data-clear])");
    if (!button) return;
    const question = button.closest("[data-answer]");
    const control = button.dataset.step ? button.parentElement.querySelector("input") : controlsOf(question)[0];
    if (button.dataset.step) {
      const step = Math.min(Number(button.dataset.step), Math.max(0, leftIn(question)));
      control.value = Math.max(0, shareIn(control) + step);
    } else {
      fillQuestion(question, []);
      question.querySelector("[data-aim], label > input")?.focus({ preventScroll: true });
    }
    control.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("reset", ({ target: form }) => {
    if (!drafts.delete(form.id)) return;
    fill(form, {});
    store();
    show(form);
  });

  // Before htmx reads the attribute.
  function describe({ target: form, defaultPrevented }) {
    if (defaultPrevented || !form.matches("[data-answers]")) return;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const answers = read(form);
    const move = isOffer(form)
      ? { action: { type: "use", offer: form.dataset.offer, answers } }
      : { turn: Number(form.dataset.answers), action: { type: "submit", answers } };
    sending.set(id, { formId: form.id, typed: asText(answers) });
    form.setAttribute("hx-vals", asText({ do: "move", id, ...move }));
  }

  // The boxes then show each number as the server read it, unless more has been typed since.
  document.addEventListener("room:answered", ({ detail: answer }) => {
    const sent = sending.get(answer.id);
    sending.delete(answer.id);
    if (!sent || answer.refusal) return;
    const form = document.getElementById(sent.formId);
    if (!form) drafts.delete(sent.formId);
    else if (received(form) && asText(read(form)) === sent.typed) {
      fill(form, received(form));
      keep(form);
      show(form);
    }
    document.dispatchEvent(new CustomEvent("house:accepted", { detail: sent.formId }));
  });
  document.addEventListener("submit", describe, true);
})();
