// Melee and shooting: the odds beforehand, then the dice, and the damage to both figures.
import { bonuses, everyOutcome, PAIRS, resolve } from "./combat.js";
import { diceField } from "./dice.js";
import {
  button,
  closeSheet,
  h,
  numberField,
  redraw,
  selectField,
  sheet,
  signed,
  tickField,
  whileShown,
} from "./dom.js";
import { typedFoe } from "./foes.js";
import { WILD } from "./score.js";

const KINDS = { melee: "Melee", shoots: "Shoot", shot_at: "Shot at" };

const percent = (count) => `${(count * 100) / PAIRS}%`;
const missile = (name, bonus = 0) => ({ name, is_missile: true, bonus, damage: 0, damage_times: 1, guard: 0 });
const describe = ({ name, damage }) => (damage ? `${name} (damage ${signed(damage)})` : name);

/** An attack with a spell takes the spell's bonus in place of Shoot, so that is taken off again. */
function missilesOf(figure, shoot) {
  const spells = (figure.spells ?? [])
    .filter((spell) => spell.attack != null)
    .map((spell) => missile(spell.name, spell.attack - shoot));
  return [...figure.weapons.filter((weapon) => weapon.is_missile), ...spells, missile("Another attack, at +0", -shoot)];
}

class Fight {
  /** With no `foeKey`, the foe's numbers are typed. */
  constructor(game, key, foeKey, spell) {
    Object.assign(this, { game, key, foeKey, kind: spell ? "shoots" : "melee" });
    const { modifiers } = game.rules;
    this.typed = !foeKey && typedFoe(game);
    // Labels have no room for a warband's name, which only the log needs.
    const [name, foeName] = [this.figure.name, foeKey ? this.foe.name : "Enemy"];
    this.names = [name, foeName === name ? `Enemy ${name}` : foeName];
    const each = (field) => this.names.map(field);
    this.weapons = each((name) => selectField(`${name} uses`, []));
    this.support = each((name) => numberField(`Supporting ${name}`, { max: 9 }));
    this.other = each((name) => numberField(`Other bonus for ${name}`, { min: -20, max: 20 }));
    this.armour = each((name) => numberField(`Extra Armour for ${name}`, { min: -20, max: 20 }));
    this.foeCarries = tickField("The enemy carries treasure");
    this.cover = selectField("Cover", [
      ["None", 0],
      ...["light", "heavy"].map((cover) => [
        `${modifiers[cover].name} (${signed(modifiers[cover].amount)})`,
        modifiers[cover].amount,
      ]),
    ]);
    this.intervening = numberField(modifiers.intervening.name, { max: 20, hint: modifiers.intervening.when });
    this.hasty = tickField(`${modifiers.hasty.name}: the shooter has moved`);
    this.large = tickField(modifiers.large.name);
    this.dice = diceField(this.names);
    this.kill = tickField("This puts the enemy out of action");
    [this.tabs, this.reminders, this.odds, this.result] = [h("div.kinds"), h("div"), h("div"), h("footer")];
    this.offerWeapons();
    this.tabs.hidden = Boolean(spell);
    if (spell)
      this.weapons[0].input.selectedIndex = missilesOf(this.figure, 0).findIndex(
        (weapon) => weapon.name === spell.name,
      );
    this.update();
    whileShown(game, this.tabs, () => (this.figure && this.foe ? this.update() : closeSheet()));
  }

  get figure() {
    return this.game.figure(this.key);
  }

  get foe() {
    return this.typed ? this.typed.value : this.game.figure(this.foeKey);
  }

  get page() {
    const rows = (...fields) => fields.map((field) => field.row);
    return h(
      "div",
      { oninput: ({ target }) => target === this.kill.input || this.update() },
      this.tabs,
      rows(this.typed, ...this.weapons, ...this.support, this.cover, this.intervening, this.hasty),
      this.reminders,
      h(
        "details.more",
        h("summary", "Other modifiers"),
        rows(this.typed && this.foeCarries, this.large, ...this.other, ...this.armour),
      ),
      this.odds,
      this.dice.row,
      this.result,
    );
  }

