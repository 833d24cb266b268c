/** Installs the service worker once the page has loaded. Without one, the app needs the server. */
export function registerWorker(): void {
  addEventListener("load", () => {
    // Missing without a secure context, and refused in some private windows.
    navigator.serviceWorker?.register("/sw.js").catch(() => {});
  });
}
