// Keeps a half-filled form in the page's address, so that Back and Reload lose nothing.
// A form whose data-keep has a name is also kept on the device, to be offered on the next visit.
(() => {
  const form = document.querySelector("form[data-keep]");
  if (!form) return;
  const key = form.dataset.keep && `draft ${location.pathname} ${form.dataset.keep}`;
  const next = new URLSearchParams(location.search).get("next");

  function stored(use) {
    try {
      return key && use(localStorage);
    } catch {
      return null; // storage is switched off
    }
  }

  const SAFARI_PAUSE_MS = 1000;
  let kept = null;
  let timer;

  function showInAddress(hash = "") {
    clearTimeout(timer);
    try {
      if (kept) history.replaceState(null, "", kept + hash);
    } catch {
      // Safari refuses more than 100 changes in half a minute, which a quick typist makes.
      timer = setTimeout(showInAddress, SAFARI_PAUSE_MS);
    }
  }

  function keep() {
    const query = new URLSearchParams(new FormData(form));
    query.delete("csrfmiddlewaretoken");
    // A long form with data-sparse leaves out its empty boxes, to keep the address short.
    if ("sparse" in form.dataset) {
      for (const [name, value] of [...query]) if (!value) query.delete(name);
    }
    if (next) query.set("next", next);
    kept = `?${query}`;
    showInAddress();
    stored((storage) => storage.setItem(key, query));
  }

  const offer = form.querySelector("[data-resume]");
  const draft = offer && stored((storage) => storage.getItem(key));
  if (draft) {
    offer.querySelector("a").href = `?${draft}`;
    offer.hidden = false;
  }

  // Back from a link within the page brings back an older address, but leaves the form as it is.
  addEventListener("popstate", () => showInAddress(location.hash));
  form.addEventListener("input", keep);
  form.addEventListener("htmx:afterSettle", keep);
  form.addEventListener("submit", () => form.method === "post" && stored((storage) => storage.removeItem(key)));
})();
