// Small comforts for every page. Each form still works without them.

document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (step) {
    const input = step.parentElement.querySelector("input");
    const wanted = (parseInt(input.value, 10) || 0) + Number(step.dataset.step);
    input.value = Math.min(Math.max(wanted, input.dataset.min), input.dataset.max);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const fill = target.closest("[data-fill]");
  if (fill) {
    const input = document.getElementById(fill.dataset.fill);
    input.value = fill.value;
    fill.closest("details").open = false;
    input.focus();
  }

  const copy = target.closest("[data-copy]");
  if (copy) {
    document.getElementById(copy.dataset.copy).select();
    // The Clipboard API needs HTTPS, which a laptop on the club's Wi-Fi does not have.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  }
});

document.addEventListener("change", ({ target }) => {
  const summary = target.closest(".books")?.querySelector("[data-ticked]");
  if (summary) {
    const ticked = [...target.closest(".books").querySelectorAll("[name=books]:checked")];
    summary.textContent = ticked.map((box) => box.value).join(", ") || summary.dataset.ticked;
  }
});

// The server books a repeated form once anyway; this spares the player the message about it.
const DOUBLE_TAP_MS = 1500;
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (Date.now() - (form.sentAt ?? 0) < DOUBLE_TAP_MS) event.preventDefault();
  else form.sentAt = Date.now();
});

// On a slow link a tap seems dead, and an installed site has no address bar to say that it is loading.
const SENDING_MS = 20000; // a download or a stopped request leaves the page in place
let sendingTimer;
function showSending(isSending) {
  document.body.classList.toggle("sending", isSending);
  clearTimeout(sendingTimer);
  if (isSending) sendingTimer = setTimeout(showSending, SENDING_MS, false);
}
window.addEventListener("submit", (event) => event.defaultPrevented || showSending(true));
window.addEventListener("pageshow", () => showSending(false));

// What the companion and half-filled forms keep on this device.
function keptKeys() {
  try {
    return Object.keys(localStorage).filter((key) => /^(table|play|draft) /.test(key));
  } catch {
    return []; // storage is switched off
  }
}

if (document.body.dataset.signedIn != null && keptKeys().some((key) => !key.startsWith("draft"))) {
  import("./companion/unsent.js").catch(() => {}); // offline, there is no sending anyway
}

// Clear-Site-Data would do this, but only over HTTPS and not in older Safari.
function forgetThisDevice() {
  for (const key of keptKeys()) localStorage.removeItem(key);
  for (const name of ["companion", "rosters"]) window.caches?.delete(name);
}

document.querySelector("form[data-signs-out]")?.addEventListener("submit", (event) => {
  const isUnsent = (key) => !key.startsWith("draft") && JSON.parse(localStorage[key]).unsent.length;
  const warning = "This phone has taps of a game that have not been sent. Sign out, and lose them?";
  if (keptKeys().some(isUnsent) && !confirm(warning)) event.preventDefault();
});
if (document.querySelector("[data-forgets]")) forgetThisDevice();

document.querySelector("form .problem, form .is-invalid")?.scrollIntoView({ block: "center", behavior: "instant" });