  offerWeapons() {
    const { figure, foe, kind } = this;
    // A typed Shoot is the whole of its attack, whatever it shoots with.
    const shots = [kind === "shoots" && missilesOf(figure, figure.now.shoot), kind === "shot_at" && missilesOf(foe, 0)];
    [figure, foe].forEach(({ weapons }, place) => {
      const offered = shots[place] || weapons.filter((weapon) => !weapon.is_missile);
      this.weapons[place].offer(offered.map((weapon) => [describe(weapon), weapon]));
    });
    this.large.input.checked = Boolean(kind === "shoots" ? foe.is_large : figure.is_large);
  }

  /** `mine` is the place of the figure that was tapped among its sides. */
  get contest() {
    const { kind } = this;
    const { modifiers, treasure_fight } = this.game.rules;
    const cover =
      this.cover.value +
      this.intervening.value * modifiers.intervening.amount +
      this.hasty.value * modifiers.hasty.amount +
      this.large.value * modifiers.large.amount;
    const roles = { melee: ["fight", "fight"], shoots: ["shoot", "target"], shot_at: ["target", "shoot"] }[kind];
    const burdens = [0, this.foeCarries.value && roles[1] !== "shoot" ? treasure_fight : 0];
    const sides = [this.figure, this.foe].map(({ now, penalty }, place) => {
      const weapon = this.weapons[place].value;
      const stat = roles[place] === "target" ? now.fight + cover : now[roles[place]] + weapon.bonus;
      return {
        ...weapon,
        bonus: stat + penalty + burdens[place] + this.other[place].value,
        armour: now.armour + this.armour[place].value,
        supporters: this.support[place].value,
      };
    });
    const mine = Number(kind === "shot_at");
    return { rules: this.game.rules, sides: mine ? sides.reverse() : sides, isShot: kind !== "melee", mine };
  }

  update() {
    const { kind, typed, weapons } = this;
    const choose = (key) => () => {
      this.kind = key;
      this.offerWeapons();
      this.update();
    };
    redraw(
      this.tabs,
      Object.entries(KINDS)
        .filter(([key]) => typed || key !== "shot_at")
        .map(([key, name]) =>
          button("chip", name, choose(key), { "aria-pressed": String(key === kind), "data-key": key }),
        ),
    );
    if (typed) typed.ask(kind === "shot_at" ? ["shoot"] : ["fight", "armour"]);
    for (const field of this.support) field.row.hidden = kind !== "melee";
    for (const field of [this.cover, this.intervening, this.hasty, this.large]) field.row.hidden = kind === "melee";
    weapons[0].row.hidden = kind === "shot_at" || (kind === "melee" && weapons[0].input.length < 2);
    weapons[1].row.hidden = kind === "shoots" || weapons[1].input.length < 2;
    redraw(
      this.reminders,
      [this.figure, this.foe].map((figure, place) => [
        figure.items
          .filter((item) => item.is_situational)
          .map((item) => h("small.why", `${item.name}: ${item.summary}`)),
        figure.keywords?.length > 0 && h("small.why", `${this.names[place]}: ${figure.keywords.join(", ")}`),
      ]),
    );
    this.drawOdds(this.contest);
    this.drawResult(this.contest);
  }

  drawOdds(contest) {
    const outcomes = everyOutcome(contest);
    const chance = (test) => h("td.num", percent(outcomes.filter(test).length));
    const line = (name, side, health) =>
      h(
        "tr",
        h("th", { scope: "row" }, name, " ", signed(bonuses(contest)[side])),
        contest.isShot && side
          ? h("td.aside", { colspan: 3 }, "to defend")
          : [
              chance(({ strikes }) => strikes[side]),
              chance(({ dealt }) => dealt[side] > 0),
              health ? chance(({ dealt }) => dealt[side] >= health) : h("td.num", "–"),
            ],
      );
    const heads = ["Odds", "Hits", "Hurts", "Kills"].map((title, column) =>
      h(`th.${column ? "num" : ""}`, { scope: "col" }, title),
    );
    const lines = [
      line(this.names[0], contest.mine, this.foe.health),
      line(this.names[1], 1 - contest.mine, this.figure.health),
    ];
    redraw(this.odds, h("table.ledger.odds-table", h("thead", h("tr", heads)), h("tbody", lines)));
  }

