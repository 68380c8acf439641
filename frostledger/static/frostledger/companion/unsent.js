// On any page, sends the taps that the companion left unsent. A post-game waits for those of its warband.
import { jsonOf, Line, TROUBLES } from "../live.js";
import { counted, fill, h } from "./dom.js";
import { isFirstRelease, keptGames, load, save } from "./kept.js";

const AT_ONCE = 200;
const KEPT_FOR_MS = 14 * 24 * 60 * 60 * 1000;

const open = document.getElementById("setup") && JSON.parse(document.getElementById("setup").textContent).id;
// The open companion sends its own. Another account's game waits for that account.
const passedOver = new Set();
const unsent = () =>
  keptGames().filter(
    ({ key, game }) => game.unsent.length && !passedOver.has(key) && (game.id !== open || isFirstRelease(key)),
  );

const form = document.querySelector("form[data-reports]");
// One phone may tap for several sides.
const isThisReports = ({ game }) =>
  Boolean(form) &&
  [game.warband, game.url, game.sides?.map((side) => side.post_game)].join().includes(form.dataset.reports);
const holdsUpReport = () => unsent().some(isThisReports);
const next = () => unsent().find(isThisReports) ?? unsent()[0];
const wasHeldUp = holdsUpReport();
const notice = h("p.notice", { role: "status" });
const lost = { taps: 0, reason: "" };
let atOnce = AT_ONCE;

function say(...words) {
  document.querySelector("main .wrap").prepend(fill(notice, words));
}

function show(trouble) {
  const tried = next();
  if (tried && isThisReports(tried)) {
    if (trouble === "gone") lose(tried.key, tried.game.unsent, TROUBLES.gone);
  } else if (tried && ["gone", "signedOut"].includes(trouble)) passedOver.add(tried.key);
  if (holdsUpReport()) {
    const taps = next().game.unsent.length;
    say(`This phone still has to send ${counted(taps, "tap")} from your game. `, TROUBLES[trouble] ?? "Sending…");
  } else if (lost.taps) {
    const onward = wasHeldUp && h("a", { href: "" }, `Continue without ${lost.taps > 1 ? "them" : "it"}`);
    say(`${counted(lost.taps, "tap")} from your game could not be saved. ${lost.reason} `, onward);
  } else if (wasHeldUp) location.reload();
  if (form) form.hidden = wasHeldUp || holdsUpReport();
}

function without(game, taps) {
  const ids = new Set(taps.map((tap) => tap.id));
  return { ...game, unsent: game.unsent.filter((tap) => !ids.has(tap.id)) };
}

function lose(key, taps, reason) {
  Object.assign(lost, { taps: lost.taps + taps.length, reason });
  save(key, without(load(key), taps));
}

for (const { key, game } of keptGames())
  if (!game.unsent.length && !(Date.now() - game.at < KEPT_FOR_MS)) save(key, null);

show("");
new Line({
  waiting() {
    const { key, game } = next() ?? {};
    const json = game && { play: game.id, have: game.booked.length, taps: game.unsent.slice(0, atOnce) };
    return game && { key, url: game.url, json };
  },
  onAnswer(answer, { key, json }) {
    const [news, game] = [jsonOf(answer), load(key)];
    if (!news) return "offline";
    if (!game) return "";
    if (news.detail) {
      // One bad tap has its whole batch refused, so it is found by halves.
      const isOver = news.over || isFirstRelease(key);
      atOnce = isOver || json.taps.length === 1 ? AT_ONCE : Math.ceil(json.taps.length / 2);
      if (isOver || json.taps.length === 1) lose(key, isOver ? game.unsent : json.taps, news.detail);
      return "";
    }
    const booked = game.booked.length === json.have ? [...game.booked, ...news.taps] : game.booked;
    save(key, { ...without(game, json.taps), booked });
    return "";
  },
  onTrouble: show,
}).wake();
