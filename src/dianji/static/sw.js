const VERSION = "23a9275189fc";
const FILES = [
  "/",
  "/assets/DateField-BIa9pxob.js",
  "/assets/Drawer-B-qrakKq.js",
  "/assets/Drawer-DhIoS5eD.css",
  "/assets/EraseMessages-D7K6NRt3.js",
  "/assets/FirstModel-DjZHmDp6.js",
  "/assets/MemoryApp-AHtLgGMh.js",
  "/assets/MemoryApp-BmivMhkB.css",
  "/assets/MessageSheets-KznWULRE.js",
  "/assets/MessageSheets-iMsc41Vh.css",
  "/assets/ModelChooser-BJb0stqX.css",
  "/assets/ModelChooser-pmzY2uNN.js",
  "/assets/NoCompanion-COXE9Ibj.js",
  "/assets/ReflectionSwitch-BU7KdCAY.css",
  "/assets/ReflectionSwitch-DcTEz1Ix.js",
  "/assets/Row-TXN2iGrR.js",
  "/assets/SearchScreen-CIrMODjv.css",
  "/assets/SearchScreen-CKwF14kN.js",
  "/assets/SettingsApp-U0SN84TI.js",
  "/assets/SettingsApp-aLxRToet.css",
  "/assets/Setup-CaSW1TsV.js",
  "/assets/ThingLine-BNCEmzod.js",
  "/assets/Viewer-BFvyZvvQ.css",
  "/assets/Viewer-D1XqwIYE.js",
  "/assets/blobs-fRRpruUs.js",
  "/assets/cards-CFx774bU.css",
  "/assets/early-77b86f174103.js",
  "/assets/hills-Bqo6ZGej.svg",
  "/assets/icon-VCv3NsvZ.svg",
  "/assets/index-BQ-kgt6W.js",
  "/assets/index-DQiKMHsb.css",
  "/assets/markdown-Cb2gB4ZF.css",
  "/assets/markdown-DvcU6eEM.js",
  "/assets/moon-j6z3lIi5.svg",
  "/assets/osmanthus-DA-n8xiG.svg",
  "/assets/pencil-VCmfxEpj.js",
  "/assets/petals-6O7j34sy.svg",
  "/assets/plus-B8qtilTT.js",
  "/assets/stars-Bm-r4vcA.svg",
  "/assets/tick-BRIEVGrC.svg",
  "/assets/useStickerUploads-DKgqUx50.js",
  "/assets/waves-DDHwKJ9L.svg",
  "/assets/zoom-out-Bf1O18qn.js"
];

// The service worker. It keeps the app's own files, and never touches the API.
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
