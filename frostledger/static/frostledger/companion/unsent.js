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
const isThisReports = ({ game }) => `${game.warband} ${game.url}`.includes(form.dataset.reports);
const holdsUpReport = () => Boolean(form) && unsent().some(isThisReports);
const wasHeldUp = holdsUpReport();
const notice = h("p.notice", { role: "status" });
let hasLostTaps = false;

function say(...words) {
  document.querySelector("main .wrap").prepend(fill(notice, words));
}

function show(trouble) {
  if (trouble === "gone") {
    const [{ key, game }] = unsent();
    passedOver.add(key);
    if (holdsUpReport() !== wasHeldUp) lose(key, game, TROUBLES.gone);
  }
  if (holdsUpReport()) {
    const taps = unsent().find(isThisReports).game.unsent.length;
    say(`This phone has ${counted(taps, "tap")} of the game to send first. `, TROUBLES[trouble] ?? "Sending…");
  } else if (wasHeldUp && !hasLostTaps) location.reload();
  if (form) form.hidden = holdsUpReport() || (wasHeldUp && !hasLostTaps);
}

function lose(key, game, reason) {
  hasLostTaps = true;
  save(key, null);
  say(`${counted(game.unsent.length, "tap")} from the companion could not be saved. `, reason);
}

for (const { key, game } of keptGames())
  if (!game.unsent.length && !(Date.now() - game.at < KEPT_FOR_MS)) save(key, null);

show("");
new Line({
  waiting() {
    const [{ key, game } = {}] = unsent();
    const json = game && { play: game.id, have: game.booked.length, taps: game.unsent.slice(0, AT_ONCE) };
    return game && { key, url: game.url, json };
  },
  onAnswer(answer, { key, json }) {
    const [news, game] = [jsonOf(answer), load(key)];
    if (!news) return "offline";
    if (!game) return "";
    if (news.detail) return lose(key, game, news.detail);
    const sent = new Set(json.taps.map((tap) => tap.id));
    const booked = game.booked.length === json.have ? [...game.booked, ...news.taps] : game.booked;
    save(key, { ...game, booked, unsent: game.unsent.filter((tap) => !sent.has(tap.id)) });
    return "";
  },
  onTrouble: show,
}).wake();
