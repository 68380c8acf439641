// Ending the game, for every side at once.
import { diceField } from "./dice.js";
import { button, closeSheet, counted, h, redraw, selectField, sheet, tickField, whileShown } from "./dom.js";

const EARLY =
  "You are ending early, so only treasure carried off the table counts, unless your scenario says otherwise.";

/** `onward` is called once the ending is tapped. */
export function endGame(game, onward) {
  const { text = EARLY, last, sure = 0, loose = 0 } = game.ending ?? {};
  sheet("End the game", () => {
    const dice = diceField(Array.from({ length: loose }, (_, place) => `Treasure ${place + 1}`));
    const carried = game.sides.reduce((sum, side) => sum + side.carried, 0);
    const keepCarried =
      !game.ending && carried > 0 && tickField(`Each side keeps what it carries (${counted(carried, "treasure")})`);
    const central = selectField("Who has the central treasure?", [
      ["Nobody", null],
      ...game.sides.map((side) => [side.name, side]),
    ]);
    central.row.hidden = !game.setup.has_central;
    const result = h("footer");
    // What it offers is out of date once another phone has tapped.
    whileShown(game, result, () => (game.count("ended") ? closeSheet() : endGame(game, onward)));
    const update = () => {
      if (!dice.value) return redraw(result);
      const won = sure + dice.value.filter((roll) => roll >= game.rules.loose_treasure_roll).length;
      const claims = game.sides.map((side) =>
        side.place === last?.place ? won : keepCarried.value ? side.carried : 0,
      );
      const finish = () => {
        const rolls = loose ? ` (rolled ${dice.value.join(", ")}, with ${dice.whose})` : "";
        const set = game.sides.flatMap(({ place }) => [
          [`side/${place}/claimed`, claims[place]],
          [`side/${place}/central`, Number(central.value?.place === place)],
        ]);
        const score = game.treasureScore(claims);
        closeSheet();
        game.tap(`The game ended${rolls}. ${score}.`, { set: { ...Object.fromEntries(set), ended: 1 } });
        onward();
      };
      const line = (side) => {
        const down = side.figures
          .filter((figure) => figure.isOut && figure.role !== "summoned")
          .map((figure) => figure.name);
        const losses = down.length ? `Out of action: ${down.join(", ")}` : "No casualties";
        const treasure = counted(side.recovered + claims[side.place], "treasure");
        return h("li", h("span.grow", h("strong", side.name), side.isKnown && h("small", losses)), h("b", treasure));
      };
      redraw(
        result,
        h("ul.rows.mb-2", game.sides.map(line)),
        button("btn.btn-primary.w-100", "Go to the post-game", finish),
      );
    };
    update();
    return h("div", { oninput: update }, h("p", text), loose > 0 && dice.row, keepCarried.row, central.row, result);
  });
}
