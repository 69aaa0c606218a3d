// Shows a trial's table in a frame. Each viewer gets a new one, so nothing of one seat's is left on another's page.
const SETTLES_IN = 500;
const LOADS_WITHIN = 20000;
const holder = document.getElementById("try-table");

let frame = null;

// Brings the table up to date as a reconnection would, which keeps its open tab and what has been typed.
function update(page) {
  const room = new DOMParser().parseFromString(page, "text/html").getElementById("room");
  frame.contentWindow.trialSocket.receive(`<template id="room" hx-swap-oob="innerMorph">${room.innerHTML}</template>`);
}

// The old table stays in view until the new one is ready.
async function load({ path, page, viewer }, title, onCommand) {
  const next = Object.assign(document.createElement("iframe"), { title, className: "loading" });
  next.dataset.path = path;
  const reply = (answer) => next.contentWindow?.trialSocket.receive(JSON.stringify(answer));
  next.addEventListener("trial:command", ({ detail }) => onCommand(detail, viewer, reply));
  holder.append(next);
  // Unlike `srcdoc`, this lets the page take an address, under which its scripts keep what each viewer has typed.
  next.contentDocument.open();
  next.contentDocument.write(page);
  next.contentDocument.close();
  await new Promise((resolve) => {
    next.addEventListener("trial:ready", resolve);
    setTimeout(resolve, LOADS_WITHIN);
  });
  return next;
}

export const frames = {
  // With `isOnward`, the scene follows from the last one by new moves. With `mayBeTapped`, a finger is on the table.
  async show(scene, { title, isOnward, mayBeTapped, onCommand }) {
    const isSameViewer = frame?.dataset.path === scene.path && !frame.inert;
    if (isSameViewer && isOnward && frame.contentWindow.trialSocket) return update(scene.page);
    const next = await load(scene, title, onCommand);
    const tab = frame?.contentDocument.documentElement.dataset.tab;
    if (tab && !mayBeTapped) next.contentDocument.getElementById(`tab-${tab}`)?.click();
    const hadFocus = document.activeElement === frame;
    frame?.remove();
    frame = next;
    next.className = mayBeTapped ? "settling" : "";
    // The second half of a double tap would be the next seat's answer.
    setTimeout(() => next.removeAttribute("class"), SETTLES_IN);
    if (hadFocus) next.contentDocument.getElementById("stage")?.focus({ preventScroll: true });
  },

  // A game cannot start while its author is half-way through a line, and the table should not flash for that.
  dim() {
    if (frame) frame.inert = true;
  },
};
