// A figure's sheet: its Health, what it can do, whom it can attack, and its gear.
import { chooseSpell } from "./casting.js";
import {
  button,
  closeSheet,
  closing,
  counter,
  fill,
  following,
  h,
  numberField,
  selectField,
  sheet,
  signed,
  whileShown,
} from "./dom.js";
import { offerEncounter } from "./encounters.js";
import { targets } from "./fighting.js";
import { STATS } from "./game.js";
import { conditionOf, shiftOf, written } from "./rows.js";
import { WITH_A_TREASURE } from "./score.js";

const MOST_CHANGE = 10;

function statLine(figure) {
  return h(
    "span.stats",
    Object.entries(STATS).map(([stat, name]) =>
      h(`span.${shiftOf(figure, stat)}`, h("abbr", { title: name }, name[0]), h("b", written(stat, figure.now[stat]))),
    ),
  );
}

function healthRow(game, figure) {
  const to = (health) =>
    game.mayTap &&
    health >= 0 &&
    health <= figure.now.health &&
    (() =>
      game.tap(`${game.nameOf(figure)} is ${health ? `on ${health} Health` : "out of action"}.`, {
        add: health ? game.healthChange(figure, health) : {},
        set: health && !figure.isOut ? {} : { [`down/${figure.key}`]: Number(!health) },
      }));
  const wound = figure.isWounded && `one action, and ${signed(figure.penalty)} to rolls`;
  return h(
    "div.setting",
    h("span.grow", h("strong", "Health"), h("small", [conditionOf(game, figure), wound].filter(Boolean).join(": "))),
    counter(`health ${figure.key}`, `Health of ${figure.name}`, figure.health, {
      less: to(figure.health - 1),
      more: to(figure.health + 1),
    }),
  );
}

function leave(game, figure) {
  game.tap(`${game.nameOf(figure)} left the table${figure.isCarrying ? " with a treasure" : ""}.`, {
    set: { [`left/${figure.key}`]: figure.isCarrying ? WITH_A_TREASURE : 1 },
  });
}

function liftOrDrop(game, figure) {
  game.tap(`${game.nameOf(figure)} ${figure.isCarrying ? "dropped" : "picked up"} a treasure.`, {
    set: { [`carrying/${figure.key}`]: Number(!figure.isCarrying) },
  });
  if (!figure.isCarrying) offerEncounter(game);
}

function doings(game, figure) {
  const once = (action) => closing(() => action(game, figure));
  const chip = (label, action, more = {}) => button("chip", label, action, { "data-key": label, ...more });
  if (figure.hasLeft) {
    const back = () =>
      game.tap(`${game.nameOf(figure)} had not left the table.`, { set: { [`left/${figure.key}`]: 0 } });
    return h("div.doings", chip("Bring back", back));
  }
  const noneLoose = figure.carries_treasure && !figure.isCarrying && game.loose <= 0;
  return (
    figure.onTable && [
      h(
        "div.doings",
        figure.spells.length > 0 && chip("Cast", () => chooseSpell(game, figure.key)),
        figure.carries_treasure &&
          chip(figure.isCarrying ? "Drop treasure" : "Pick up treasure", once(liftOrDrop), { disabled: noneLoose }),
        !figure.isCarrying && chip("Move off table", once(leave)),
      ),
      noneLoose &&
        h("small.why", "There is no treasure to pick up. If the scenario adds one, add it on the Score tab."),
      figure.isCarrying && button("btn.btn-primary.w-100.mt-2", "Carry the treasure off", once(leave)),
      h("h3.ruled", "Attack"),
      targets(game, figure),
    ]
  );
}

function itemRow(game, figure, item) {
  const key = `side/${figure.side}/used/${item.id}`;
  const used = Math.min(game.count(key), item.uses);
  const use = (by) =>
    game.mayTap &&
    (() =>
      game.tap(`${game.nameOf(figure)} ${by > 0 ? "used" : "did not use"} ${item.name}.`, {
        add: { [key]: used + by - game.count(key) },
      }));
  const control =
    item.uses > 1
      ? counter(item.id, `Charges left in ${item.name}`, item.uses - used, {
          less: used < item.uses && use(1),
          more: used > 0 && use(-1),
        })
      : item.uses === 1 &&
        button("chip", "Used", use(used ? -1 : 1), {
          "aria-pressed": String(used > 0),
          "aria-label": `Used: ${item.name}`,
          "data-key": item.id,
          disabled: !game.mayTap,
        });
  return h("div.setting", h("span.grow", h("strong", item.name), h("small", item.summary)), control);
}

