// Choosing a spell, rolling for it and empowering it.
import { diceField, SIDES } from "./dice.js";
import { button, clamp, closeSheet, following, h, numberField, redraw, sheet, signed, whileShown } from "./dom.js";
import { targets } from "./fighting.js";
import { summon } from "./summoning.js";

const chance = (needs) => `${(clamp(SIDES + 1 - needs, 0, SIDES) * 100) / SIDES}%`;
const needsTag = (needs) => h("span.needs", h("b", needs), h("small", chance(needs)));

/** Cast while setting up, such a spell is out of game: it is not empowered, does no harm and earns nothing. */
function asCastNow(game, spell) {
  const isOutOfGame = !game.turn && spell.needs_before_game != null;
  return isOutOfGame ? { ...spell, isOutOfGame, needs: spell.needs_before_game, earns: false } : spell;
}

/** `roll` has every bonus but empowering. A caster cannot empower down to 0 Health. */
export function castingOf(rules, spell, health, roll, wanted) {
  if (spell.isOutOfGame) return { most: 0, empowered: 0, short: spell.needs - roll, damage: 0, price: 0, cost: 0 };
  const { health_each_try: eachTry = 0, health_if_cast: ifCast = 0 } = spell;
  const affordable = Math.floor((health - 1 - eachTry - ifCast) / rules.health_to_empower);
  const most = Math.max(0, Math.min(affordable, (spell.most ?? Infinity) - roll));
  const empowered = Math.min(wanted, most);
  const short = spell.needs - roll - empowered;
  const damage = rules.failure_damage.find(([least]) => short >= least)?.[1] ?? 0;
  const price = eachTry + (short <= 0 ? ifCast : 0);
  return { most, empowered, short, damage, price, cost: empowered * rules.health_to_empower + damage + price };
}

export function chooseSpell(game, key) {
  const caster = game.figure(key);
  sheet(`${caster.name} casts`, () =>
    h(
      "div.choices",
      caster.spells
        .map((spell) => asCastNow(game, spell))
        .map((spell) =>
          button(
            `choice.spell.school-${spell.school}`,
            [
              h("span.grow", h("strong", spell.name), h("small", spell.summary)),
              needsTag(spell.needs - caster.penalty),
            ],
            () => cast(game, key, spell),
          ),
        ),
    ),
  );
}

function warnings(game, caster, spell) {
  const isOne = (figure) => figure.onTable && figure.role === "summoned" && figure.type === spell.summons;
  const earlier = spell.one_at_a_time && game.figuresOf(caster.side).find(isOne);
  return [
    earlier && h("p.problem", `${earlier.name} is still on the table, and you may have only one at a time.`),
    spell.isOutOfGame &&
      h("p.aside", "Turn 1 has not begun, so this is cast out of game: no harm if it fails, and no experience."),
  ];
}

function cast(game, key, spell) {
  const { name, side } = game.figure(key);
  const rules = { ...game.rules, health_to_empower: game.sides[side].health_to_empower };
  sheet(`${name} casts ${spell.name}`, () => {
    const die = diceField(["The roll"]);
    const bonus = numberField("Other bonus", { min: -20, max: 20, hint: "Power points, a spell or the scenario" });
    const empower = numberField("Empower", { hint: `Each point costs ${rules.health_to_empower} Health` });
    const [heading, result] = [h("div.split-line.mb-2"), h("footer")];

    const book = (casting, thenAttack) => {
      const [caster, worked] = [game.figure(key), casting.short <= 0];
      const text = [
        `${game.nameOf(caster)} ${worked ? "cast" : "failed"} ${spell.name} on a roll of ${die.value[0]} (${die.whose})`,
        casting.empowered && `empowered by ${casting.empowered}`,
        casting.price && `at a cost of ${casting.price} Health`,
        casting.damage && `and took ${casting.damage} damage`,
      ];
      const add = {
        ...(casting.cost > 0 && { [`health/${key}`]: game.wound(caster, casting.cost) }),
        ...(worked && spell.earns && { [`side/${side}/tally/spell_cast`]: 1 }),
        ...(casting.damage > 0 && { [`side/${side}/tally/spell_failed_with_damage`]: 1 }),
      };
      closeSheet();
      game.tap(`${text.filter(Boolean).join(", ")}.`, { add, set: game.activation(caster) });
      if (thenAttack)
        sheet(`${spell.name}: choose a target`, () => following(game, () => targets(game, caster, spell)));
      else if (worked && spell.summons) summon(game, side, spell.summons);
    };

    const update = () => {
      const caster = game.figure(key);
      const extra = bonus.value + caster.penalty;
      redraw(heading, h("span.grow.aside", spell.summary), needsTag(spell.needs - extra));
      empower.row.hidden = !die.value || spell.isOutOfGame;
      if (!die.value) return redraw(result);
      const roll = die.value[0] + extra;
      const casting = castingOf(rules, spell, caster.health, roll, empower.value);
      if (empower.value > casting.most) empower.value = casting.most;
      const worked = casting.short <= 0;
      const couldWork = !worked && casting.empowered + casting.short <= casting.most;
      const left = Math.max(0, caster.health - casting.cost);
      const attacks = worked && spell.attack != null;
      redraw(
        result,
        h(
          "div.answer.mb-2",
          { role: "status" },
          h("b", worked ? "Success" : `Fails by ${casting.short}`),
          h(
            "span",
            `${roll + casting.empowered} against ${spell.needs}. `,
            casting.price > 0 && `Casting costs ${casting.price} Health. `,
            casting.damage > 0 && `The caster takes ${casting.damage} damage. `,
            casting.cost > 0 && (left ? `${name} goes to ${left} Health. ` : `${name} is out of action. `),
            worked && !spell.earns && !spell.isOutOfGame && "No experience: the casting number is too low.",
          ),
        ),
        h(
          "div.buttons",
          couldWork &&
            button("btn.btn-quiet.grow", `Empower ${signed(casting.short)} to cast it`, () => {
              empower.value += casting.short;
              update();
            }),
          attacks &&
            button("btn.btn-primary.grow", `Confirm, and attack at ${signed(spell.attack)}`, () => book(casting, true)),
          button(`btn.grow.${attacks ? "btn-quiet" : "btn-primary"}`, "Confirm", () => book(casting, false)),
        ),
      );
    };
    // Empowering was for the roll as it stood.
    for (const { row } of [die, bonus]) row.addEventListener("input", () => Object.assign(empower, { value: 0 }));
    update();
    whileShown(game, heading, update);
    return h(
      "div",
      { oninput: update },
      heading,
      warnings(game, game.figure(key), spell),
      bonus.row,
      die.row,
      empower.row,
      result,
    );
  });
}
