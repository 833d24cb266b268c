const VERSION = "8301491134b0";
const FILES = [
  "/",
  "/assets/AiPanel-BJSd6uIU.js",
  "/assets/AiPanel-DSLS4MPP.css",
  "/assets/CardScreen-BiIbUicq.js",
  "/assets/ChatReminder-DEmIgoHh.js",
  "/assets/Confirm-CCtD6_hP.js",
  "/assets/DateField-BATDZ4ns.js",
  "/assets/DiscardSheet-BDb9VajM.js",
  "/assets/Drawer-DhIoS5eD.css",
  "/assets/Drawer-Dvwg6pDb.js",
  "/assets/EraseMessages-BhvKSV_B.js",
  "/assets/FirstModel-Dy9fgDnT.js",
  "/assets/LoreScreen-DlpNrAH6.js",
  "/assets/MemoryApp-CeANZSo0.js",
  "/assets/MemoryApp-IB6FnTcf.css",
  "/assets/MessageSheets-QNHymK2F.js",
  "/assets/ModelChooser-BJb0stqX.css",
  "/assets/ModelChooser-CgzAjnnN.js",
  "/assets/NoCompanion-CSWvfdy4.js",
  "/assets/NotesApp-CPPQKSiE.css",
  "/assets/NotesApp-DaNzxRJq.js",
  "/assets/PageWords-CN6KTOdm.js",
  "/assets/Preview-B9HFUJE6.js",
  "/assets/Preview-BnEi0XQ4.css",
  "/assets/ReflectionSwitch-DLrqEJzJ.js",
  "/assets/ReminderSheet-B6Gtispa.js",
  "/assets/ReminderSheet-IsfyFbEM.css",
  "/assets/RemindersScreen-BOdcGRkK.js",
  "/assets/SearchBox-D5PiyMwG.js",
  "/assets/SearchBox-Dxn4m9CH.css",
  "/assets/SearchScreen-CIrMODjv.css",
  "/assets/SearchScreen-DdZdMPmL.js",
  "/assets/SettingsApp-BQ-DwF7B.css",
  "/assets/SettingsApp-DN45wlp3.js",
  "/assets/Setup-Dgl6Y1Vj.js",
  "/assets/SharedPage-BFc_nM10.js",
  "/assets/SharedPage-C5EmX2bL.css",
  "/assets/Switch-BHPUdXA8.js",
  "/assets/Switch-BU7KdCAY.css",
  "/assets/Tick-DbzoApXY.js",
  "/assets/Viewer-BFvyZvvQ.css",
  "/assets/Viewer-BNHEgKx1.js",
  "/assets/actions-CbwTyf1y.js",
  "/assets/actions-iMsc41Vh.css",
  "/assets/blobs-BGlUCN9B.js",
  "/assets/calendar-range-CVGsXKZW.js",
  "/assets/cards-CFx774bU.css",
  "/assets/character-D2ahVvyV.js",
  "/assets/character-DNHUTg60.css",
  "/assets/check-ug8EhKPq.js",
  "/assets/checkIns-DlehN9YF.js",
  "/assets/desk-Co2kr22Z.js",
  "/assets/dist-BpmBvR9O.js",
  "/assets/early-77b86f174103.js",
  "/assets/hills-Bqo6ZGej.svg",
  "/assets/icon-VCv3NsvZ.svg",
  "/assets/index-BcPbCGib.js",
  "/assets/index-Dzh3za3X.css",
  "/assets/list-C4oI76FC.js",
  "/assets/markdown-DAdZXIoQ.js",
  "/assets/markdown-DDkqUFrl.css",
  "/assets/messages-square-qXSHGLNp.js",
  "/assets/moon-j6z3lIi5.svg",
  "/assets/notes-DitMEuRr.js",
  "/assets/osmanthus-DA-n8xiG.svg",
  "/assets/pencil-Bzp3GScl.js",
  "/assets/petals-6O7j34sy.svg",
  "/assets/plus-Dye3MYIr.js",
  "/assets/rolldown-runtime-P3Pd_6ND.js",
  "/assets/rotate-ccw-clock-BJ2u8r5p.js",
  "/assets/search-x-BvMm4RIE.js",
  "/assets/sliders-horizontal-CP5LwrS6.js",
  "/assets/stars-Bm-r4vcA.svg",
  "/assets/subscription-B1FHCYkZ.js",
  "/assets/tick-BRIEVGrC.svg",
  "/assets/tick-CtTsAXA-.css",
  "/assets/undo-2-C3VtYv9O.js",
  "/assets/useStickerUploads-DGoYRe3k.js",
  "/assets/waves-DDHwKJ9L.svg",
  "/assets/zoom-out-D4B4DKID.js"
];

// The service worker. It keeps the app's own files, never an answer of the API, and shows pushes.
// The build puts VERSION and FILES in front of this.

const CACHE = `dianji-${VERSION}`;
const PATIENCE_MS = 3000;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await self.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith("dianji-") && name !== CACHE,
  );
  // The last one stays, for a tab that still runs that version and has yet to load a part of it.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The server's page if it answers in time, so that an upgrade shows at once. */
async function page(request) {
  const fresh = fetch(request);
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => {}), patience]);
  // A reverse proxy answers 502 for a server that is down.
  if (answer && answer.status < 500) return answer;
  return (await caches.match("/", { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}

async function asset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname === "/" && request.mode === "navigate") event.respondWith(page(request));
  else if (pathname.startsWith("/assets/")) event.respondWith(asset(request));
});

/** Safari takes the permission away after pushes that show nothing, so every one shows something. */
function show(data) {
  let note = {};
  try {
    note = data.json() ?? {};
  } catch {
    // It is shown under the app's name alone.
  }
  const { title = "Dianji 惦记", body, path = "/", tag } = note;
  return self.registration.showNotification(title, {
    body,
    tag,
    icon: "/icons/192.png",
    data: { path },
  });
}

async function openApp(path) {
  // The one that was last in front comes first.
  const [tab] = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (!tab) return self.clients.openWindow(`/#${path}`);
  tab.postMessage({ open: path });
  return tab.focus();
}

async function subscribeAgain({ oldSubscription, newSubscription }) {
  const subscription =
    newSubscription ??
    (oldSubscription && (await self.registration.pushManager.subscribe(oldSubscription.options)));
  if (!subscription) return;
  const { endpoint, keys } = subscription.toJSON();
  await fetch("/api/push/subscription", {
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ endpoint, keys }),
  });
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data)));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain(event)));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openApp(event.notification.data.path));
});
