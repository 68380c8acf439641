// The companion's page, drawn afresh from the log after every tap on any phone.
import { bar } from "./bar.js";
import { board, SCORE } from "./board.js";
import { h, ignoreDoubleTaps, redraw } from "./dom.js";
import { endGame } from "./ending.js";
import { Game } from "./game.js";
import { Log } from "./log.js";
import { WILD } from "./score.js";
import { isCreaturePhase, turnPanel } from "./turn.js";

const setup = JSON.parse(document.getElementById("setup").textContent);
const [page, foot] = [h("div"), h("div.action-bar")];
const log = new Log(setup, () => update());
const game = new Game(setup, log);
const home = String(setup.place ?? 0);
const view = { shown: home, leavingFor: "", creaturesAct: false, counted: "", isPressed: false };

const drawn = new Map();

const show = (shown) => update({ shown });
const leaveFor = (side) => update({ leavingFor: side.post_game });
const end = () => endGame(game, () => leaveFor(game.sides[home]));

function update(changes) {
  Object.assign(view, changes);
  const counted = `${log.taps.length} ${log.refused.size} ${log.version}`;
  if (counted !== view.counted) game.recount();
  view.counted = counted;
  if (!game.count("ended")) view.leavingFor = "";
  if (view.leavingFor && !log.unsent.length) {
    location.assign(view.leavingFor);
    view.leavingFor = "";
  }
  // A button that is drawn again under a finger loses its tap.
  if (!view.isPressed) draw();
}

function draw() {
  const creaturesAct = isCreaturePhase(game) && game.figuresOf(WILD).some((creature) => creature.onTable);
  if (creaturesAct !== view.creaturesAct && [home, WILD].includes(view.shown)) view.shown = creaturesAct ? WILD : home;
  view.creaturesAct = creaturesAct;
  const table = `${view.counted} ${log.isOver}`;
  // The score's experience is asked for once the taps are sent.
  if (hasChanged("page", table, view.shown, view.shown === SCORE && !log.unsent.length))
    redraw(page, turnPanel(game), board(game, { shown: view.shown, show, end }));
  if (hasChanged("bar", table, log.trouble, view.leavingFor, (log.trouble || view.leavingFor) && log.unsent.length))
    redraw(foot, bar(game, { end, leaveFor, isLeaving: Boolean(view.leavingFor) }));
  if (hasChanged("sheet", table)) {
    for (const [element, follow] of [...game.watchers]) {
      if (element.isConnected) follow();
      else game.watchers.delete(element);
    }
  }
}

function hasChanged(part, ...state) {
  const was = drawn.get(part);
  return drawn.set(part, state.join()).get(part) !== was;
}

// Browsers allow this only over HTTPS. Without it, a reload has to wait for the network.
async function keepForOfflineReloads() {
  await navigator.serviceWorker.ready;
  const files = performance
    .getEntriesByType("resource")
    .map((entry) => entry.name)
    .filter((name) => name.includes("/static/"));
  const pages = [setup.urls.play, `${setup.urls.play}?game=${setup.id}`].map((path) => new URL(path, location).href);
  const cache = await caches.open("companion");
  const wanted = new Set([...pages, ...files]);
  await cache.addAll(wanted);
  for (const { url } of await cache.keys())
    if ((url.includes("/static/") || url.startsWith(pages[0])) && !wanted.has(url)) cache.delete(url);
}

// The lock is lost whenever the page is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

addEventListener("pointerdown", () => Object.assign(view, { isPressed: true }));
for (const name of ["pointerup", "pointercancel", "blur"])
  addEventListener(name, () => setTimeout(() => update({ isPressed: false }), name === "pointerup" ? 100 : 0));
addEventListener("click", () => Object.assign(view, { isPressed: false }), true);
matchMedia("(min-width: 62rem)").addEventListener("change", () => {
  drawn.clear();
  update();
});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("load", () => setup.id && navigator.serviceWorker && keepForOfflineReloads().catch(() => {}));

document.getElementById("companion").append(page, foot);
ignoreDoubleTaps();
stayAwake();
update();
log.line.wake();
