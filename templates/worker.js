// Answers with what the device has saved when the site does not. Pages fill the caches; this only reads them.
const PATIENCE_MS = 4000;
const SAVED_ROSTERS = "{% url 'offline:list' %}";

async function freshOrSaved(request) {
  // A new game's address has its id, so the last game's page is never taken for it.
  const saved = await caches.match(request, { ignoreVary: true });
  const fresh = fetch(request);
  if (!saved) return request.mode === "navigate" ? fresh.catch(listOfRosters) : fresh;
  const usable = fresh.then((response) => (response.status >= 500 ? saved : response));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, saved));
  return Promise.race([usable.catch(() => saved), late]);
}

async function listOfRosters() {
  return (await caches.match(SAVED_ROSTERS, { ignoreVary: true })) ?? Response.error();
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  // A script's own requests have no destination, and must see a failure for what it is.
  if (event.request.method === "GET" && event.request.destination) event.respondWith(freshOrSaved(event.request));
});
