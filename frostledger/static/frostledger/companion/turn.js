// Setting up, initiative and the four phases.
import { diceSheet } from "./dice.js";
import { button, closeSheet, closing, counted, h, sheet, whileShown } from "./dom.js";
import { WILD } from "./score.js";

const LEADERS = ["wizard", "apprentice"];

/** Rolls until one side is highest. Only those who tie for it roll again. */
function rollOff(game, title, onWinner, among = game.sides, earlier = []) {
  const { turn } = game;
  const asking = { labels: among.map((side) => side.name), note: earlier.length > 0 && "It was a tie, so roll again." };
  const dialog = diceSheet(title, asking, (dice, whose) => {
    const best = among.filter((_, box) => dice[box] === Math.max(...dice));
    const rolls = [...earlier, `${dice.join(dice.length > 2 ? ", " : " to ")}, with ${whose}`];
    return best.length > 1
      ? { text: "A tie", action: "Roll again", next: () => rollOff(game, title, onWinner, best, rolls) }
      : { text: `${best[0].name} wins`, next: () => onWinner(best[0], rolls.slice(-3).join("; then ")) };
  });
  // Both players may have reached for it.
  whileShown(game, dialog, () => game.turn === turn || closeSheet());
}

function nextTurn(game) {
  const turn = game.turn + 1;
  const begin = (first, text) => game.tap(`Turn ${turn}${text}`, { set: { turn, phase: 0, first } });
  if (!game.isContest) return begin(0, ".");
  rollOff(game, `Initiative for turn ${turn}`, (side, rolls) =>
    begin(side.place, `: ${side.name} goes first (${rolls}).`),
  );
}

function setUp(game) {
  const picker = game.sides[game.count("edge") - 1];
  const picks = (side) => `${side.name} picks an edge and deploys first`;
  const rollForEdge = () =>
    rollOff(game, "Who picks a table edge?", (side, rolls) =>
      game.tap(`${picks(side)} (${rolls}).`, { set: { edge: side.place + 1 } }),
    );
  const hasFreeSeat = game.sides.some((side) => side.is_free);
  const invite = () => {
    const invitation = document.getElementById("invitation");
    invitation.open = true;
    invitation.scrollIntoView({ block: "center" });
  };
  return [
    h("h2", "Setting up"),
    h(
      "ul.set-up",
      game.rules.set_up.map((line) => h("li", line)),
    ),
    picker && h("p.outcome.mb-2", `${picks(picker)}.`),
    game.mayTap &&
      h(
        "div.buttons",
        hasFreeSeat && button("btn.btn-quiet", "Invite by QR code", invite),
        !picker && game.isContest && button("btn.btn-quiet", "Roll for table edge", rollForEdge),
        button("btn.btn-primary", "Start turn 1", () => nextTurn(game), { "data-key": "turn" }),
      ),
  ];
}

export const isCreaturePhase = (game) => game.turn > 0 && game.count("phase") === game.rules.phases.length - 1;

function whoActs(game) {
  const waiting = (figures) => figures.filter((figure) => figure.onTable && !figure.hasActivated);
  const leader = LEADERS[game.count("phase")];
  if (isCreaturePhase(game)) {
    const names = waiting(game.figuresOf(WILD)).map((creature) => creature.name);
    return names.length ? `To act: ${names.join(", ")}.` : "No creature is left to act.";
  }
  const own = game.sides[game.setup.place];
  const leading = game.isContest && game.sides[game.count("first")];
  const first = leading ? `${leading === own ? "You go" : `${leading.name} goes`} first. ` : "";
  if (!own) return `${first}${counted(game.treasureOnTable, "treasure")} on the table.`;
  const isSkipped = leader && !own.figures.some((figure) => figure.role === leader && figure.onTable);
  return (
    first +
    (isSkipped
      ? `You have no ${leader}, so skip this phase.`
      : `${waiting(own.figures).length} of your figures to act.`)
  );
}

function explain(game) {
  sheet("Turn sequence", () => [
    h(
      "dl",
      game.rules.phases.map(([name, text]) => [h("dt", `${name} phase`), h("dd", text)]),
    ),
    h("p.aside", game.rules.actions),
    game.mayTap &&
      button(
        "btn.btn-quiet.w-100",
        "Skip to a new turn",
        closing(() => nextTurn(game)),
      ),
  ]);
}

export function turnPanel(game) {
  if (game.count("ended")) return null;
  if (!game.turn) return h("section.panel", setUp(game));
  const { phases } = game.rules;
  const phase = Math.min(Math.max(game.count("phase"), 0), phases.length - 1);
  const next = isCreaturePhase(game)
    ? () => nextTurn(game)
    : () => game.tap(`${phases[phase + 1][0]} phase.`, { set: { phase: phase + 1 }, routine: true });
  return h(
    "section.panel.turn",
    button(
      "grow",
      [h("strong", `Turn ${game.turn} · ${phases[phase][0]} phase`), h("small", whoActs(game))],
      () => explain(game),
      { "data-key": "phases" },
    ),
    game.mayTap &&
      button("btn.btn-primary.px-2", isCreaturePhase(game) ? "New turn" : "Next phase", next, { "data-key": "turn" }),
  );
}
