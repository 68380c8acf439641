import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, TREASURE, WITH_A_TREASURE } from "../../frostledger/static/frostledger/companion/game.js";

const SETUP = {
  players: 2,
  treasures: 3,
  xp_for_playing: 40,
  tallies: [{ key: TREASURE, each: 40 }],
  rules: { wounded_at: 4, wounded_penalty: 2, xp_cap_per_game: 150 },
  figures: [{ key: "thug", stats: { move: 6, fight: 2, health: 10 }, feels_wounds: true, treasure_fight: -1 }],
};

const game = (counts) => new Game(SETUP, { counts: new Map(Object.entries(counts)), standing: [] });

test("a figure is wounded at 4 Health and out at 0", () => {
  const thug = (change) => game({ "health/thug": change }).figure("thug");
  assert.deepEqual([thug(-5).penalty, thug(-6).penalty], [0, 2]);
  assert.deepEqual([thug(-12).health, thug(-12).isOut], [0, true]);
});

test("carrying treasure halves Move and lowers Fight", () => {
  assert.deepEqual(game({ "carrying/thug": 1 }).figure("thug").now, { move: 3, fight: 1, health: 10 });
});

test("the game ends when the last treasure leaves", () => {
  assert.equal(game({ "treasure/theirs": 2 }).ending, null);
  assert.match(game({ "treasure/theirs": 2, "left/thug": WITH_A_TREASURE }).ending.text, /last treasure/);
});

test("experience stops at the cap for a game", () => {
  assert.deepEqual([game({ [TREASURE]: 2 }).experience, game({ [TREASURE]: 3 }).experience], [120, 150]);
});
