// Gives htmx the patience, retries and words of live.js. Its requests only redraw, so any may be sent twice.
import { PATIENCE_MS, RETRY_MS, troubleOf, troubleOfPage } from "./live.js";
import { tell } from "./trouble.js";

htmx.config.timeout = PATIENCE_MS;

// The latest request of each element whose answer has not been drawn.
const failed = new Map();
// The fields that have been changed since each element's latest request was sent.
const changed = new Map();
let timer;

function tryAgain() {
  for (const element of failed.keys()) if (!element.isConnected) failed.delete(element);
  const [request] = failed.values();
  if (!request) return tell("");
  // htmx reads the form afresh. It would also cancel a newer request, so that goes first.
  if (!document.querySelector(".htmx-request")) {
    htmx.ajax(request.verb, request.path, { source: request.elt }).catch(() => {});
  }
  tryAgainIn(RETRY_MS);
}

function tryAgainIn(pause) {
  clearTimeout(timer);
  timer = setTimeout(tryAgain, pause);
}

function fail({ requestConfig }, trouble) {
  tell(trouble);
  if (trouble === "gone" || trouble === "refused") failed.delete(requestConfig.elt);
  else failed.set(requestConfig.elt, requestConfig);
  if (failed.size) tryAgainIn(RETRY_MS);
  else clearTimeout(timer);
}

function wouldUndoTyping(element) {
  const inherited = (name) => element.closest(`[${name}]`)?.getAttribute(name);
  const redrawn = ["hx-select", "hx-select-oob"].map(inherited).filter(Boolean).join();
  return redrawn && [...(changed.get(element) ?? [])].some((field) => field.closest(redrawn));
}

document.addEventListener("htmx:beforeSend", ({ detail }) => changed.set(detail.elt, new Set()));
document.addEventListener("input", ({ target }) => {
  for (const [element, fields] of changed) {
    if (element.isConnected) fields.add(target);
    else changed.delete(element);
  }
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ detail }) => fail(detail, "offline"));
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig } = event.detail;
  const answer = { status: xhr.status, url: xhr.responseURL, text: xhr.responseText };
  const trouble = troubleOf(answer) || troubleOfPage(answer);
  if (trouble) {
    event.preventDefault();
    return fail(event.detail, trouble);
  }
  if (wouldUndoTyping(requestConfig.elt)) {
    event.preventDefault();
    failed.set(requestConfig.elt, requestConfig);
  } else failed.delete(requestConfig.elt);
  tryAgainIn(0);
});
