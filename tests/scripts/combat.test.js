import assert from "node:assert/strict";
import { test } from "node:test";
import { bonuses, everyOutcome, resolve } from "../../frostledger/static/frostledger/companion/combat.js";

const RULES = { support_bonus: 2, support_cancels_out: true, max_support_bonus: 6, max_roll_bonus: 10 };
const SIDE = { bonus: 0, supporters: 0, damage: 0, damage_times: 1, guard: 0, armour: 10 };

const contest = (attacker, defender, { isShot = false, ...rules } = {}) => ({
  rules: { ...RULES, critical_hits: false, ...rules },
  sides: [attacker, defender].map((side) => ({ ...SIDE, ...side })),
  isShot,
});

test("supporters cancel out, and bonuses stop at their caps", () => {
  assert.deepEqual(bonuses(contest({ supporters: 3 }, { supporters: 1 })), [4, 0]);
  assert.deepEqual(bonuses(contest({ supporters: 5 }, { bonus: 12 })), [6, 10]);
});

test("the winner deals its total and its weapon's damage, less the loser's armour", () => {
  assert.deepEqual(resolve(contest({ bonus: 3, damage: 2 }, { armour: 11 }), [12, 14]).dealt, [6, 0]);
});

test("a tied fight hurts both, and a tied shot misses", () => {
  assert.deepEqual(resolve(contest({}, {}), [15, 15]).dealt, [5, 5]);
  assert.deepEqual(resolve(contest({}, {}, { isShot: true }), [15, 15]).dealt, [0, 0]);
});

test("a critical hit beats a higher total and deals double", () => {
  assert.deepEqual(resolve(contest({}, { bonus: 5 }, { critical_hits: true }), [20, 19]).dealt, [20, 0]);
});

test("an even shot hits on 190 of the 400 pairs of dice", () => {
  const outcomes = everyOutcome(contest({}, {}, { isShot: true }));
  assert.equal(outcomes.length, 400);
  assert.equal(outcomes.filter(({ strikes }) => strikes[0]).length, 190);
});
