// The Score tab: the treasure, and each side's tallies and awards.
import { jsonOf, send } from "../live.js";
import { button, counter, h } from "./dom.js";
import { RECOVERED } from "./score.js";

const MOST = 999;
const MOST_PLACED = 50;

function countRow(game, { key, label, said = label, terms }, shown, { low = 0, high = MOST } = {}) {
  const by = (amount) =>
    game.mayTap &&
    (amount < 0 ? shown > low : shown < high) &&
    (() => game.tap(`${said}: ${shown + amount}.`, { add: { [key]: amount } }));
  return h(
    "li",
    h("span.grow", h("strong", label), terms && h("small", terms)),
    counter(key, said, shown, { less: by(-1), more: by(1) }),
  );
}

function treasure(game) {
  const terms = `${game.treasureOnTable} still on the table. Change this if your scenario places more or fewer`;
  const placed = { key: "treasure/extra", label: "Treasures placed", terms };
  return h(
    "ul.rows.panel",
    countRow(game, placed, game.placed, { low: game.placed - Math.max(0, game.loose), high: MOST_PLACED }),
    game.sides.map((side) => recoveredRow(game, side)),
  );
}

export function recoveredRow(game, side) {
  const row = { key: `side/${side.place}/${RECOVERED}`, label: `Carried off by ${side.name}` };
  return countRow(game, row, side.recovered + side.excess, { high: side.recovered + Math.max(0, game.loose) });
}

export function goneButton(game, side) {
  const toggle = () =>
    game.tap(`${side.name} has ${side.isMarkedGone ? "figures" : "no figures left"} on the table.`, {
      set: { [`side/${side.place}/gone`]: Number(!side.isMarkedGone) },
    });
  return button("chip.w-100", `${side.name} has no figures left`, toggle, {
    "aria-pressed": String(side.isMarkedGone),
    "data-key": `gone ${side.place}`,
    disabled: !game.mayTap,
  });
}

export function tallyRows(game, side, lines) {
  const whose = game.sides.length > 1 ? `, for ${side.name}` : "";
  return lines.map(({ key, label, terms, most }) =>
    countRow(game, { key: `side/${side.place}/${key}`, label, said: label + whose, terms }, side.counts.of(key), {
      high: most,
    }),
  );
}

function linesOf(game, side) {
  const needsAnEnemy = (key) => /^tally\/(wizard|apprentice|soldier)_killed$/.test(key) && !side.counts.of(key);
  const captain = [
    { key: "captain/kills", label: "Soldiers and creatures the captain put out" },
    { key: "captain/caster_kills", label: "Spellcasters the captain put out" },
  ];
  const bounties = Object.entries(side.bounties)
    .map(([kind, { claim, terms }]) => ({ key: `claim/${claim}`, label: `Bounty: ${kind}`, terms }))
    .filter(({ key }) => side.counts.of(key));
  return [
    ...side.tallies.filter(({ key }) => key !== RECOVERED && (game.isContest || !needsAnEnemy(key))),
    ...bounties,
    ...(side.figures.some((figure) => figure.role === "captain") ? captain : []),
  ];
}

// Only the site works out experience, with the post-game's own code.
const experience = { taps: -1, text: "", element: null };

function experienceSoFar(game) {
  const { booked, unsent } = game.log;
  const element = h("small", unsent.length || experience.taps < 0 ? "" : experience.text);
  experience.element = element;
  if (!unsent.length && experience.taps !== booked.length) {
    experience.taps = booked.length;
    const asked = booked.length;
    send({ url: game.setup.urls.experience }).then((answer) => {
      if (asked !== experience.taps) return;
      const xp = jsonOf(answer)?.xp;
      Object.assign(experience, xp == null ? { taps: -1, text: "" } : { text: `${xp} XP so far` });
      experience.element.textContent = experience.text;
    });
  }
  return element;
}

export function scorePanel(game) {
  const isOwn = (side) => side.place === game.setup.place;
  const sides = game.sides.filter((side) => side.isKnown).sort((one, other) => isOwn(other) - isOwn(one));
  return [
    treasure(game),
    sides.map((side) => [
      h("h2.ruled", side.name, " ", isOwn(side) && game.mayTap && experienceSoFar(game)),
      h(
        "ul.rows.panel",
        tallyRows(game, side, linesOf(game, side)),
        !isOwn(side) && game.isContest && h("li", goneButton(game, side)),
      ),
    ]),
  ];
}
