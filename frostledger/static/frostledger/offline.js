// Saves copies of the player's own rosters on this device, for worker.js to show when there is no connection.
const CACHE = "rosters";
const { list, worker } = document.querySelector("link[rel=manifest]").dataset;

const parse = async (response) => new DOMParser().parseFromString(await response.clone().text(), "text/html");
const absolute = (path) => new URL(path, location).href;
const ask = (path) => fetch(path, { redirect: "manual" });

function filesOf(page) {
  const users = page.querySelectorAll("link[rel=stylesheet], script[src], img[src^='/']");
  return [...users].map((element) => absolute(element.getAttribute("src") ?? element.getAttribute("href")));
}

/** Returns the roster's copy, which it fetches only if the saved one is of another version. */
async function saveRoster(cache, link) {
  const address = link.getAttribute("href");
  const saved = await cache.match(address, { ignoreVary: true });
  const page = saved && (await parse(saved));
  if (page?.querySelector("[data-version]").dataset.version === link.dataset.version) return page;
  const fresh = await ask(link.dataset.savedFrom);
  if (!fresh.ok) throw new Error(`The site answered ${fresh.status}.`);
  await cache.put(address, fresh.clone());
  return parse(fresh);
}

async function saveListed(cache, answer) {
  const listing = await parse(answer);
  const links = [...listing.querySelectorAll("a[data-saved-from]")];
  const files = filesOf(listing);
  for (const link of links) files.push(...filesOf(await saveRoster(cache, link)));

  const pages = [list, ...links.map((link) => link.getAttribute("href"))].map(absolute);
  const missing = new Set(files);
  for (const { url } of await cache.keys()) if (!missing.delete(url) && !pages.includes(url)) await cache.delete(url);
  await cache.addAll(missing);
  await cache.put(list, answer); // last, so that a saved list means that all of it is saved
}

async function saveRosters() {
  // Opened first, so that signing out in another tab meanwhile leaves nothing behind.
  const cache = await caches.open(CACHE);
  const answer = await ask(list);
  if (answer.type === "opaqueredirect") return caches.delete(CACHE); // to the sign-in page
  if (!answer.ok) return;
  const saved = await cache.match(list, { ignoreVary: true });
  if ((await saved?.text()) !== (await answer.clone().text())) await saveListed(cache, answer);
  for (const note of document.querySelectorAll("[data-when-saved]")) note.hidden = false;
}

async function start() {
  if ("signedIn" in document.body.dataset) {
    await navigator.serviceWorker.register(worker);
    await navigator.serviceWorker.ready;
    await saveRosters();
  } else if (!document.querySelector("[data-forgets]") && (await caches.has(CACHE))) {
    await saveRosters(); // which forgets them if the sign-in has run out
  }
}

// Browsers offer all this only over HTTPS. After a failure, the next page carries on from where it stopped.
if (navigator.serviceWorker) addEventListener("load", () => start().catch(() => {}));
