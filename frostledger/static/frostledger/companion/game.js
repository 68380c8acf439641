// The table as the taps have left it: its sides, figures, turn, treasure and ending.
import { clamp, counted } from "./dom.js";
import { RECOVERED, Replay, scores, sideOf, standing, WILD } from "./score.js";

export const STATS = { move: "Move", fight: "Fight", shoot: "Shoot", armour: "Armour", will: "Will", health: "Health" };

const OWN_WEAPONS = { name: "Its own weapons", is_missile: false, bonus: 0, damage: 0, damage_times: 1, guard: 0 };

export class Game {
  /** For each part of a sheet that follows the game, the function that updates it. */
  watchers = new Map();

  constructor(setup, log) {
    Object.assign(this, { setup, log, rules: setup.rules });
    this.recount();
  }

  recount() {
    const { sides, taps } = this.log;
    this.standing = standing(taps);
    this.replay = new Replay(sides, taps);
    this.figures = [...this.replay.figures.values()].map((figure) => this.asItStands(this.withItsKind(figure)));
    const scored = scores(sides, this.replay, this.setup);
    this.sides = sides.map((side, place) => {
      const figures = this.figuresOf(place);
      const isKnown = side.figures.length > 0;
      const isMarkedGone = this.count(`side/${place}/gone`) > 0;
      return {
        ...side,
        ...scored[place],
        place,
        figures,
        isKnown,
        isMarkedGone,
        stands: !isMarkedGone && (!isKnown || figures.some((figure) => figure.onTable)),
        recovered: scored[place].counts.of(RECOVERED),
        carried: figures.filter((figure) => figure.isCarrying).length,
      };
    });
  }

  count = (key) => this.replay.counts.of(key);
  tap = (text, changes) => this.log.tap(text, changes);
  figure = (key) => this.figures.find((figure) => figure.key === key);
  figuresOf = (place) => this.figures.filter((figure) => figure.side === String(place));
  activation = (figure) => ({ [`activated/${figure.key}`]: this.turn });

  withItsKind(figure) {
    if (figure.weapons) return figure;
    const kinds = [...(this.log.sides[sideOf(figure.key)]?.summonable ?? []), ...this.setup.bestiary];
    const typed = {
      type: figure.role === "creature" ? "Creature" : "Summoned",
      weapons: [OWN_WEAPONS],
      carries_treasure: figure.role !== "creature",
      feels_wounds: true,
      treasure_fight: this.rules.treasure_fight,
      items: [],
      notes: [],
      spells: [],
      keywords: [],
    };
    return { ...(kinds.find((kind) => kind.name === figure.kind) ?? typed), ...figure };
  }

  asItStands(figure) {
    const { key } = figure;
    const now = Object.fromEntries(
      Object.entries(figure.stats).map(([stat, value]) => [stat, value + this.count(`change/${key}/${stat}`)]),
    );
    const isOut = this.replay.isOut(key);
    const health = isOut ? 0 : clamp(figure.stats.health + this.count(`health/${key}`), 1, Math.max(1, now.health));
    const hasLeft = !isOut && this.count(`left/${key}`) > 0;
    const onTable = !isOut && !hasLeft;
    const isCarrying = onTable && this.count(`carrying/${key}`) > 0;
    if (isCarrying) Object.assign(now, { move: now.move / 2, fight: now.fight + figure.treasure_fight });
    const isWounded = onTable && figure.feels_wounds && health <= this.rules.wounded_at;
    return {
      ...figure,
      side: sideOf(key),
      now,
      health,
      isOut,
      hasLeft,
      onTable,
      isCarrying,
      isWounded,
      hasActivated: this.turn > 0 && this.count(`activated/${key}`) === this.turn,
      penalty: isWounded ? this.rules.wounded_penalty : 0,
    };
  }

  /** The change to book for a figure to have this Health. Damage past 0 is kept, in case an earlier blow is taken back. */
  healthChange(figure, wanted) {
    return { [`health/${figure.key}`]: wanted - figure.stats.health - this.count(`health/${figure.key}`) };
  }

  /** What to add to its Health for this damage. It may be over full, if a wound was healed and then taken back. */
  wound(figure, damage) {
    const surplus = this.count(`health/${figure.key}`) - this.count(`change/${figure.key}/health`);
    return -damage - Math.max(0, surplus);
  }

  /** Its name, with its side's where another figure on the table shares it. */
  nameOf(figure) {
    const isShared = this.figures.some((other) => other.name === figure.name && other.side !== figure.side);
    return isShared && figure.side !== WILD ? `${figure.name} of ${this.sides[figure.side]?.name}` : figure.name;
  }

  /** Whom it could attack. Allies and its own side are left out. */
  foesOf(figure) {
    const isHostile = (other) => !this.setup.cooperative || [figure.side, other.side].includes(WILD);
    return this.figures.filter((other) => other.onTable && other.side !== figure.side && isHostile(other));
  }

  get mayTap() {
    return this.setup.id != null && !this.log.isOver;
  }

  get isContest() {
    return this.sides.length > 1 && !this.setup.cooperative;
  }

  /** 0 is setting up. */
  get turn() {
    return this.count("turn");
  }

  get placed() {
    return Math.max(0, this.setup.treasures + this.count("treasure/extra"));
  }

  get treasureOnTable() {
    return this.sides.reduce((left, side) => left - side.recovered, this.placed);
  }

  /** On the table, and carried by nobody. It is below 0 if two phones have lifted the last one. */
  get loose() {
    return this.sides.reduce((left, side) => left - side.carried - side.excess, this.treasureOnTable);
  }

  get endingTaps() {
    return this.standing.filter((tap) => tap.set?.ended);
  }

  /** Null while the game goes on. `sure` treasures go to the `last` side, and each `loose` one is rolled for. */
  get ending() {
    const left = this.treasureOnTable;
    const treasure = counted(left, "treasure");
    const standing = this.sides.filter((side) => side.stands);
    if (this.count("ended")) return { text: `${this.treasureScore()}.` };
    if (!left && this.placed) return { text: "The last treasure has left the table." };
    if (!standing.length) return { text: `Nobody has figures on the table. What is left (${treasure}) is lost.` };
    if (!this.isContest || standing.length > 1) return null;
    const [last] = standing;
    const sure = this.rules.loose_treasure_roll === 1 ? left : Math.min(left, last.carried);
    const text = `Only ${last.name} is left, with ${treasure} on the table. That side ${this.rules.last_side_takes}.`;
    return { text, last, sure, loose: left - sure };
  }

  /** `more` is by place. */
  treasureScore(more = []) {
    return this.sides
      .map((side) => `${side.name}: ${counted(side.recovered + (more[side.place] ?? 0), "treasure")}`)
      .join("; ");
  }
}
