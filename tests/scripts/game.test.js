import assert from "node:assert/strict";
import { test } from "node:test";
import { castingOf } from "../../frostledger/static/frostledger/companion/casting.js";
import { Game } from "../../frostledger/static/frostledger/companion/game.js";
import { WITH_A_TREASURE } from "../../frostledger/static/frostledger/companion/score.js";

const RULES = { wounded_at: 4, wounded_penalty: -2, loose_treasure_roll: 15, health_to_empower: 1 };
const SETUP = { treasures: 3, place: 0, bestiary: [], rules: RULES };
const thug = (key) => ({
  key,
  role: "soldier",
  stats: { move: 6, fight: 2, health: 10 },
  weapons: [],
  feels_wounds: true,
  treasure_fight: -1,
});
const SIDES = ["0-1", "1-1"].map((key) => ({ name: key, figures: [thug(key)], bounties: {} }));

const game = (set, setup) => new Game({ ...SETUP, ...setup }, { sides: SIDES, taps: [{ id: "a", clock: 1, set }] });

test("a figure is wounded at 4 Health and out at 0", () => {
  const hurt = (change) => game({ "health/0-1": change }).figure("0-1");
  assert.deepEqual([hurt(-5).penalty, hurt(-6).penalty], [0, -2]);
  assert.deepEqual([hurt(-12).health, hurt(-12).isOut], [0, true]);
});

test("carrying treasure halves Move and lowers Fight", () => {
  assert.deepEqual(game({ "carrying/0-1": 1 }).figure("0-1").now, { move: 3, fight: 1, health: 10 });
});

test("the game ends when the last treasure leaves", () => {
  const theirs = { "side/1/tally/treasure_recovered": 2 };
  assert.equal(game(theirs).ending, null);
  assert.match(game({ ...theirs, "left/0-1": WITH_A_TREASURE }).ending.text, /last treasure/);
});

test("the last side keeps what it carries and rolls for the rest, unless the game is co-operative", () => {
  const table = { "down/1-1": 1, "carrying/0-1": 1 };
  const { last, sure, loose } = game(table).ending;
  assert.deepEqual([last.place, sure, loose], [0, 1, 2]);
  assert.equal(game(table, { cooperative: true }).ending, null);
});

test("a caster cannot empower down to 0 Health, counting the spell's own cost", () => {
  const rules = { ...RULES, failure_damage: [[5, 1]] };
  const { empowered, short, cost } = castingOf(rules, { needs: 18, health_each_try: 1 }, 5, 10, 8);
  assert.deepEqual([empowered, short, cost], [3, 5, 5]);
});
