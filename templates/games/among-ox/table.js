// Building a placement. The draft lives in this tab until it is confirmed, so it outlasts frames and reloads.
(() => {
  let hand = null;
  // What any placement would score: see engines/among_ox/forecast.py.
  let forecast = null;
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

  const lazes = (card) => draft.laze === String(card);
  const letterOf = (card) => (lazes(card) ? "L" : faces()[card][0]);
  const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));
  const shownAs = (points) => (points === null ? "fails" : signed(points));

  // Where `cards` would land, which tasks that would complete, and each card's points if its task ended there: null if
  // the task would fail. The server has the last word.
  function foresee(cards, where) {
    const tasksLeft = Number(hand.dataset.tasksLeft);
    const tasks = [...document.querySelectorAll(".territory")].map(({ dataset }, number) => ({
      number,
      size: Number(dataset.difficulty),
      filled: Number(dataset.filled),
      table: forecast.points[number],
      cards: [],
    }));
    const [points, done, full] = [new Map(), [], []];
    let successes = 0;

    function value(task) {
      const sorted = task.cards.toSorted((one, other) => letterOf(one).localeCompare(letterOf(other), "en"));
      const row = task.table[sorted.map(letterOf).join("")];
      const empty = tasks.filter(({ filled }) => !filled).length;
      const alone = { G: forecast.gatekeep[empty], I: forecast.invest[successes] };
      sorted.forEach((card, place) => {
        points.set(card, row && (alone[letterOf(card)] ?? row[place]));
      });
      return Boolean(row);
    }

    function complete(task) {
      if (done.length === tasksLeft) return;
      if (value(task)) successes += 1;
      done.push(task.number);
      tasks[task.number] = { ...task, filled: 0, table: forecast.points.at(-1), cards: [] };
    }

    for (const card of cards) {
      const task = tasks[where[card]];
      points.set(card, 0);
      task.cards.push(card);
      if (++task.filled !== task.size) continue;
      if (hand.dataset.completion === "each-token") complete(task);
      else full.push(task);
    }
    full.forEach(complete);
    const ends = done.length === tasksLeft;
    if (!ends) tasks.forEach(value);
    return { points, done, ends };
  }

  // The draft's order, were `card` put down now. One that is only moved keeps its place.
  const orderWith = (card) => (draft.where[card] === null ? [...placed(), card] : placed());

  function ghost(card, startsNextTask) {
    const face = lazes(card) ? draft.disguise : faces()[card];
    const token = document.createElement("span");
    token.className = `token ghost seat-${hand.dataset.seat}`;
    token.classList.toggle("laze", lazes(card));
    token.classList.toggle("next", startsNextTask);
    token.ariaHidden = true;
    token.append(hand.querySelector("[data-pick] svg").cloneNode(true));
    token.querySelector("use").setAttribute("href", `${hand.dataset.art}#${face}`);
    token.appendChild(document.createElement("b")).textContent = startsNextTask ? "next" : hand.dataset.initials;
    token.appendChild(document.createElement("small")).textContent = face[0] + face.slice(1).toLowerCase();
    return token;
  }

  function clearMap() {
    for (const token of document.querySelectorAll(".ghost")) token.remove();
    for (const slot of document.querySelectorAll(".slots > i[hidden]")) slot.hidden = false;
    for (const land of document.querySelectorAll(".completes")) land.classList.remove("completes");
    for (const button of document.querySelectorAll("[data-offer]")) delete button.dataset.offer;
  }

  function drawMap({ done }) {
    for (const number of done) territory(number).classList.add("completes");
    for (const card of placed()) {
      const slots = territory(draft.where[card]).querySelector(".slots");
      const slot = slots.querySelector("i:not([hidden])");
      slots.insertBefore(ghost(card, !slot && hand.dataset.completion === "each-token"), slot);
      if (slot) slot.hidden = true;
    }
    const card = draft.picked;
    document.querySelectorAll("[data-drop]").forEach((button, number) => {
      button.ariaLabel = `Place in ${nameOf(number)}`;
      if (card === null) return;
      const points = foresee(orderWith(card), draft.where.with(card, number)).points.get(card);
      button.dataset.offer = shownAs(points);
      button.ariaLabel += points === null ? ": the task would fail" : `: worth ${points} now`;
    });
  }

  function drawCards({ points }) {
    const focused = document.activeElement;
    const list = hand.querySelector(".cards");
    draft.order.forEach((card, place) => {
      const item = list.querySelector(`[data-card="${card}"]`);
      const number = draft.where[card];
      if (list.children[place] !== item) list.insertBefore(item, list.children[place]);
      item.classList.toggle("lazing", lazes(card));
      item.querySelector("use").setAttribute("href", `${hand.dataset.art}#${lazes(card) ? "LAZE" : faces()[card]}`);
      item.querySelector("span").textContent = lazes(card) ? "LAZE" : faces()[card];
      item.querySelector("[data-pick]").ariaPressed = card === draft.picked;
      item.querySelector("[data-points]").textContent = number === null ? "" : shownAs(points.get(card));
      item.querySelector("small").textContent = number === null ? "not placed" : nameOf(number);
      item.querySelector("[data-place-earlier]").hidden = number === null || place === 0;
      item.querySelector("[data-take-back]").hidden = number === null;
    });
    if (list.contains(focused)) (focused.hidden ? focused.parentElement.firstElementChild : focused).focus();
    const explained = draft.picked !== null && lazes(draft.picked) ? "laze" : String(draft.picked);
    for (const line of hand.querySelectorAll("[data-worth]")) line.hidden = line.dataset.worth !== explained;
    document.querySelector("[data-laze]").value = draft.laze;
    Object.assign(document.querySelector("[data-disguise]"), { value: draft.disguise, hidden: !draft.laze });
  }

  function summary({ points, done, ends }) {
    const left = waiting().length;
    const completes = `Completes ${done.map(nameOf).join(" and ")}${ends ? ", and ends the match" : ""}.`;
    if (left) return `${done.length ? completes : ""} ${left} to place.`.trim();
    const total = [...points.values()].reduce((sum, each) => sum + (each ?? 0), 0);
    const worth = `Worth ${signed(total)} as things stand, if nobody else lazed.`;
    return `${done.length ? completes : "Completes no task yet."} ${worth}`;
  }

  function draw() {
    clearMap();
    if (!hand) return;
    const foreseen = foresee(placed(), draft.where);
    drawMap(foreseen);
    drawCards(foreseen);
    const [shown, preview] = [hand.querySelector("[data-preview]"), summary(foreseen)];
    if (shown.textContent !== preview) shown.textContent = preview;

    const tokens = placed().map((card) => ({
      token: faces()[card],
      territory: draft.where[card],
      disguise: lazes(card) ? draft.disguise : undefined,
    }));
    const confirm = document.getElementById("confirm");
    confirm.ariaDisabled = waiting().length > 0;
    const move = { do: "move", turn: Number(hand.dataset.turn), action: { type: "place", tokens } };
    confirm.setAttribute("hx-vals", JSON.stringify(move));
    save();
  }

  function drop(number) {
    const card = draft.picked;
    if (card === null) return ringside.tell("Every token is placed. Tap one in your hand to move it, or confirm.");
    draft.order = [...orderWith(card), ...waiting().filter((other) => other !== card)];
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
    else if ("placeEarlier" in dataset) {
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
    if (!event.target.matches("[data-laze], [data-disguise]")) return;
    if ("laze" in event.target.dataset) {
      draft.laze = event.target.value;
      if (draft.laze) draft.disguise = faces()[draft.laze];
    } else draft.disguise = event.target.value;
    draw();
  });

  document.addEventListener("room:updated", () => {
    hand = document.querySelector("[data-hand]");
    if (hand && draft?.id !== hand.id) [draft, forecast] = [load(), JSON.parse(hand.dataset.forecast)];
    draw();
  });
})();

