// A figure that joins for this game only: a side's own, or an uncontrolled creature.
import { button, closeSheet, h, numberField, selectField, sheet } from "./dom.js";
import { STATS } from "./game.js";
import { newId } from "./log.js";
import { WILD } from "./score.js";

const MOST_AT_ONCE = 12;
const OTHER = { name: "Creature", stats: { move: 6, fight: 0, shoot: 0, armour: 10, will: 0, health: 10 } };

/** The keys that add these kinds to a side, each with a name that none of its figures has. */
export function arrivals(game, side, kinds) {
  const taken = new Set(game.figuresOf(side).map((figure) => figure.name));
  const made = kinds.map(({ name: kind, stats, isTyped }) => {
    let name = kind;
    for (let number = 2; taken.has(name); number++) name = `${kind} ${number}`;
    taken.add(name);
    return [`summoned/${side}-s${newId(5)}`, { name, kind: isTyped ? "" : kind, stats }];
  });
  return Object.fromEntries(made);
}

export const namesIn = (arrived) =>
  Object.values(arrived)
    .map(({ name }) => name)
    .join(", ");

const bookOf = (kind) => kind.book ?? "";

/** `likely` names the kind to offer first. */
export function summon(game, side, likely = side === WILD ? "" : "Zombie") {
  sheet(side === WILD ? "Add a creature" : "Add a figure to this game", () => {
    const all = [...(game.sides[side]?.summonable ?? []), ...game.setup.bestiary];
    const kinds = all
      .filter((kind) => all.find((first) => first.name === kind.name) === kind)
      .sort(
        (one, other) =>
          (other.name === likely) - (one.name === likely) ||
          bookOf(one).localeCompare(bookOf(other)) ||
          one.name.localeCompare(other.name),
      );
    const kind = selectField("Type", [
      ...kinds.map((each) => [each.name, each, bookOf(each)]),
      ["Something else", OTHER, "Your own stats"],
    ]);
    const number = numberField("How many", { value: 1, min: 1, max: MOST_AT_ONCE });
    const fields = Object.entries(STATS).map(([stat, name]) => [
      stat,
      numberField(name, { min: stat === "health" ? 1 : ["move", "armour"].includes(stat) ? 0 : -20, max: 99 }),
    ]);
    const numbers = h(
      "details.more",
      h("summary", "Stats"),
      fields.map(([, field]) => field.row),
    );
    const show = () => {
      for (const [stat, field] of fields) field.value = kind.value.stats[stat];
      numbers.open ||= kind.value === OTHER;
    };
    kind.input.addEventListener("input", show);
    show();
    const add = () => {
      const stats = Object.fromEntries(fields.map(([stat, field]) => [stat, field.value]));
      const one = { name: kind.value.name, stats, isTyped: kind.value === OTHER };
      const set = arrivals(game, side, Array(number.value).fill(one));
      closeSheet();
      game.tap(`${namesIn(set)} joined ${game.sides[side]?.name ?? "the game"}.`, { set });
    };
    return [kind.row, number.row, numbers, h("footer", button("btn.btn-primary.w-100", "Add to the game", add))];
  });
}
