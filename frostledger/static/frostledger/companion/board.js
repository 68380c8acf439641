// The tabs: one for each side, one for the creatures and one for the score.
import { button, h } from "./dom.js";
import { rollEncounter } from "./encounters.js";
import { openFigure } from "./figures.js";
import { figureRow } from "./rows.js";
import { WILD } from "./score.js";
import { summon } from "./summoning.js";
import { goneButton, recoveredRow, scorePanel, tallyRows } from "./tallies.js";

export const SCORE = "score";

// Tabs are narrow, and half of all warbands start with the same word.
const withoutArticle = (name) => name.replace(/^the /i, "");

const rowsOf = (game, figures) =>
  figures.length > 0 &&
  h(
    "ul.panel.flush.figure-rows",
    figures.map((figure) => figureRow(game, figure, (key) => openFigure(game, key))),
  );

function sidePanel(game, side) {
  const awards = side.tallies.filter((line) => line.is_award);
  return [
    rowsOf(game, side.figures),
    !side.isKnown && [
      h("p.aside", `${side.name} has no warband on the site, so you type their stats when you fight.`),
      h("ul.rows.panel", recoveredRow(game, side), h("li", goneButton(game, side))),
    ],
    awards.length > 0 && [h("h2.ruled", "Scenario awards"), h("ul.rows.panel", tallyRows(game, side, awards))],
    game.mayTap &&
      side.isKnown &&
      button("btn.btn-quiet", "Add a summoned figure", () => summon(game, String(side.place))),
  ];
}

function creaturePanel(game) {
  const creatures = game.figuresOf(WILD);
  return [
    rowsOf(game, [...creatures.filter((each) => each.onTable), ...creatures.filter((each) => !each.onTable)]),
    h("p.aside", creatures.length ? game.rules.creatures_act : "No creatures yet."),
    game.mayTap &&
      h(
        "div.buttons",
        button("btn.btn-quiet", "Add a creature", () => summon(game, WILD)),
        game.setup.encounters && button("btn.btn-quiet", "Roll an encounter", () => rollEncounter(game)),
      ),
  ];
}

/** `shown` is a side's place, WILD or SCORE. A wide screen has room for the rest beside it. */
export function board(game, { shown, show, end }) {
  const isOwn = (side) => side.place === game.setup.place;
  const creatures = game.figuresOf(WILD).filter((creature) => creature.onTable).length;
  const endButton = game.mayTap && !game.count("ended") && button("btn.btn-quiet.w-100.mb-2", "End the game", end);
  const parts = [
    ...[...game.sides]
      .sort((one, other) => isOwn(other) - isOwn(one))
      .map((side) => ({
        key: String(side.place),
        title: side.name,
        style: `school-${side.school}`,
        draw: () => sidePanel(game, side),
      })),
    {
      key: WILD,
      title: creatures ? `Creatures (${creatures})` : "Creatures",
      style: "fixed",
      draw: () => creaturePanel(game),
    },
    { key: SCORE, title: "Score", style: "fixed", draw: () => [endButton, scorePanel(game)] },
  ];
  const beside = matchMedia("(min-width: 62rem)").matches && parts.find(({ key }) => key !== shown);
  const columns = parts.filter((part) => part.key === shown || part === beside);
  return [
    h(
      `nav.sides.${game.sides.length > 2 ? "crowded" : ""}`,
      { "aria-label": "Sides" },
      parts.map(({ key, title, style }) =>
        button(style, withoutArticle(title), () => show(key), {
          "aria-label": title,
          "aria-pressed": String(columns.some((part) => part.key === key)),
          "data-key": `tab ${key}`,
        }),
      ),
    ),
    game.loose < 0 &&
      h(
        "p.notice.error",
        "More treasure has been taken than was placed. Undo a tap, or add a treasure on the Score tab.",
      ),
    h(
      "div.columns",
      columns.map(({ title, style, draw }) =>
        h(`section.${style}`, { "aria-label": title }, beside && h("h2.ruled.mt-2", title), draw()),
      ),
    ),
  ];
}