// Tapping a station's slots. A token is explained in the sheet that it opens, and an empty slot is the station itself.
(() => {
  let tapped = null;

  // Pictures and rules are copied from the legend, which keeps them out of every frame.
  function explain() {
    for (const added of document.querySelectorAll(".held :is(svg, small)")) added.remove();
    const station = document.getElementById(tapped?.station);
    station?.querySelectorAll(".held li").forEach((row, place) => {
      const entry = document.getElementById(`worth-${row.dataset.kind}`);
      row.prepend(entry.querySelector("svg").cloneNode(true));
      row.ariaCurrent = place === tapped.place ? "true" : null;
      if (tapped.place >= 0 && place !== tapped.place) return;
      const rule = document.createElement("small");
      rule.textContent = ` ${entry.querySelector("dd").textContent}`;
      row.querySelector("p").append(rule);
    });
  }

  document.addEventListener("click", ({ target }) => {
    const station = target.closest(".territory");
    if (!station || target.closest(".sheet")) return;
    const token = target.closest(".token > button");
    tapped = { station: station.id, place: [...station.querySelectorAll(".token > button")].indexOf(token) };
    explain();
    if (token) {
      requestAnimationFrame(() => station.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }));
    } else if (target.closest(".slots")) {
      station.querySelector(document.querySelector("[data-hand]") ? ".drop" : ".visit").click();
    }
  });
  document.addEventListener("room:updated", explain);
})();