  drawResult(contest) {
    const { game, figure, foe, typed } = this;
    const gone = [figure, foe].find((each) => each.key && !each.onTable);
    if (gone)
      return redraw(
        this.result,
        h(
          "p.problem",
          { role: "alert" },
          `${game.nameOf(gone)} is no longer on the table. Has the other phone entered this fight?`,
        ),
      );
    if (!this.dice.value) return redraw(this.result);
    const { mine } = contest;
    const { totals, strikes, dealt } = resolve(contest, mine ? this.dice.value.reverse() : this.dice.value);
    const names = [game.nameOf(figure), typed ? foe.name.toLowerCase() : game.nameOf(foe)];
    const blows = [
      { striker: figure, target: foe, lands: strikes[mine], damage: dealt[mine] },
      { striker: foe, target: figure, lands: strikes[1 - mine], damage: dealt[1 - mine] },
    ];
    const sentences = blows.flatMap(({ target, lands, damage }, place) => [
      lands && `${names[place]} hits ${names[1 - place]} for ${damage || "no"} damage.`,
      target.key && damage >= target.health && `${target.name} is out of action.`,
    ]);
    const told = sentences.filter(Boolean);
    const story = (told.length ? told : [`${names[mine]} misses ${names[1 - mine]}.`])
      .map((sentence) => sentence[0].toUpperCase() + sentence.slice(1))
      .join(" ");
    const score = `${totals[mine]} against ${totals[1 - mine]}`;
    const mayKill = typed && blows[0].damage > 0;
    const book = () => {
      const isKill = mayKill && this.kill.value;
      const wounds = blows.filter(({ target, damage }) => target.key && damage > 0);
      const add = Object.fromEntries(
        wounds.map(({ target, damage }) => [`health/${target.key}`, game.wound(target, damage)]),
      );
      const hits = wounds.filter(({ striker }) => striker.key).map(({ striker, target }) => [target.key, striker.key]);
      if (isKill) add[`slew/${figure.key}/${foe.role}`] = 1;
      const weapon = contest.isShot ? `${this.weapons[mine].value.name}: ` : "";
      closeSheet();
      game.tap(`${weapon}${story}${isKill ? " That puts it out." : ""} ${score}, with ${this.dice.whose}.`, {
        add,
        hits: Object.fromEntries(hits),
        set: this.kind === "shoots" || figure.side === WILD ? game.activation(figure) : {},
      });
    };
    redraw(
      this.result,
      h("div.answer", { role: "status" }, h("b", score), h("span", story)),
      mayKill && this.kill.row,
      button("btn.btn-primary.w-100.mt-2", "Confirm", book, { "data-key": "confirm" }),
    );
  }
}

/** A button for each figure that this one could attack. With a spell, each opens as that spell's attack. */
export function targets(game, figure, spell) {
  const attack = (foe) => () =>
    sheet(
      `${figure.name} ${spell ? `uses ${spell.name}` : "attacks"}`,
      () => new Fight(game, figure.key, foe?.key, spell).page,
    );
  const foes = game.foesOf(figure);
  const sides = [...new Set(foes.map((foe) => foe.side))];
  return [
    sides.map((side) => [
      sides.length > 1 && h("small.fw-bold", game.sides[side]?.name ?? "Creatures"),
      h(
        "div.targets",
        foes
          .filter((foe) => foe.side === side)
          .map((foe) =>
            button(
              "chip",
              [h("span", foe.name, !foe.name.startsWith(foe.type) && h("small", foe.type)), h("b", foe.health)],
              attack(foe),
              { "data-key": `attack ${foe.key}` },
            ),
          ),
      ),
    ]),
    button("btn.btn-quiet.w-100", foes.length ? "Someone else" : "Enter an enemy's stats", attack(null), {
      "data-key": "typed",
    }),
  ];
}