function gear(game, figure) {
  const bounty = game.sides[game.setup.place]?.bounties[figure.kind];
  const lines = [
    ...figure.notes,
    ...figure.keywords.map((word) => [word, game.setup.keywords[word]].filter(Boolean).join(": ")),
    figure.role === "creature" && bounty && `Killing it is worth ${bounty.terms}.`,
  ].filter(Boolean);
  return (
    lines.length + figure.items.length > 0 && [
      h("h3.ruled", "Gear and traits"),
      lines.map((line) => h("p.aside.mb-1", line)),
      figure.items.map((item) => itemRow(game, figure, item)),
    ]
  );
}

function changeRow(game, figure, stat) {
  const key = `change/${figure.key}/${stat}`;
  // More Health to have is more Health now.
  const by = (amount) =>
    Math.abs(game.count(key) + amount) <= MOST_CHANGE &&
    (stat !== "health" || figure.health + amount > 0) &&
    (() =>
      game.tap(`${game.nameOf(figure)} has ${signed(amount)} ${STATS[stat]}.`, {
        add: { [key]: amount, ...(stat === "health" && { [`health/${figure.key}`]: amount }) },
      }));
  return h(
    "div.setting",
    h("span.grow", stat === "health" ? "Full Health" : STATS[stat]),
    counter(key, `${STATS[stat]}, this game`, signed(game.count(key)), { less: by(-1), more: by(1) }),
  );
}

/** For a fall, a spell or a fight that was worked out by hand. For a casualty, it says who did it. */
function harm(game, key) {
  const { isOut } = game.figure(key);
  const damage = numberField("Damage taken", { max: 99 });
  const others = game.figures.filter((other) => other.side !== game.figure(key).side);
  const cause = selectField("Caused by", [["Nobody", null], ...others.map((other) => [game.nameOf(other), other])]);
  const book = (words, changes) => {
    const hits = cause.value ? { [key]: cause.value.key } : {};
    const blame = cause.value ? `, thanks to ${game.nameOf(cause.value)}` : "";
    game.tap(`${game.nameOf(game.figure(key))} ${words}${blame}.`, { ...changes, hits });
    closeSheet();
  };
  const hurt = () => {
    const fate = damage.value < game.figure(key).health ? "" : ", and is out of action";
    const add = { [`health/${key}`]: game.wound(game.figure(key), damage.value) };
    if (damage.value) book(`took ${damage.value} damage${fate}`, { add });
    else damage.input.focus();
  };
  if (isOut)
    return [
      cause.row,
      button("btn.btn-quiet.w-100", "Award the kill", () => cause.value && book("is out of action", {})),
    ];
  return [
    damage.row,
    cause.row,
    h(
      "div.buttons.mt-1",
      button("btn.btn-primary.grow", "Apply damage", hurt),
      button("btn.btn-risky.grow", "Out of action", () => book("is out of action", { set: { [`down/${key}`]: 1 } })),
    ),
  ];
}

/** Drawn again only as the figure goes or comes back, so that typing outlasts the other phone's taps. */
function harmPart(game, key, more) {
  const element = h("div");
  let was;
  const follow = () => {
    const figure = game.figure(key);
    const title = figure && !figure.hasLeft && (figure.isOut ? "Who gets the kill?" : "Other damage");
    if (title !== was) fill(element, title && more(title, harm(game, key)));
    was = title;
  };
  follow();
  whileShown(game, element, follow);
  return element;
}

export function openFigure(game, key) {
  const { name, type, onTable } = game.figure(key);
  // A summoned figure goes if its tap is taken back.
  const part = (draw) => following(game, () => game.figure(key) && draw(game.figure(key)));
  const more = (title, ...parts) => h("details.more", h("summary", title), parts);
  sheet(name.startsWith(type) ? name : `${name}, ${type}`, () => [
    part((figure) => [statLine(figure), healthRow(game, figure), game.mayTap && doings(game, figure)]),
    game.mayTap && harmPart(game, key, more),
    part((figure) => gear(game, figure)),
    game.mayTap &&
      onTable &&
      more(
        "Change stats for this game",
        part((figure) => Object.keys(STATS).map((stat) => changeRow(game, figure, stat))),
      ),
  ]);
}
