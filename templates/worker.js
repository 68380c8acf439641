// Answers with what the device has saved when the site does not. Pages fill the caches; this only reads them.
const PATIENCE_MS = 4000;
const SAVED_ROSTERS = "{% url 'offline:list' %}";

// From a form's post until the page that it leads to. A saved copy would not show what the form did.
let isAfterAForm = false;

async function freshOrSaved(request, mustWait) {
  // A new game's address has its id, so the last game's page is never taken for it.
  const saved = await caches.match(request, { ignoreVary: true });
  const fresh = fetch(request).then((response) => {
    if (mustWait && response.type === "opaqueredirect") isAfterAForm = true;
    return response;
  });
  if (!saved) return request.mode === "navigate" ? fresh.catch(listOfRosters) : fresh;
  const usable = fresh.then((response) => (response.status >= 500 ? saved : response)).catch(() => saved);
  if (mustWait) return usable;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, saved));
  return Promise.race([usable, late]);
}

async function listOfRosters() {
  return (await caches.match(SAVED_ROSTERS, { ignoreVary: true })) ?? Response.error();
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const mustWait = request.mode === "navigate" && isAfterAForm;
  if (request.mode === "navigate") isAfterAForm = request.method !== "GET";
  // A script's own requests have no destination, and must see a failure for what it is.
  if (request.method === "GET" && request.destination) event.respondWith(freshOrSaved(request, mustWait));
});