// A task that completes is shown over the map for a while, and again on request.
(() => {
  const SHOWN_FOR = 7000;
  const spotlight = () => document.getElementById("spotlight");
  let seen = null;
  let showing = false;
  let hadHand = false;
  let timer;

  function show(wanted, milliseconds) {
    const again = document.getElementById("see-again");
    if (!wanted && spotlight()?.contains(document.activeElement)) again?.focus();
    showing = wanted;
    spotlight()?.classList.toggle("showing", wanted);
    again?.setAttribute("aria-expanded", wanted);
    clearTimeout(timer);
    if (milliseconds) timer = setTimeout(show, milliseconds, false);
  }

  document.addEventListener("room:updated", () => {
    const latest = Number(document.querySelector("[data-latest]")?.dataset.latest ?? 0);
    const hasHand = Boolean(document.querySelector("[data-hand]"));
    if (latest > (seen ?? latest)) show(true, SHOWN_FOR);
    // Someone who has just drawn needs the map.
    else if (hasHand && !hadHand) show(false);
    // A frame may have redrawn it.
    else spotlight()?.classList.toggle("showing", showing);
    [seen, hadHand] = [latest, hasHand];
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#see-again")) show(!showing);
    else if (target.closest("#spotlight, [data-drop]")) show(false);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
})();

// A gift is news for a while. It stays listed under the player's secrets.
(() => {
  const GIFT_SHOWN_FOR = 20000;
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
      if (!document.getElementById("board").offsetParent)
        ringside.peek?.(gift.textContent, "board", GIFT_SHOWN_FOR / 2);
      clearTimeout(giftTimer);
      giftTimer = setTimeout(() => {
        giftTimer = null;
        passGift();
      }, GIFT_SHOWN_FOR);
    }
    gift.hidden = giftTimer === null;
  }

  document.addEventListener("room:updated", passGift);
})();

// Opens the sheets in a browser that has no popovers.
(() => {
  if (CSS.supports("selector(:popover-open)")) return;
  let open = null;

  function show() {
    if (!document.getElementById(open)) open = null;
    for (const sheet of document.querySelectorAll(".sheet")) sheet.classList.toggle("open", sheet.id === open);
  }

  document.addEventListener("click", ({ target }) => {
    const id = target.closest("[popovertarget]")?.getAttribute("popovertarget");
    if (id) open = id === open ? null : id;
    else if (target.isConnected && !target.closest(".sheet")) open = null;
    show();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    open = null;
    show();
  });
  document.addEventListener("room:updated", show);
})();
