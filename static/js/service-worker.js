// Shows what the server pushes, and opens the page that it is about. It caches nothing: a stale table would mislead.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Browsers end a subscription whose pushes show nothing, so it is the server that leaves out those who are looking.
addEventListener("push", (event) => {
  const { title, text, path, tag, deadline } = event.data.json();
  const when = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
  const body = deadline ? `${text}\nDue ${new Date(deadline * 1000).toLocaleString([], when)}` : text;
  const art = { icon: "/static/art/icon-192.png", badge: "/static/art/badge.png" };
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, data: path, ...art }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function show(path) {
  const tabs = await clients.matchAll({ type: "window" });
  const [page, panel = ""] = path.split("#");
  const tab = tabs.find((each) => each.frameType !== "nested" && new URL(each.url).pathname === page);
  // tabs.js turns to the right panel. Loading the address again would lose what is typed there.
  tab?.postMessage({ panel });
  await (tab ? tab.focus() : clients.openWindow(path));
}

// A push service may move a subscription while no page is open.
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));

async function renew({ newSubscription, oldSubscription }) {
  const subscription = newSubscription ?? (await registration.pushManager.subscribe(oldSubscription.options));
  const { endpoint, keys } = subscription.toJSON();
  await fetch("/me/push", { method: "POST", body: new URLSearchParams({ endpoint, ...keys }) });
}
