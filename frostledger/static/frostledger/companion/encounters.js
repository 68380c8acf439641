// Random encounters: whether something comes, and then what, a table at a time.
import { diceField } from "./dice.js";
import { button, clamp, closeSheet, closing, h, redraw, sheet } from "./dom.js";
import { WILD } from "./score.js";
import { arrivals, namesIn } from "./summoning.js";

const MOST_IN_A_TAP = 20;

/** `outcome(roll)` gives {text, action, next}. */
function step(title, label, sides, note, outcome) {
  sheet(title, () => {
    const [die, result] = [diceField([label], sides), h("footer")];
    const update = () => {
      if (!die.value) return redraw(result);
      const { text, action, next } = outcome(die.value[0]);
      redraw(
        result,
        h("div.answer.mb-2", { role: "status" }, h("b", text)),
        button("btn.btn-primary.w-100", action, next),
      );
    };
    return h("div", { oninput: update }, h("p.aside", note), die.row, result);
  });
}

export function rollEncounter(game, name = game.setup.encounters.first, rolls = [], modifier = 0) {
  const { tables } = game.setup.encounters;
  const { die, rows } = tables[name];
  step(name, "The roll", die, "What comes?", (roll) => {
    const total = clamp(roll + modifier, 1, rows[rows.length - 1].roll[1]);
    const row = rows.find(({ roll: [low, high] }) => low <= total && total <= high);
    const sofar = [...rolls, roll];
    if (tables[row.table])
      return {
        text: row.table,
        action: "Roll on that",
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
    const next = () => {
      closeSheet();
      game.tap(`Encounter (rolled ${sofar.join(", ")}): ${text || "nothing"}.`, { set });
    };
    return { text: text || "Nothing", action: "Confirm", next };
  });
}

export function offerEncounter(game) {
  if (!game.setup.encounters) return;
  const { needs, first } = game.setup.encounters;
  const note = `Something comes on ${needs} or more. Close this if that treasure has been lifted before.`;
  step("An encounter?", `Needs ${needs}`, 20, note, (roll) =>
    roll >= needs
      ? { text: "Something comes", action: "See what", next: () => rollEncounter(game, first, [roll]) }
      : {
          text: "All is quiet",
          action: "Confirm",
          next: closing(() => game.tap(`No encounter (rolled ${roll}).`, {})),
        },
  );
}
