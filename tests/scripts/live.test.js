import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Line, PATIENCE_MS, RETRY_MS, troubleOf, troubleOfPage } from "../../frostledger/static/frostledger/live.js";

const POLL_MS = 1500;
const settled = () => new Promise(setImmediate);
let requests;
let timers;

beforeEach(() => {
  requests = [];
  timers = new Set();
  Object.assign(globalThis, {
    location: "https://club.example/",
    document: { cookie: "csrftoken=abc", hidden: false, addEventListener() {} },
    addEventListener() {},
    setTimeout(run, ms) {
      const timer = { run, ms };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => timers.delete(timer),
    fetch: (url, { signal, ...options }) =>
      new Promise((resolve, reject) => {
        signal.addEventListener("abort", reject);
        const answer = (status) => {
          resolve({ status, url, text: async () => "" });
          return settled();
        };
        requests.push({ url, answer, ...options });
      }),
  });
});

function pass(ms) {
  const [timer] = timers;
  assert.deepEqual([timers.size, timer.ms], [1, ms]);
  timers.delete(timer);
  timer.run();
  return settled();
}

function open(...urls) {
  const unsent = urls.map((url) => ({ url, body: "tap" }));
  const line = new Line({
    waiting: () => unsent[0],
    poll: () => ({ url: "/news" }),
    pollMs: POLL_MS,
    onAnswer(_, request) {
      if (request === unsent[0]) unsent.shift();
    },
    onTrouble() {},
  });
  line.wake();
  return { line, unsent };
}

const asked = () => requests.map(({ url }) => url);

test("each answer stands for its trouble", () => {
  const troubles = { 200: "", 400: "", 403: "signedOut", 404: "gone", 408: "offline", 429: "offline", 502: "offline" };
  for (const [status, trouble] of Object.entries(troubles)) {
    assert.equal(troubleOf({ status: Number(status), url: "/odds/" }), trouble);
  }
  assert.equal(troubleOf({ status: 200, url: "/accounts/sign-in/?next=/odds/" }), "signedOut");
  assert.equal(troubleOf({ status: 200, url: "/spells/?q=/accounts/" }), "");
});

test("only the site's own page is drawn", () => {
  assert.equal(troubleOfPage({ status: 200, text: '<main id="main">' }), "");
  assert.equal(troubleOfPage({ status: 400, text: '<main id="main">' }), "refused");
  assert.equal(troubleOfPage({ status: 200, text: "Welcome to the hotel" }), "offline");
});

test("a tap that hangs or meets a 502 is sent again before the next", async () => {
  const { line } = open("/first", "/second");
  await pass(PATIENCE_MS);
  assert.equal(line.trouble, "offline");
  await pass(RETRY_MS);
  await requests[1].answer(502);
  await pass(RETRY_MS);
  await requests[2].answer(200);
  assert.equal(line.trouble, "");
  await pass(0);
  await requests[3].answer(200);
  await pass(POLL_MS);
  assert.deepEqual(asked(), ["/first", "/first", "/first", "/second", "/news"]);
});

test("a tap does not wait for a poll, and dropping the poll is no trouble", async () => {
  const { line, unsent } = open();
  unsent.push({ url: "/tap", body: "tap" });
  line.wake();
  await settled();
  assert.deepEqual([asked(), line.trouble], [["/news", "/tap"], ""]);
});

test("a tap that is tried again after signing in has the new token", async () => {
  const { line } = open("/tap");
  await requests[0].answer(403);
  assert.equal(line.trouble, "signedOut");
  Object.assign(document, { cookie: "csrftoken=xyz" });
  await pass(RETRY_MS);
  assert.equal(requests[1].headers["X-CSRFToken"], "xyz");
});

test("a hidden page sends its taps but does not poll", async () => {
  document.hidden = true;
  open("/tap");
  await requests[0].answer(200);
  await pass(POLL_MS);
  assert.deepEqual(asked(), ["/tap"]);
});
