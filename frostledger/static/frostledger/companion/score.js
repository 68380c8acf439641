// What the taps come to. warbands/rules/_score.py is the same, and says what the keys mean. A test compares them.
export const WILD = "w";
export const WITH_A_TREASURE = 2;
export const RECOVERED = "tally/treasure_recovered";
const CASTERS = ["wizard", "apprentice"];

export const sideOf = (figure) => figure.split("-")[0];
const inOrder = (one, other) => one.clock - other.clock || (one.id < other.id ? -1 : 1);

/** Those that count, in the order that they count in, whatever order they came in. */
export function standing(taps) {
  const undone = new Set(taps.map((tap) => tap.undoes));
  return taps.filter((tap) => !tap.undoes && !undone.has(tap.id)).sort(inOrder);
}

class Counts extends Map {
  of = (key) => this.get(key) ?? 0;
  add = (key, amount) => this.set(key, this.of(key) + amount);
}

export class Replay {
  counts = new Counts();
  killers = new Map();

  constructor(sides, taps) {
    this.figures = new Map(sides.flatMap((side) => side.figures).map((figure) => [figure.key, figure]));
    for (const tap of standing(taps)) this.apply(tap);
  }

  isOut(key) {
    const figure = this.figures.get(key);
    if (!figure) return false;
    return figure.stats.health + this.counts.of(`health/${key}`) <= 0 || this.counts.of(`down/${key}`) > 0;
  }

  apply({ add = {}, set = {}, hits = {} }) {
    // One that changes nothing only says who did it.
    const changes = Object.keys({ ...add, ...set }).length > 0;
    const openTo = Object.keys(hits).filter((key) => !(this.isOut(key) && changes));
    for (const [key, amount] of Object.entries(add)) this.counts.add(key, amount);
    for (const [key, value] of Object.entries(set)) {
      const figure = key.replace(/^summoned\//, "");
      if (typeof value === "number") this.counts.set(key, value);
      else if (figure !== key)
        this.figures.set(figure, { ...value, key: figure, role: sideOf(figure) === WILD ? "creature" : "summoned" });
    }
    for (const key of openTo) this.killers.set(key, hits[key]);
    for (const key of this.killers.keys()) if (!this.isOut(key)) this.killers.delete(key);
  }

  kills(cooperative) {
    const known = [...this.killers]
      .filter(([key, killer]) => sideOf(key) === WILD || !(cooperative || sideOf(key) === sideOf(killer)))
      .map(([key, killer]) => ({ killer, victim: this.figures.get(key), count: 1 }));
    const unknown = [...this.counts]
      .map(([key, count]) => [key.split("/"), count])
      .filter(([parts, count]) => parts.length === 3 && parts[0] === "slew" && count > 0)
      .map(([[, killer, role], count]) => ({ killer, victim: { role }, count }));
    return [...known, ...unknown];
  }
}

function rewards(killer, victim, bounty = {}) {
  const isCaster = CASTERS.includes(victim);
  const isWild = victim === "creature";
  return [
    isWild && bounty.claim && `claim/${bounty.claim}`,
    isWild && !bounty.has_own_xp && "tally/creature_killed",
    !isWild && killer === "wizard" && victim !== "summoned" && `tally/${isCaster ? victim : "soldier"}_killed`,
    killer === "captain" && (isCaster ? "captain/caster_kills" : "captain/kills"),
  ].filter(Boolean);
}

/** No more treasure is recovered than was placed. `excess` is what a side has counted beyond that. */
export function scores(sides, replay, { treasures, cooperative }) {
  const allKills = replay.kills(cooperative);
  let left = Math.max(0, treasures + replay.counts.of("treasure/extra"));
  return sides.map((side, place) => {
    const prefix = `side/${place}/`;
    const own = [...replay.figures.keys()].filter((key) => sideOf(key) === String(place)).sort();
    const [counts, kills] = [new Counts(), new Counts()];
    for (const [key, count] of replay.counts) if (key.startsWith(prefix)) counts.set(key.slice(prefix.length), count);
    for (const { killer, victim, count } of allKills.filter((kill) => own.includes(kill.killer))) {
      kills.add(killer, count);
      for (const key of rewards(replay.figures.get(killer).role, victim.role, side.bounties[victim.kind]))
        counts.add(key, count);
    }
    const carriers = own.filter((key) => replay.counts.of(`left/${key}`) === WITH_A_TREASURE);
    const wanted = Math.max(0, counts.of(RECOVERED) + counts.of("claimed") + carriers.length);
    counts.set(RECOVERED, Math.min(left, wanted));
    left -= counts.of(RECOVERED);
    for (const [key, count] of counts) if (count <= 0) counts.delete(key);
    return {
      counts,
      kills,
      carriers,
      down: own.filter((key) => replay.isOut(key)),
      excess: wanted - counts.of(RECOVERED),
    };
  });
}
