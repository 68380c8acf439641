// Lets the companion be reloaded with no network. The page fills the cache; this only falls back on it.
const PATIENCE_MS = 4000;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET") return;
  event.respondWith(
    (async () => {
      // A new game's address has its id, so the last game's page is never taken for it.
      const kept = await caches.match(event.request, { ignoreVary: true });
      const fresh = fetch(event.request);
      if (!kept) return fresh;
      const usable = fresh.then((response) => (response.status >= 500 ? kept : response));
      const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
      return Promise.race([usable.catch(() => kept), late]);
    })(),
  );
});
