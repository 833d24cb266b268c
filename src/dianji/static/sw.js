const VERSION = "5152f98b60eb";
const FILES = [
  "/",
  "/assets/DateField-AKUVjn0U.js",
  "/assets/Drawer-D2tsjGPW.js",
  "/assets/Drawer-DhIoS5eD.css",
  "/assets/EraseMessages-BCr6khUt.js",
  "/assets/FirstModel-BUXXHtvR.js",
  "/assets/MemoryApp-BmivMhkB.css",
  "/assets/MemoryApp-plYLbeaP.js",
  "/assets/MessageSheets-9lSZmrez.js",
  "/assets/MessageSheets-iMsc41Vh.css",
  "/assets/ModelChooser-BJb0stqX.css",
  "/assets/ModelChooser-IWu_P22c.js",
  "/assets/NoCompanion-CycxbeLf.js",
  "/assets/ReflectionSwitch-BU7KdCAY.css",
  "/assets/ReflectionSwitch-BuOjb4Ae.js",
  "/assets/Row-M2hCe_-y.js",
  "/assets/SearchScreen-CIrMODjv.css",
  "/assets/SearchScreen-CUKUHCrS.js",
  "/assets/SettingsApp-aLxRToet.css",
  "/assets/SettingsApp-eThvLDKD.js",
  "/assets/Setup-DFXisSkD.js",
  "/assets/ThingLine-Dkov29_J.js",
  "/assets/Viewer-BFvyZvvQ.css",
  "/assets/Viewer-DEN4emz1.js",
  "/assets/blobs-CmMxzQnt.js",
  "/assets/cards-CFx774bU.css",
  "/assets/early-77b86f174103.js",
  "/assets/hills-Bqo6ZGej.svg",
  "/assets/icon-VCv3NsvZ.svg",
  "/assets/index-DIVehJJ5.js",
  "/assets/index-DQiKMHsb.css",
  "/assets/markdown-Cb2gB4ZF.css",
  "/assets/markdown-D8oPWBOE.js",
  "/assets/moon-j6z3lIi5.svg",
  "/assets/osmanthus-DA-n8xiG.svg",
  "/assets/pencil-DXi8H6FF.js",
  "/assets/petals-6O7j34sy.svg",
  "/assets/plus-B0dw36XZ.js",
  "/assets/stars-Bm-r4vcA.svg",
  "/assets/tick-BRIEVGrC.svg",
  "/assets/useStickerUploads-C6VRnmxW.js",
  "/assets/waves-DDHwKJ9L.svg",
  "/assets/zoom-out-CmcYPdF3.js"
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
