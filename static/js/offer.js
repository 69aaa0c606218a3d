// The offer of a way back in. It is made once, so the server is told when it has been in view.
(() => {
  const offer = document.getElementById("way-back");
  let wasSeen = false;

  function look() {
    if (wasSeen) return;
    if (document.querySelector("[data-slow]")) offer.hidden = false;
    if (offer.hidden || document.hidden) return;
    wasSeen = true;
    // If this is lost, the offer is only made again.
    fetch("/me/offered", { method: "POST", keepalive: true }).catch(() => {});
  }

  offer.querySelector("button").addEventListener("click", () => offer.remove());
  document.addEventListener("room:updated", look);
  document.addEventListener("visibilitychange", look);
  look();
})();
