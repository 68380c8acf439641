// The bar at the foot of the page: the latest tap, any trouble in sending, and the ending.
import { button, counted, following, h, sheet } from "./dom.js";

function history(game) {
  const senderOf = (tap) => game.sides[tap.by ?? game.setup.place]?.name;
  const draw = () => {
    const { taps, unsent } = game.log;
    const undoing = new Map(taps.map((tap) => [tap.undoes, tap]));
    const row = (tap) => {
      const undo = undoing.get(tap.id);
      const who = [game.sides.length > 1 && `Tapped by ${senderOf(tap)}.`, undo && `Undone by ${senderOf(undo)}.`];
      return h(
        "li",
        h(
          "span.grow",
          h(undo ? "s" : "span", tap.text),
          " ",
          unsent.includes(tap) && h("span.tag.over", "Unsent"),
          h("small", who.filter(Boolean).join(" ")),
        ),
        game.mayTap &&
          !undo &&
          button("btn.btn-quiet", "Undo", () => game.log.takeBack(tap), {
            "aria-label": `Undo: ${tap.text}`,
          }),
      );
    };
    const listed = taps.filter((tap) => !tap.undoes).reverse();
    return h("ol.lines", listed.map(row));
  };
  sheet("Game log", () => following(game, draw));
}

function status({ log, setup }, isLeaving) {
  const waiting = log.unsent.length;
  const lost = waiting > 0 && `, so ${counted(waiting, "tap")} could not be saved`;
  if (log.isOver)
    return h(
      "span.unsent",
      `You have already recorded or left this game${lost || ""}. `,
      h("a", { href: `${setup.urls.play}?now` }, "Continue"),
    );
  if (!log.trouble) return isLeaving && waiting > 0 && h("span.unsent", "Sending the last taps…");
  const keeping = log.isKept ? "Saved on this phone." : "Keep this page open.";
  return h(
    "span.unsent",
    log.line.trouble && h("span.tag.over", waiting ? `${counted(waiting, "tap")} unsent` : "Not updating"),
    " ",
    log.trouble,
    " ",
    waiting > 0 && (isLeaving ? "The post-game opens when they are sent." : keeping),
  );
}

function endingNotice(game, { end, leaveFor }) {
  const { ending, endingTaps } = game;
  const reports = game.sides.filter((side) => side.post_game);
  const postGame = (side) =>
    button("btn.btn-primary", reports.length > 1 ? `Post-game: ${side.name}` : "Post-game", () => leaveFor(side));
  const playOn = () => {
    for (const tap of endingTaps) game.log.takeBack(tap);
  };
  return (
    ending &&
    h(
      "div.notice.split",
      h("p.grow", h("strong", "The game is over. "), ending.text),
      game.mayTap &&
        (endingTaps.length
          ? button("btn.btn-quiet", "Keep playing", playOn)
          : button("btn.btn-primary", "End the game", end)),
      game.mayTap && endingTaps.length > 0 && reports.map(postGame),
    )
  );
}

export function bar(game, actions) {
  const { taps } = game.log;
  const latest = taps[taps.length - 1];
  const undone = latest?.undoes && taps.find((tap) => tap.id === latest.undoes);
  const last = game.standing[game.standing.length - 1];
  const undoer = undone && game.sides[latest.by ?? game.setup.place]?.name;
  // Beside word of one that was taken back, the button would take back a tap that is not shown.
  const text = undone ? `${undoer} undid: ${undone.text}` : (last?.text ?? "You can undo anything you tap.");
  return [
    endingNotice(game, actions),
    h("div.grow", { role: "status" }, status(game, actions.isLeaving), h("small.last", text)),
    latest &&
      button("btn.btn-quiet.px-2", "Log", () => history(game), { "aria-label": "Log of all taps", "data-key": "log" }),
    game.mayTap &&
      last &&
      !undone &&
      button("btn.btn-quiet.px-2", "Undo", () => game.log.takeBack(last), { "data-key": "take back" }),
  ];
}
