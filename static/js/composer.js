// The box that a message is written in. It always says who will read it, and never changes that under typed words.
// The server lists where one can write, as elements with `data-to`. It fires "talk:chosen" when that choice changes.
(() => {
  const KEY = `message ${location.pathname}`;
  const PRIVATE = /^(whisper|side-room|private|group|confessional)/;
  const byId = (id) => document.getElementById(id);
  const isSeparate = byId("chat-panel").hasAttribute("data-separate");
  const destinations = () => [...document.querySelectorAll("[data-to]")].map(({ dataset }) => ({ ...dataset }));
  // `readers` is what the box said when the typing began.
  let chosen = null;
  // In a season, each conversation keeps its own.
  let drafts = {};

  function draw() {
    const [form, select, box] = ["composer", "channel", "message"].map(byId);
    const all = destinations();
    const now = all.find(({ to }) => to === chosen?.to);
    // A private choice that has gone is shown as closed, or the next words would reach everyone unnoticed.
    const isPrivate = PRIVATE.test(chosen?.to);
    if (!box.value && !now && all.length && !isPrivate) return choose(all.find(({ to }) => to === "cast") ?? all[0]);
    form.hidden = !all.length && !box.value;
    if (form.hidden) return;
    if (!box.value) chosen = now ?? chosen;
    const options = now ? all.map((each) => (each === now ? chosen : each)) : [...all, chosen];
    const listed = JSON.stringify(options.map(({ to, title }) => [to, title]));
    if (select.dataset.listed !== listed)
      select.replaceChildren(...options.map(({ to, title }) => new Option(title, to)));
    Object.assign(select, { value: chosen.to, hidden: options.length < 2 }).dataset.listed = listed;

    const closed = now ? now.closed : "You can no longer write there.";
    const changed = !closed && now.readers !== chosen.readers;
    const words = changed
      ? `This has changed since you began: ${now.readers}`
      : [now?.readers, closed].join(" ").trim();
    if (byId("readers").textContent !== words) byId("readers").textContent = words;
    byId("readers").classList.toggle("changed", Boolean(box.value && (changed || closed)));
    byId("new-readers").hidden = !changed;
    byId("say").disabled = Boolean(changed || closed);
    box.parentElement.hidden = Boolean(closed) && !box.value;
    form.elements.readers.value = chosen.readers;
    form.classList.toggle("private", isPrivate);
  }

  function choose(destination) {
    const box = byId("message");
    if (isSeparate && chosen?.to !== destination.to) {
      if (chosen) drafts[chosen.to] = { chosen, text: box.value };
      box.value = drafts[destination.to]?.text ?? "";
      chosen = box.value ? drafts[destination.to].chosen : destination;
    } else chosen = destination;
    draw();
    document.dispatchEvent(new CustomEvent("talk:chosen"));
  }

  // For a tap on something else that has a destination: a whisper, a side room or a conversation.
  ringside.writeTo = (to, { focus = false } = {}) => {
    const destination = destinations().find((each) => each.to === to);
    if (!destination) return false;
    if (chosen?.to !== to) {
      if (isSeparate || !byId("message").value) choose(destination);
      else if (focus) ringside.tell("Send or clear what you have typed first. It is for someone else.");
    }
    if (focus) byId("message").focus();
    return true;
  };

  // A half-typed message outlasts a reload, but only together with whom it was for.
  function save() {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ chosen, text: byId("message").value, drafts }));
    } catch {
      // With no storage, a reload empties the box.
    }
  }

  function restore() {
    try {
      const saved = JSON.parse(sessionStorage.getItem(KEY));
      ({ chosen, drafts } = saved);
      byId("message").value = saved.text;
    } catch {
      // Nothing was saved.
    }
  }

  document.addEventListener("room:updated", ({ detail }) => {
    if (!detail.frame) restore();
    draw();
    if (detail.frame) return;
    if (document.querySelector('[data-side-room][aria-pressed="true"]') && !byId("message").value) {
      ringside.writeTo("side-room");
    }
    document.dispatchEvent(new CustomEvent("talk:chosen"));
  });

  document.addEventListener("room:refused", ({ detail: command }) => {
    if (command.do !== "say") return;
    const box = byId("message");
    if (!box.value) ringside.writeTo(command.channel);
    // Whatever has been typed since stays, with its readers, so the refused words go beside the refusal.
    if (box.value || chosen.to !== command.channel) {
      return ringside.tell(`${byId("toast").textContent} You wrote: ${command.text}`);
    }
    box.value = command.text;
    chosen = { ...chosen, readers: command.readers };
    draw();
  });

  document.addEventListener("change", ({ target }) => {
    if (target.id === "channel") choose(destinations().find(({ to }) => to === target.value) ?? chosen);
  });
  document.addEventListener("input", ({ target }) => target.id === "message" && draw());
  document.addEventListener("click", ({ target }) => {
    if (target.id === "new-readers") choose(destinations().find(({ to }) => to === chosen.to));
    // Stepping out leaves the choice as it is, so that words meant for the room cannot reach the whole table.
    if (target.closest('[data-side-room][aria-pressed="false"]')) ringside.writeTo("side-room");
    // The keyboard stays up for the next message.
    if (target.closest("#say")) byId("message").focus();
  });
  // A second tap on Send is ignored, and must not take the keyboard away either.
  document.addEventListener("mousedown", (event) => event.target.closest("#say") && event.preventDefault());
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
})();
