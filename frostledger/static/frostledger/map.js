// Zooms the map, and shows a tapped province's entry from the list in a card. The browser does the panning and pinching.
const figure = document.getElementById("map");
const view = figure.querySelector(".map-view");
const map = view.querySelector("svg");
const card = figure.querySelector(".map-card");
const controls = figure.querySelector(".map-zoom");
const provinces = [...map.querySelectorAll("a")];

const ZOOMS = [1, 2, 3, 4.5];
const SMALLEST_TYPE = 8.5; // pixels
const SHORTEST_DRAG = 5;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let level = 0;
let chosen = null;

function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

function showNamesIfLegible() {
  const frame = map.viewBox.baseVal;
  const { width, height } = map.getBoundingClientRect();
  const scale = Math.min(width / frame.width, height / frame.height) * (window.visualViewport?.scale ?? 1);
  map.classList.toggle("far", map.dataset.typeSize * scale < SMALLEST_TYPE);
}

// Keeps the chosen province in the middle, or else whatever was there.
function zoomTo(wanted) {
  const [x, y] = middleOf(chosen ?? view);
  const before = map.getBoundingClientRect();
  level = Math.max(0, Math.min(wanted, ZOOMS.length - 1));
  view.style.setProperty("--zoom", ZOOMS[level]);
  view.classList.toggle("zoomed", level > 0);
  view.scrollTo(
    ((x - before.left) / before.width) * view.scrollWidth - view.clientWidth / 2,
    ((y - before.top) / before.height) * view.scrollHeight - view.clientHeight / 2,
  );
  // A button that was really disabled would lose the focus.
  for (const button of controls.children) {
    button.setAttribute("aria-disabled", !ZOOMS[level + Number(button.dataset.zoom)]);
  }
  showNamesIfLegible();
}

function choose(province) {
  chosen?.removeAttribute("aria-current");
  chosen = province;
  card.hidden = !province;
  if (!province) return;
  province.setAttribute("aria-current", "true");
  const entry = document.getElementById(province.dataset.land).cloneNode(true);
  card.querySelector(".land").replaceChildren(...entry.childNodes);
  card.focus({ preventScroll: true });
  const [land, frame, cover] = [province, view, card].map((element) => element.getBoundingClientRect());
  const covered = Math.min(land.bottom, frame.bottom) - cover.top;
  if (covered > 0 && land.right > cover.left) window.scrollBy(0, covered + 8);
}

function closeCard() {
  const province = chosen;
  choose(null);
  province?.focus({ preventScroll: true });
}

// The map is one stop for Tab, and the arrow keys move within it.
function makeTheStop(province) {
  for (const other of provinces) other.setAttribute("tabindex", other === province ? 0 : -1);
}

// The nearest in that quarter of the compass, which leaves no province out of reach.
function nextFrom(province, [across, down]) {
  const [fromX, fromY] = middleOf(province);
  const ways = provinces.map((other) => {
    const [x, y] = middleOf(other);
    const ahead = (x - fromX) * across + (y - fromY) * down;
    const aside = Math.abs((x - fromX) * down + (y - fromY) * across);
    return { other, isThatWay: ahead > 0 && ahead >= aside, distance: Math.hypot(ahead, aside) };
  });
  return ways.filter((way) => way.isThatWay).sort((one, other) => one.distance - other.distance)[0]?.other;
}

// A finger scrolls the view by itself, but a mouse does not.
let dragged = 0;
view.addEventListener("pointerdown", () => {
  dragged = 0;
});
view.addEventListener("pointermove", (move) => {
  if (move.pointerType !== "mouse" || move.buttons !== 1 || level === 0) return;
  dragged += Math.abs(move.movementX) + Math.abs(move.movementY);
  view.scrollBy(-move.movementX, -move.movementY);
});
view.addEventListener("dragstart", (drag) => drag.preventDefault());

map.addEventListener("click", (press) => {
  if (press.ctrlKey || press.metaKey || press.shiftKey) return;
  press.preventDefault();
  if (press.detail === 0 || dragged < SHORTEST_DRAG) choose(press.target.closest("a"));
});
view.addEventListener("focusin", (focus) => provinces.includes(focus.target) && makeTheStop(focus.target));
figure.addEventListener("keydown", (key) => {
  if (key.key === "Escape") closeCard();
  if (!(key.key in DIRECTIONS) || key.altKey || !provinces.includes(key.target)) return;
  key.preventDefault();
  nextFrom(key.target, DIRECTIONS[key.key])?.focus();
});
controls.addEventListener("click", (press) => {
  if (press.target.dataset.zoom) zoomTo(level + Number(press.target.dataset.zoom));
});
card.querySelector(".map-close").addEventListener("click", closeCard);
(window.visualViewport ?? window).addEventListener("resize", showNamesIfLegible);

controls.hidden = false;
map.setAttribute("aria-label", "The map. The arrow keys move between provinces.");
makeTheStop(provinces[0]);
zoomTo(0);
