// Random encounters: whether something comes, and then what, a table at a time.
import { diceSheet } from "./dice.js";
import { clamp } from "./dom.js";
import { WILD } from "./score.js";
import { arrivals, namesIn } from "./summoning.js";

const MOST_IN_A_TAP = 20;

export function rollEncounter(game, name = game.setup.encounters.first, rolls = [], modifier = 0) {
  const { tables } = game.setup.encounters;
  const { die, rows } = tables[name];
  diceSheet(name, { labels: ["The roll"], sides: die, note: "Roll to see what appears." }, ([roll]) => {
    const total = clamp(roll + modifier, 1, rows[rows.length - 1].roll[1]);
    const row = rows.find(({ roll: [low, high] }) => low <= total && total <= high);
    const sofar = [...rolls, roll];
    if (tables[row.table])
      return {
        text: row.table,
        action: "Roll on that table",
        next: () => rollEncounter(game, row.table, sofar, row.modifier),
      };
    const kinds = Object.entries(row.creatures).flatMap(([kind, count]) =>
      Array(count).fill(game.setup.bestiary.find((each) => each.name === kind)),
    );
    const set = arrivals(game, WILD, kinds.filter(Boolean).slice(0, MOST_IN_A_TAP));
    // A table may name a creature from a book that is off.
    const unknown = Object.keys(row.creatures).filter(
      (kind) => !game.setup.bestiary.some((each) => each.name === kind),
    );
    const text = [namesIn(set), ...unknown.map((kind) => `${kind} (add it yourself)`), row.text]
      .filter(Boolean)
      .join("; ");
    const next = () => game.tap(`Encounter (rolled ${sofar.join(", ")}): ${text || "nothing"}.`, { set });
    return { text: text || "Nothing", next };
  });
}

export function offerEncounter(game) {
  if (!game.setup.encounters) return;
  const { needs, first } = game.setup.encounters;
  const note = `A creature appears on ${needs} or more. Close this if the treasure has been picked up before.`;
  diceSheet("Random encounter", { labels: ["The roll"], note }, ([roll]) =>
    roll >= needs
      ? { text: "Something appears", action: "Roll for the creature", next: () => rollEncounter(game, first, [roll]) }
      : { text: "Nothing appears", next: () => game.tap(`No encounter (rolled ${roll}).`, {}) },
  );
}
