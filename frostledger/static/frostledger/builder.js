// Keeps the army builder and the muster in step with what is typed, without disturbing it.
import { Line, troubleOfPage } from "./live.js";
import { tell } from "./trouble.js";

const PAUSE_MS = 120;
const RESULTS = "#both-units, #verdict, #tally";
const FIELDS = "#types, #elements, #id_budget, #was-budget, #was-unit";

const form = document.querySelector(".builder").closest("form");

function address() {
  const query = new URLSearchParams(new FormData(form));
  query.delete("csrfmiddlewaretoken");
  return `${location.pathname}?${query}`;
}

function patchInput(shown, fresh) {
  // The site tidies spaces, and the one just typed must stay.
  if (shown.value.replace(/\s/g, "") !== fresh.value.replace(/\s/g, "")) shown.value = fresh.value;
  shown.checked = fresh.checked;
}

/** Makes one node like another in place, since a box that is replaced loses the keyboard, and a button its tap. */
function patch(shown, fresh) {
  if (shown.nodeName !== fresh.nodeName) return shown.replaceWith(fresh);
  if (!(shown instanceof Element)) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
    return;
  }
  if (shown instanceof HTMLInputElement) patchInput(shown, fresh);
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  patchChildren(shown, [...fresh.childNodes]);
}

function patchChildren(parent, wanted) {
  const idOf = (node) => node.id ?? "";
  const ids = new Set(wanted.map(idOf));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  let next = parent.firstChild;
  for (const fresh of wanted) {
    // Only the spaces between rows stand in the way of one that is kept.
    while (fresh.id && next instanceof Text) next = removeAndGoOn(next);
    const shown = next;
    if (shown && idOf(shown) === idOf(fresh)) {
      next = shown.nextSibling;
      patch(shown, fresh);
    } else parent.insertBefore(fresh, shown);
  }
  while (next) next = removeAndGoOn(next);
}

function removeAndGoOn(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

let answered = address();
let timer;

function onAnswer(answer, { url }) {
  const trouble = troubleOfPage(answer);
  if (trouble === "offline") return trouble;
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  if (trouble || !page.querySelector(".builder")) {
    answered = url;
    return trouble || "gone";
  }
  // Fields that have changed since are left alone, and asked about again.
  const isCurrent = url === address();
  for (const shown of form.querySelectorAll(isCurrent ? `${RESULTS}, ${FIELDS}` : RESULTS)) {
    patch(shown, page.getElementById(shown.id));
  }
  answered = isCurrent ? address() : null;
  return "";
}

const line = new Line({
  waiting: () => (address() === answered ? null : { url: address() }),
  onAnswer,
  onTrouble: tell,
});

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => {
    // Only an answer puts the notice away, even if the form is back as it was drawn.
    if (line.trouble) answered = null;
    line.wake();
  }, PAUSE_MS);
});

// The site converts the budget when its unit changes, so it must know which unit the amount was typed in.
document.getElementById("id_budget")?.addEventListener("input", ({ target }) => {
  document.getElementById("was-budget").value = target.value;
  document.getElementById("was-unit").value = document.getElementById("id_unit").value;
});
