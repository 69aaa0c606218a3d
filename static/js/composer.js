// The box that a message is written in. It always says who will read it, and never changes a choice by itself.
// The server lists where one can write, as elements with `data-to`. It fires "talk:chosen" when that choice changes.
(() => {
  const KEY = `message ${location.pathname}`;
  const PRIVATE = /^(whisper|side-room|private|group|confessional)/;
  const ONE_PERSON = /^(whisper|private)/;
  const MAY_BE_MARKUP = /[*`[|#]/;
  const UNLISTED = "Someone no longer listed";
  const byId = (id) => document.getElementById(id);
  const isSeparate = byId("chat-panel").hasAttribute("data-separate");
  const joined = (...texts) => texts.filter(Boolean).join("\n");
  const destinations = () => [...document.querySelectorAll("[data-to]")].map(({ dataset }) => ({ ...dataset }));
  // Its `readersId` stands for those who would have read it when the typing began.
  let chosen = null;
  // False while the box shows only where the page starts.
  let isPicked = false;
  let isRestored = false;
  // What is kept for other readers: in a season each conversation's own text, and anywhere a refused message.
  let drafts = {};
  // The id of the message that is being answered.
  let replyTo = null;

  // The words come from the page each time, so that they go when their message does.
  function drawReply() {
    const line = byId(`m${replyTo}`);
    byId("replying").hidden = !replyTo;
    byId("replying").firstElementChild.textContent = `Replying to ${line ? ringside.wordsOf(line) : "a message"}`;
    Object.assign(byId("composer").elements.reply_to, { value: replyTo ?? "", disabled: !replyTo });
  }

  function draw() {
    const [form, select, box] = ["composer", "channel", "message"].map(byId);
    const all = destinations();
    const now = all.find(({ to }) => to === chosen?.to);
    // A choice that has gone is shown as closed, or the next words would reach others unnoticed.
    const isPrivate = PRIVATE.test(chosen?.to);
    if (!box.value && !now && all.length && !isPrivate && !isPicked) {
      return choose(all.find(({ to }) => to === "cast") ?? all[0]);
    }
    form.hidden = !all.length && !box.value;
    if (form.hidden) return;
    // A whisper is to a seat and a private message to a place, which someone else may take over.
    const isSomeoneElse = ONE_PERSON.test(chosen.to) && now?.title !== chosen.title;
    // The choice stays, without the name, which its owner may have had erased.
    if (isSomeoneElse) chosen = { to: chosen.to, title: UNLISTED, readersId: UNLISTED };
    else if (!box.value) chosen = now ?? chosen;
    const options = now ? all.map((each) => (each === now ? chosen : each)) : [...all, chosen];
    const listed = JSON.stringify(options.map(({ to, title }) => [to, title]));
    if (select.dataset.listed !== listed)
      select.replaceChildren(...options.map(({ to, title }) => new Option(title, to)));
    Object.assign(select, { value: chosen.to, hidden: options.length < 2 }).dataset.listed = listed;

    const closed = now ? now.closed : "You can no longer write there.";
    const changed = !closed && now.readersId !== chosen.readersId;
    const words = changed
      ? `This has changed since you began: ${now.readers}`
      : [now?.readers, closed].join(" ").trim();
    if (byId("readers").textContent !== words) byId("readers").textContent = words;
    byId("readers").classList.toggle("changed", Boolean(box.value && (changed || closed)));
    byId("new-readers").hidden = !changed;
    byId("say").disabled = Boolean(changed || closed);
    box.closest(".joined").hidden = Boolean(closed) && !box.value;
    box.parentElement.dataset.text = box.value;
    byId("preview-message").hidden = !MAY_BE_MARKUP.test(box.value);
    form.elements.readers.value = chosen.readersId;
    form.classList.toggle("private", isPrivate);
    drawReply();
  }

  function choose(destination) {
    const box = byId("message");
    if (isSeparate && chosen && chosen.to !== destination.to) {
      drafts[chosen.to] = { chosen, text: box.value, replyTo };
      box.value = "";
    }
    const draft = drafts[destination.to];
    if (chosen?.to !== destination.to) replyTo = draft?.replyTo;
    delete drafts[destination.to];
    chosen = draft?.text ? draft.chosen : destination;
    box.value = joined(draft?.text, box.value);
    draw();
    document.dispatchEvent(new CustomEvent("talk:chosen"));
  }

  // For a tap on something else that has a destination: a whisper, a side room or a conversation.
  ringside.writeTo = (to, { focus = false } = {}) => {
    const destination = destinations().find((each) => each.to === to);
    if (!destination) return false;
    isPicked = true;
    if (chosen?.to !== to) {
      if (isSeparate || !byId("message").value) choose(destination);
      else if (focus) ringside.tell("Send or clear what you have typed first. It is for someone else.");
    }
    if (focus) byId("message").focus();
    return true;
  };

  ringside.replyTo = (to, message) => {
    ringside.writeTo(to, { focus: true });
    if (chosen.to === to) replyTo = message;
    draw();
  };

  ringside.hasDraft = (to) => Boolean(to === chosen?.to ? byId("message").value : drafts[to]?.text);

  // The choice of readers outlasts a reload, and so does a half-typed message.
  function save() {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ chosen, isPicked, text: byId("message").value, drafts, replyTo }));
    } catch {
      // With no storage, a reload empties the box.
    }
  }

  function restore() {
    try {
      const saved = JSON.parse(sessionStorage.getItem(KEY));
      ({ chosen, isPicked, drafts, replyTo } = saved);
      isRestored = Boolean(chosen);
      byId("message").value = saved.text;
    } catch {
      // Nothing was saved.
    }
  }

  document.addEventListener("room:updated", ({ detail }) => {
    if (!detail.frame) restore();
    draw();
    if (detail.frame) return;
    if (document.querySelector('[data-side-room][aria-pressed="true"]') && !isRestored) ringside.writeTo("side-room");
    document.dispatchEvent(new CustomEvent("talk:chosen"));
  });

  // A refused message comes back ahead of whatever has been typed since. If others have been chosen, it waits for its own.
  document.addEventListener("room:refused", ({ detail }) => {
    const { do: verb, channel, readers: readersId, text, reply_to: answered } = detail;
    if (verb !== "say") return;
    const box = byId("message");
    const destination = destinations().find(({ to }) => to === channel);
    if (chosen.to === channel) {
      box.value = joined(text, box.value);
      chosen = { ...chosen, readersId };
      replyTo ??= answered;
      draw();
    } else if (destination) {
      drafts[channel] = {
        chosen: { ...destination, readersId },
        text: joined(drafts[channel]?.text, text),
        replyTo: answered,
      };
      ringside.tell(`${byId("toast").textContent} Choose “${destination.title}” to get your message back.`);
    } else ringside.tell(`${byId("toast").textContent} You wrote: ${text}`);
  });

  // A picture that arrives after other readers have been chosen waits for its own, as a refused message does.
  document.addEventListener("picture:adding", ({ target, detail: adding }) => {
    if (target.id !== "message") return;
    const began = chosen;
    adding.divert = (markup) => {
      if (chosen.to === began.to) return false;
      drafts[began.to] = { ...drafts[began.to], chosen: began, text: joined(drafts[began.to]?.text, markup) };
      ringside.tell(`Your picture is waiting in “${began.title}”.`);
      return true;
    };
  });

  // With a keyboard, Enter sends and Shift+Enter breaks the line. A phone's return key breaks the line.
  document.addEventListener("keydown", (event) => {
    if (event.target.id !== "message" || event.key !== "Enter" || event.shiftKey) return;
    // This Enter picks a word in an input method. Safari has ended the composition by now, and tells only by the code.
    if (event.isComposing || event.keyCode === 229) return;
    if (matchMedia("(pointer: coarse)").matches && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    byId("say").click();
  });

  // Blanks that are not stored or counted could still be too much for the socket, as when a whole sheet is pasted.
  function dropBlanks({ target }) {
    if (target.id !== "composer") return;
    const lines = byId("message").value.split("\n");
    const trimmed = lines.map((line) => line.trimEnd()).join("\n");
    byId("message").value = trimmed.trimEnd().replace(/^\n+/, "");
  }

  document.addEventListener("submit", dropBlanks, true);
  // commands.js has emptied the box.
  document.addEventListener("htmx:ws:before:message:outgoing", ({ target }) => {
    if (target.id === "composer") replyTo = null;
    draw();
  });
  document.addEventListener("change", ({ target }) => {
    if (target.id !== "channel") return;
    isPicked = true;
    choose(destinations().find(({ to }) => to === target.value) ?? chosen);
  });
  document.addEventListener("input", ({ target }) => target.id === "message" && draw());
  document.addEventListener("click", ({ target }) => {
    if (target.id === "new-readers") choose(destinations().find(({ to }) => to === chosen.to));
    if (target.id === "cancel-reply") {
      replyTo = null;
      draw();
    }
    // Stepping out leaves the choice as it is, so that words meant for the room cannot reach the whole table.
    if (target.closest('[data-side-room][aria-pressed="false"]')) ringside.writeTo("side-room");
    const shortcut = target.closest("[data-write-to]");
    if (shortcut) {
      byId("pane-match")?.click();
      ringside.writeTo(shortcut.dataset.writeTo, { focus: true });
    }
    // The keyboard stays up for the next message.
    if (target.closest("#say")) byId("message").focus();
  });
  // A second tap on Send is ignored, and must not take the keyboard away either.
  document.addEventListener("mousedown", (event) => event.target.closest("#say") && event.preventDefault());
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
})();
