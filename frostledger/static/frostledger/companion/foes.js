// A figure that the site does not know, whose numbers are typed.
import { h, numberField, selectField } from "./dom.js";

const ROLES = {
  soldier: "An enemy soldier",
  apprentice: "An enemy apprentice",
  wizard: "An enemy wizard",
  creature: "A creature",
};

// The last foe is offered again, since fights go on for several turns.
let last = { place: 0, fight: 2, shoot: 0, armour: 10 };

export function typedFoe(game) {
  const weapons = game.rules.weapons
    .map(({ name, use, damage, guard }) => ({
      name,
      is_missile: use === "missile",
      bonus: 0,
      damage,
      damage_times: 1,
      guard,
    }))
    .sort((one, other) => Math.abs(one.damage) - Math.abs(other.damage));
  const who = selectField(
    "Against",
    Object.entries(ROLES).map(([role, name]) => [name, { role, name }]),
  );
  const numbers = {
    fight: numberField("Enemy's Fight", { value: last.fight, min: -20, max: 20 }),
    shoot: numberField("Enemy's Shoot", { value: last.shoot, min: -20, max: 20 }),
    armour: numberField("Enemy's Armour", { value: last.armour, max: 40 }),
  };
  who.input.selectedIndex = last.place;
  return {
    row: h(
      "div",
      who.row,
      Object.values(numbers).map((field) => field.row),
    ),
    /** Shows only the numbers that this kind of fight needs. */
    ask(stats) {
      for (const [stat, field] of Object.entries(numbers)) field.row.hidden = !stats.includes(stat);
    },
    get value() {
      const now = Object.fromEntries(Object.entries(numbers).map(([stat, field]) => [stat, field.value]));
      last = { place: who.input.selectedIndex, ...now };
      return { now, weapons, penalty: 0, items: [], ...who.value };
    },
  };
}
