const VERSION = "6db89f185aad";
const FILES = [
  "/",
  "/assets/AiPanel-D0ZU9ujA.js",
  "/assets/AiPanel-DSLS4MPP.css",
  "/assets/CardScreen-CVV9u0Y9.js",
  "/assets/ChatReminder-F_xRfOLE.js",
  "/assets/Confirm-Bggo2xdZ.js",
  "/assets/DateField-VGw49cMq.js",
  "/assets/DiscardSheet-B0sshTHR.js",
  "/assets/Drawer-C7zoQhip.js",
  "/assets/Drawer-DhIoS5eD.css",
  "/assets/EraseMessages-Di16d1K3.js",
  "/assets/FirstModel-Bm2oZeqW.js",
  "/assets/LoreScreen-C0H3tCI8.js",
  "/assets/MemoryApp-DbMLbPiJ.js",
  "/assets/MemoryApp-IB6FnTcf.css",
  "/assets/MessageSheets-DTzXTdOU.js",
  "/assets/ModelChooser-BJb0stqX.css",
  "/assets/ModelChooser-DWf8UB-u.js",
  "/assets/NoCompanion-ChO_8UtC.js",
  "/assets/NotesApp-CPPQKSiE.css",
  "/assets/NotesApp-D0zqsq5C.js",
  "/assets/PageWords-DN4ZNM1J.js",
  "/assets/Preview-BnEi0XQ4.css",
  "/assets/Preview-Dyhcjkvv.js",
  "/assets/ReflectionSwitch-CcjpZvM3.js",
  "/assets/ReminderSheet-FWMgdK0j.js",
  "/assets/ReminderSheet-IsfyFbEM.css",
  "/assets/RemindersScreen-Cs7MmsI4.js",
  "/assets/SearchBox-B3Urngar.js",
  "/assets/SearchBox-Dxn4m9CH.css",
  "/assets/SearchScreen-CIrMODjv.css",
  "/assets/SearchScreen-Ctm-MvTP.js",
  "/assets/SettingsApp-BQ-DwF7B.css",
  "/assets/SettingsApp-C7OW8wuW.js",
  "/assets/Setup-YtuOVTL-.js",
  "/assets/SharedPage-C5EmX2bL.css",
  "/assets/SharedPage-VFLobo7c.js",
  "/assets/Switch-2456kW_d.js",
  "/assets/Switch-BU7KdCAY.css",
  "/assets/Tick-BXuBEx2a.js",
  "/assets/Viewer-BFvyZvvQ.css",
  "/assets/Viewer-Q3dh2FG5.js",
  "/assets/actions-CrSFSO7E.js",
  "/assets/actions-iMsc41Vh.css",
  "/assets/blobs-BVUCCv4g.js",
  "/assets/calendar-range-DGJbRxyX.js",
  "/assets/cards-CFx774bU.css",
  "/assets/character-B5KrsLqq.js",
  "/assets/character-DNHUTg60.css",
  "/assets/check-XJKdDthf.js",
  "/assets/checkIns-gSanKfzJ.js",
  "/assets/desk-C3mOivEF.js",
  "/assets/dist-BpmBvR9O.js",
  "/assets/early-77b86f174103.js",
  "/assets/hills-Bqo6ZGej.svg",
  "/assets/icon-VCv3NsvZ.svg",
  "/assets/index-BroQpwu9.js",
  "/assets/index-Dzh3za3X.css",
  "/assets/list-DjhnwPdg.js",
  "/assets/markdown-CShcZCML.js",
  "/assets/markdown-DDkqUFrl.css",
  "/assets/messages-square-B3qHsyl1.js",
  "/assets/moon-j6z3lIi5.svg",
  "/assets/notes-DHVh3SPx.js",
  "/assets/osmanthus-DA-n8xiG.svg",
  "/assets/pencil-BYkA3jsN.js",
  "/assets/petals-6O7j34sy.svg",
  "/assets/plus-DwOPeyrP.js",
  "/assets/rolldown-runtime-P3Pd_6ND.js",
  "/assets/rotate-ccw-clock-B6gTUWIC.js",
  "/assets/search-x-DiXVQDOo.js",
  "/assets/sliders-horizontal-DHXZUCDO.js",
  "/assets/stars-Bm-r4vcA.svg",
  "/assets/subscription-Dtbjy7Tn.js",
  "/assets/tick-BRIEVGrC.svg",
  "/assets/tick-CtTsAXA-.css",
  "/assets/undo-2-CwcLd-Mt.js",
  "/assets/useStickerUploads-DLjJS3PX.js",
  "/assets/waves-DDHwKJ9L.svg",
  "/assets/zoom-out-B9b-zuoa.js"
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
