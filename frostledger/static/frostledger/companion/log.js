// The game's taps: those that the site has booked, from any phone, and those still waiting on this one.
// warbands/rules/taps.py says what a tap holds.
import { jsonOf, Line, TROUBLES } from "../live.js";
import { keyFor, load, save } from "./kept.js";

const POLL_MS = 1000;
const POLL_WHEN_OVER_MS = 10000;
const MOST_TEXT = 1000;
const MOST_CLOCK = 1000000;

export const newId = (bytes = 12) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Log {
  unsent = [];
  /** Whether the phone's storage holds the unsent taps, so that they would outlive the page. */
  isKept = true;
  /** Whether this side's game has been recorded or thrown away. */
  isOver = false;
  refusal = "";
  /** The ids of taps that the site will never take. */
  refused = new Set();

  constructor(setup, onChange) {
    const { taps: booked, sides, version } = setup;
    Object.assign(this, { setup, onChange, booked, sides, version, key: setup.id && keyFor(setup.id) });
    this.atOnce = setup.taps_at_once;
    this.merge();
    this.line = new Line({
      pollMs: POLL_MS,
      waiting: () => this.batch(),
      poll: () => ({ url: `${setup.urls.log}?${new URLSearchParams(this.held())}` }),
      onAnswer: (answer, request) => this.takeIn(jsonOf(answer), request),
      onTrouble: onChange,
    });
    addEventListener("storage", ({ key }) => {
      if (key === this.key) this.merge();
      this.onChange();
    });
    addEventListener("beforeunload", (event) => this.unsent.length && !this.isKept && event.preventDefault());
  }

  get taps() {
    return [...this.booked, ...this.unsent];
  }

  /** Why taps are not getting through, or "". */
  get trouble() {
    return TROUBLES[this.line.trouble] ?? this.refusal;
  }

  tap(text, changes) {
    const clock = Math.min(MOST_CLOCK, this.taps.reduce((highest, tap) => Math.max(highest, tap.clock), 0) + 1);
    this.unsent.push({ id: newId(), clock, text: Array.from(text).slice(0, MOST_TEXT).join(""), ...changes });
    this.refusal = "";
    this.keep();
    this.line.wake();
    this.onChange();
  }

  // Even for an unsent tap, which may have been booked with its answer lost on the way back.
  takeBack(tap) {
    this.tap("", { undoes: tap.id });
  }

  held() {
    return { ...(this.setup.id && { play: this.setup.id }), have: this.booked.length, version: this.version };
  }

  batch() {
    if (!this.unsent.length || this.isOver) return null;
    return { url: this.setup.urls.log, json: { ...this.held(), taps: this.unsent.slice(0, this.atOnce) } };
  }

  takeIn(news, request) {
    if (!news) return "offline";
    this.isOver = Boolean(news.over);
    this.line.pollMs = this.isOver ? POLL_WHEN_OVER_MS : POLL_MS;
    if (news.detail) return request.json && !this.isOver ? this.setAside(request.json.taps, news.detail) : "refused";
    const have = request.json?.have ?? Number(new URL(request.url, location).searchParams.get("have"));
    const hasMore = have + news.taps.length > this.booked.length;
    if (hasMore) this.booked = [...this.booked.slice(0, have), ...news.taps];
    if (news.sides) Object.assign(this, { sides: news.sides, version: news.version });
    if (hasMore || news.sides) this.keep();
    return "";
  }

  // One bad tap has its whole batch refused, so it is found by halves and the rest are still sent.
  setAside(taps, reason) {
    this.atOnce = taps.length > 1 ? Math.ceil(taps.length / 2) : this.setup.taps_at_once;
    if (taps.length > 1) return "";
    this.refused.add(taps[0].id);
    this.refusal = `“${taps[0].text || "Undo"}” could not be saved. ${reason}`;
    this.keep();
    return "";
  }

  // Takes in what an earlier visit, or another tab, left on the phone.
  merge() {
    const kept = (this.key && load(this.key)) ?? null;
    if (kept && kept.booked.length > this.booked.length) {
      const { booked, sides, version } = kept;
      Object.assign(this, { booked, sides, version });
    }
    const seen = new Set([...this.booked.map((tap) => tap.id), ...this.refused]);
    this.unsent = [...(kept?.unsent ?? []), ...this.unsent].filter((tap) => !seen.has(tap.id) && seen.add(tap.id));
  }

  keep() {
    this.merge();
    const { booked, unsent, sides, version, setup } = this;
    const where = { id: setup.id, warband: setup.warband, url: setup.urls.log, at: Date.now() };
    if (this.key) this.isKept = save(this.key, { ...where, booked, unsent, sides, version });
  }
}
