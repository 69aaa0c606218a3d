// Says that it is your turn: in the tab's title, and if asked to, with a sound and a notification.
(() => {
  const title = document.title;
  const wanted = {};
  let wasMyTurn = false;
  let shownBefore = false;
  let audio = null;
  let notification = null;

  function want(kind, on) {
    wanted[kind] = on;
    document.querySelector(`[data-alert="${kind}"]`)?.setAttribute("aria-checked", on);
    try {
      localStorage[`alert ${kind}`] = on;
    } catch {
      // The choice then lasts for this page alone.
    }
  }

  function chime() {
    audio ??= new AudioContext();
    audio.resume();
    [660, 880].forEach((pitch, place) => {
      const start = audio.currentTime + place * 0.14;
      const tone = new OscillatorNode(audio, { frequency: pitch });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.15, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.4);
    });
  }

  function notify(text) {
    try {
      notification = new Notification(`Your turn · ${title}`, { body: text, tag: location.pathname });
      notification.onclick = () => focus();
    } catch {
      // Phone browsers allow notifications only to installed apps.
    }
  }

  document.addEventListener("click", async (event) => {
    const kind = event.target.closest("[data-alert]")?.dataset.alert;
    if (!kind) return;
    if (wanted[kind]) return want(kind, false);
    if (kind === "sound") chime();
    else if ((await window.Notification?.requestPermission()) !== "granted") {
      return ringside.tell("This browser does not allow notifications here. They need HTTPS, and your permission.");
    }
    want(kind, true);
  });

  document.addEventListener("room:updated", () => {
    const prompt = document.querySelector("[data-my-turn]");
    // In a duel both may move again at once, so a new turn counts even if the last one was yours too.
    const turn = prompt ? prompt.dataset.myTurn || document.querySelector("[data-last-turn]")?.id || true : false;
    document.title = prompt ? `Your turn · ${title}` : title;
    if (!prompt) notification?.close();
    else if (turn !== wasMyTurn && shownBefore) {
      if (wanted.sound) chime();
      if (wanted.notification && !document.hasFocus()) notify(prompt.textContent);
    }
    wasMyTurn = turn;
    shownBefore = true;
  });

  for (const kind of ["sound", "notification"]) {
    try {
      want(kind, localStorage[`alert ${kind}`] === "true");
    } catch {
      // As in `want`.
    }
  }
})();
