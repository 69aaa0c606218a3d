// Building a placement. The draft lives in this tab until it is confirmed, so it outlasts frames and reloads.
(() => {
  const GIFT_SHOWN_FOR = 20000;
  let hand = null;
  // `order` lists the hand's cards as they will be placed, and `where` gives each card's territory, or null.
  let draft = null;

  const faces = () => hand.dataset.hand.split(" ");
  const territory = (number) => document.getElementById(`territory-${number}`);
  const nameOf = (number) => territory(number).querySelector("bdi").textContent;
  const storageKey = () => `placement ${hand.dataset.draft} ${hand.dataset.seat}`;
  const placed = () => draft.order.filter((card) => draft.where[card] !== null);
  const waiting = () => draft.order.filter((card) => draft.where[card] === null);

  function load() {
    try {
      const saved = JSON.parse(sessionStorage.getItem(storageKey()));
      if (saved?.id === hand.id) return saved;
    } catch {
      // With no storage, a reload starts the placement again.
    }
    const cards = [...faces().keys()];
    return { id: hand.id, order: cards, where: cards.map(() => null), picked: 0, laze: "", disguise: "ASSORT" };
  }

  function save() {
    try {
      sessionStorage.setItem(storageKey(), JSON.stringify(draft));
    } catch {
      // As in `load`.
    }
  }

  // The territories that the draft would complete, in order. The server has the last word.
  function completions() {
    const counts = {};
    const done = [];
    for (const card of placed()) {
      const number = draft.where[card];
      const { filled, difficulty } = territory(number).dataset;
      counts[number] = (counts[number] ?? Number(filled)) + 1;
      if (counts[number] !== Number(difficulty)) continue;
      done.push(number);
      if (hand.dataset.completion === "each-token") counts[number] = 0;
    }
    return done.slice(0, hand.dataset.tasksLeft);
  }

  function ghost(card, label) {
    const lazes = draft.laze === String(card);
    const face = lazes ? draft.disguise : faces()[card];
    const token = document.createElement("span");
    token.className = `token ghost seat-${hand.dataset.seat}${lazes ? " laze" : ""}`;
    token.ariaHidden = true;
    token.append(hand.querySelector("[data-pick] svg").cloneNode(true));
    token.querySelector("use").setAttribute("href", `${hand.dataset.art}#${face}`);
    token.appendChild(document.createElement("small")).textContent = face;
    token.appendChild(document.createElement("b")).textContent = label;
    return token;
  }

  function drawMap(done) {
    for (const token of document.querySelectorAll(".ghost")) token.remove();
    for (const slot of document.querySelectorAll(".slots > i[hidden]")) slot.hidden = false;
    for (const land of document.querySelectorAll(".territory")) {
      land.classList.toggle("completes", done.some((number) => territory(number) === land));
    }
    if (!hand) return;
    placed().forEach((card, place) => {
      const slots = territory(draft.where[card]).querySelector(".slots");
      const slot = slots.querySelector("i:not([hidden])");
      const startsNextTask = !slot && hand.dataset.completion === "each-token";
      slots.insertBefore(ghost(card, startsNextTask ? "next" : ["1st", "2nd", "3rd"][place]), slot);
      if (slot) slot.hidden = true;
    });
  }

  function drawCards() {
    const focused = document.activeElement;
    const list = hand.querySelector(".cards");
    draft.order.forEach((card, place) => {
      const item = list.querySelector(`[data-card="${card}"]`);
      const number = draft.where[card];
      if (list.children[place] !== item) list.insertBefore(item, list.children[place]);
      item.classList.toggle("lazing", draft.laze === String(card));
      item.querySelector("[data-pick]").ariaPressed = card === draft.picked;
      item.querySelector("small").textContent = number === null ? "not placed" : nameOf(number);
      item.querySelector("[data-earlier]").ariaDisabled = number === null || place === 0;
      item.querySelector("[data-take-back]").ariaDisabled = number === null;
    });
    if (hand.contains(focused)) focused.focus();
    hand.querySelector("[data-laze]").value = draft.laze;
    Object.assign(hand.querySelector("[data-disguise]"), { value: draft.disguise, hidden: !draft.laze });
  }

  function draw() {
    const done = hand ? completions() : [];
    drawMap(done);
    if (!hand) return;
    drawCards();
    const left = waiting().length;
    const ends = done.length === Number(hand.dataset.tasksLeft) ? ", and ends the match" : "";
    const verdict = done.length ? `Completes ${done.map(nameOf).join(" and ")}${ends}.` : left ? "" : "Completes no task.";
    const preview = `${verdict} ${left ? `${left} to place.` : ""}`.trim();
    const shown = hand.querySelector("[data-preview]");
    if (shown.textContent !== preview) shown.textContent = preview;

    const tokens = placed().map((card) => ({
      token: faces()[card],
      territory: draft.where[card],
      disguise: draft.laze === String(card) ? draft.disguise : undefined,
    }));
    const confirm = document.getElementById("confirm");
    confirm.ariaDisabled = left > 0;
    const move = { do: "move", turn: Number(hand.dataset.turn), action: { type: "place", tokens } };
    confirm.setAttribute("hx-vals", JSON.stringify(move));
    save();
  }

  function drop(number) {
    const card = draft.picked;
    if (card === null) return ringside.tell("Every token is placed. Tap one in your hand to move it, or confirm.");
    if (draft.where[card] === null) draft.order = [...placed(), card, ...waiting().filter((other) => other !== card)];
    draft.where[card] = number;
    draft.picked = waiting()[0] ?? null;
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!hand || !button) return;
    const card = Number(button.closest("[data-card]")?.dataset.card);
    const { dataset } = button;
    if ("drop" in dataset) drop(Number(dataset.drop));
    else if ("pick" in dataset) draft.picked = card;
    else if ("earlier" in dataset) {
      const place = draft.order.indexOf(card);
      draft.order.splice(place - 1, 2, card, draft.order[place - 1]);
    } else if ("takeBack" in dataset) {
      draft.where[card] = null;
      draft.order = [...placed(), ...waiting()];
      draft.picked = card;
    } else return;
    draw();
  });

  document.addEventListener("change", (event) => {
    if (!hand?.contains(event.target)) return;
    if ("laze" in event.target.dataset) {
      draft.laze = event.target.value;
      if (draft.laze) draft.disguise = faces()[draft.laze];
    } else draft.disguise = event.target.value;
    draw();
  });

  // A gift is news for a while. It stays listed under the player's secrets.
  let giftsKnown = null;
  let giftTimer = null;

  // What this device last knew, so that a reload repeats no gift, and one that came while it was away is still news.
  function giftsKnownBefore({ purse, gifts }) {
    let known = giftsKnown;
    try {
      known ??= localStorage.getItem(`gifts ${purse}`);
      localStorage.setItem(`gifts ${purse}`, gifts);
    } catch {
      // With no storage, only a gift that comes while the page is open is news.
    }
    giftsKnown = gifts;
    return Number(known ?? gifts);
  }

  function passGift() {
    const gift = document.getElementById("gift");
    if (!gift) return;
    if (giftsKnownBefore(gift.dataset) < Number(gift.dataset.gifts)) {
      clearTimeout(giftTimer);
      giftTimer = setTimeout(() => {
        giftTimer = null;
        passGift();
      }, GIFT_SHOWN_FOR);
    }
    gift.hidden = giftTimer === null;
  }

  document.addEventListener("room:updated", () => {
    hand = document.querySelector("[data-hand]");
    const isNew = hand && draft?.id !== hand.id;
    if (isNew) draft = load();
    draw();
    // On a short phone, giving up the masthead is enough to show the whole turn.
    if (isNew && !scrollY) document.getElementById("confirm").scrollIntoView({ block: "nearest" });
    passGift();
  });
})();
