// A side's figures, a line each, so that a whole warband fits on a phone.
import { button, h, plain, signed } from "./dom.js";
import { STATS } from "./game.js";
import { WITH_A_TREASURE } from "./score.js";

export const written = (stat, value) => (["fight", "shoot", "will"].includes(stat) ? signed(value) : plain(value));
export const shiftOf = (figure, stat) => ["down", "", "up"][Math.sign(figure.now[stat] - figure.stats[stat]) + 1];

export function conditionOf(game, figure) {
  if (figure.isOut) return "Out of action";
  if (figure.hasLeft)
    return `Left the table${game.count(`left/${figure.key}`) === WITH_A_TREASURE ? " with a treasure" : ""}`;
  return [figure.isCarrying && "Treasure", figure.isWounded && "Wounded"].filter(Boolean).join(", ");
}

function toggleActivation(game, figure) {
  game.tap(`${game.nameOf(figure)} has ${figure.hasActivated ? "not " : ""}activated.`, {
    set: figure.hasActivated ? { [`activated/${figure.key}`]: 0 } : game.activation(figure),
    routine: true,
  });
}

/** `open` is called with the figure's key. */
export function figureRow(game, figure, open) {
  const { key, name } = figure;
  const condition = conditionOf(game, figure);
  const stats = Object.keys(STATS)
    .filter((stat) => stat !== "health")
    .map((stat) => h(`span.${shiftOf(figure, stat)}`, STATS[stat][0], h("b", written(stat, figure.now[stat]))));
  return h(
    `li.${figure.role}.${figure.onTable ? (figure.hasActivated ? "activated" : "") : "gone"}`,
    { "aria-label": name },
    button("done", "✓", () => toggleActivation(game, figure), {
      "aria-label": `Done: ${name}`,
      "aria-pressed": String(figure.hasActivated),
      "data-key": `done ${key}`,
      disabled: !(game.mayTap && game.turn && figure.onTable),
    }),
    button(
      "who",
      [
        h(
          "span.grow",
          h("span.name", h("strong", name), " ", !name.startsWith(figure.type) && h("span.kind", figure.type)),
          h(
            "small",
            figure.onTable && stats,
            condition && h(`em.${figure.isOut || figure.isWounded ? "injury" : "gold"}`, condition),
          ),
        ),
        !figure.hasLeft &&
          h(
            "span.health",
            h("span.visually-hidden", "Health "),
            h("b", figure.health),
            h("progress", { max: figure.now.health, value: figure.health, "aria-hidden": "true" }),
          ),
      ],
      () => open(key),
      { "data-key": `open ${key}` },
    ),
  );
}
