// The battle page's taps go to the site in order and are booked once, whatever the connection does.
import { Line, troubleOfPage } from "./live.js";
import { tell } from "./trouble.js";

const POLL_MS = 1500;
const SLOW_MS = 1500;
const DOUBLE_TAP_MS = 300;
const FINGER_PX = 40;

const phone = document.getElementById("phone");
const drawn = () => document.getElementById("table").dataset;
// Asks to be told where to go, and not led there, so that the next page still has its messages.
const headers = { "HX-Request": "true" };
const unsent = [];
let isOver = false;
let lastPress = null;
let passedRefusal = "";

function draw(text, { isPoll }) {
  const before = { ...drawn() };
  const refusal = document.getElementById("refusal");
  const showsSteps = document.getElementById("steps")?.open;
  const top = scrollY;
  // A page that grew shorter would be scrolled back.
  phone.style.minHeight = `${phone.getBoundingClientRect().height}px`;
  htmx.swap("#table", text, { swapStyle: "outerHTML" }, { select: "#table" });
  if (showsSteps) document.getElementById("steps")?.setAttribute("open", "");
  const { focus, step } = drawn();
  if (isPoll && step && step === before.step) {
    // The other side has bid or paid for a trait. Nothing may move under a finger that is about to tap.
    if (refusal) phone.querySelector(".scoreboard").after(refusal);
    return scrollTo({ top, behavior: "instant" });
  }
  phone.style.minHeight = "";
  // A combat or a refusal is drawn at the top, which may have been scrolled away.
  if (focus && focus !== before.focus) scrollTo({ top: Math.min(scrollY, phone.offsetTop), behavior: "instant" });
}

function stop() {
  isOver = true;
  unsent.length = 0;
}

function onAnswer(answer, request) {
  const elsewhere = answer.headers.get("HX-Redirect");
  if (elsewhere) {
    stop();
    location.replace(elsewhere);
    return "";
  }
  if (answer.status === 204) return "";
  const trouble = troubleOfPage(answer);
  if (trouble === "offline") return trouble;
  if (!trouble) draw(answer.text, { isPoll: !request.body });
  if (request !== unsent[0]) return trouble;
  unsent.shift();
  // The next tap's answer is about to be drawn over this one's refusal.
  const refusal = unsent.length && document.getElementById("refusal");
  if (trouble || refusal) passedRefusal = `A tap was not counted. ${trouble ? "" : refusal.textContent}`;
  return "";
}

function report() {
  if (line.trouble === "gone") {
    stop();
    phone.hidden = true;
    document.querySelector(".way-back").hidden = true;
    document.getElementById("gone").hidden = false;
    return tell("");
  }
  const count = unsent.length;
  const taps = count === 1 ? "1 tap" : `${count} taps`;
  if (line.trouble)
    tell(line.trouble, count ? `${taps} ${count === 1 ? "is" : "are"} waiting: keep this page open.` : "");
  else if (count && Date.now() - unsent[0].at >= SLOW_MS) tell("", `Sending ${taps}…`);
  else tell("", passedRefusal);
}

const line = new Line({
  waiting: () => unsent[0],
  poll: () => (isOver ? null : { url: `${location.pathname}?since=${drawn().version}`, headers }),
  pollMs: POLL_MS,
  onAnswer,
  onTrouble: report,
});

// By place, since a double tap's second half may land on whatever the first one drew.
function isSecondHalf(press) {
  if (!lastPress || press.timeStamp - lastPress.timeStamp >= DOUBLE_TAP_MS) return false;
  return Math.hypot(press.clientX - lastPress.clientX, press.clientY - lastPress.clientY) < FINGER_PX;
}

function queue(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button.name) body.append(button.name, button.value);
  // The site books an identical form once. So the token, which signing in changes, goes only as a header.
  body.set("csrfmiddlewaretoken", "");
  const fields = body.toString();
  if (!("repeats" in form.dataset) && unsent.some((tap) => tap.fields === fields)) return;
  body.set("tap", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  unsent.push({ url: location.pathname, body, headers, fields, at: Date.now() });
  passedRefusal = "";
  report();
  setTimeout(report, SLOW_MS + 50);
  line.wake();
}

// Safari 15 does not say which button sent a form. Enter in a box clicks the button too.
phone.addEventListener("click", (press) => {
  const button = press.target.closest("button");
  if (!button?.form || button.type !== "submit") return;
  press.preventDefault();
  if (isOver || isSecondHalf(press) || !button.form.reportValidity()) return;
  lastPress = press;
  queue(button.form, button);
});

addEventListener("beforeunload", (event) => unsent.length && event.preventDefault());
line.wake();
