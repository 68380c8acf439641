"""Correcting, voiding or reinstating a past game, by booking the difference that it makes.

Later choices stand. If they are now unaffordable, the warband is left in debt.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format

from common.numbers import plain
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line
from common.users import User
from warbands.meetings import club
from warbands.models import Action, Entry, Item, Line, Report, Variant, Warband
from warbands.roster.places import roster_places
from warbands.rules.experience import Award
from warbands.rules.lines import Facts, LineKind
from warbands.services._amending import amended
from warbands.services._difference import (
    alterations,
    alterations_from_booked,
    changed_lines,
    comings_and_goings,
    number_recruits,
)
from warbands.services._knock_on import SECTION, KnockOn
from warbands.services._netting import inverse, net_of, taking_back, withdrawal
from warbands.services._replay import entry_of
from warbands.services.games import Casualty, PostGame, note_played_on
from warbands.services.journal import Change, changing
from warbands.services.past_games import PastGame
from warbands.services.past_games import lines_about as lines_about
from warbands.services.past_games import report_of as report_of
from warbands.services.undo import next_to_undo, take_back


@dataclass(frozen=True, kw_only=True)
class Correction:
    """Each part replaces the report's as a whole, and None leaves it.

    A casualty with no rolls or outcome keeps what it had.
    `others` has any fields of a `PostGame`, taken as given.
    """

    reason: str
    void: bool = False
    # Whether the arranged game is void for every side, so that reinstating it brings this report back.
    with_its_game: bool = False
    tallies: Mapping[str, int] | None = None
    awards: Sequence[Award] | None = None
    casualties: Sequence[Casualty] | None = None
    others: Mapping[str, Any] = field(default_factory=dict)

    def applied_to(self, past: PastGame) -> PostGame:
        return amended(past, self.tallies, self.awards, self.casualties, self.others)


@dataclass(frozen=True, kw_only=True)
class Consequences:
    warband: str
    lines: list[Line]
    gold: int
    xp: int
    depends: list[str]
    debts: list[str]
    # How winners and ranks would change.
    outlook: list[str] = field(default_factory=list)


class MovedOn(Refusal):
    def __init__(self) -> None:
        super().__init__("The warband has changed since that preview. Check this one, and confirm again.")


def cannot_correct(warband: Warband, report: Report) -> str:
    if report.voided:
        return f"Game {report.number} is void."
    library = report.revision.library
    if library.owner_id is None and library.pk != warband.revision.library_id:
        return f"Game {report.number} belongs to a campaign that the warband is no longer in."
    if library.pk != warband.revision.library_id and not warband.has_own_rules:
        return f"Game {report.number} was played outside this campaign."
    return ""


def preview_correction(
    *, warband: Warband, number: int, correction: Correction, by: User | None = None
) -> Consequences:
    """With `by`, it also says what the correction would do to the campaign."""
    consequences = _Corrector(Change(warband, Action.CORRECTION), number).apply(correction)
    if by is None or warband.has_own_rules:
        return consequences
    outlook = club().outlook(
        warband, lambda: correct_game(warband=warband, number=number, correction=correction, by=by)
    )
    return replace(consequences, outlook=outlook)


def correct_game(
    *, warband: Warband, number: int, correction: Correction, by: User, entries: int | None = None
) -> Entry:
    """With `entries`, only if the journal still has that many, so that what was previewed is booked."""
    with changing(warband, Action.CORRECTION, by=by) as change:
        if entries not in (None, change.warband.entries.count()):
            raise MovedOn
        _Corrector(change, number).apply(correction)
    return change.entry


def voided_with_its_game(report: Report) -> bool:
    """Whether reinstating its game should bring it back."""
    entries = Entry.objects.standing().filter(warband=report.warband_id)
    last = entries.filter(game=report.number, action=Action.CORRECTION).last()
    again = Report.objects.filter(warband=report.warband_id, meeting=report.meeting).exclude(meeting=None)
    later = again.filter(number__gt=report.number)
    return report.voided and last is not None and last.variant == Variant.VOIDED_WITH_ITS_GAME and not later


def preview_reinstatement(*, warband: Warband, number: int) -> Consequences:
    return _Corrector(Change(warband, Action.CORRECTION), number).reinstate()


def reinstate_report(*, warband: Warband, number: int, by: User) -> Entry:
    """Bring back a report that was voided with its game, whatever the warband has done since."""
    with changing(warband, Action.CORRECTION, by=by) as change:
        corrector = _Corrector(change, number)
        if corrector.voiding() == next_to_undo(change.warband):  # so that undo can go further back
            take_back(change, corrector.voiding())
        else:
            corrector.reinstate()
    return change.entry


class _Corrector:
    def __init__(self, change: Change, number: int) -> None:
        self.change, self.number = change, number
        self.report = report_of(change.warband, number)
        self.game = entry_of(self.report)
        change.entry.game = change.about_game = number
        self.since = Entry.objects.standing().filter(warband=change.warband, position__gt=self.game.position)
        self.entries = [self.game, *self.since.filter(action=Action.CORRECTION, game=number)]

    def apply(self, correction: Correction) -> Consequences:
        change = self.change
        if closed := cannot_correct(change.warband, self.report):
            raise Refusal(closed)
        reason = clean_line(correction.reason, what="reason", field="reason", limit=REASON_LENGTH)
        change.entry.summary = f"{'Voided' if correction.void else 'Corrected'} game {self.number}: {reason}"
        if not correction.void:
            return self._consequences(self._correct(correction))
        change.entry.variant = Variant.VOIDED_WITH_ITS_GAME if correction.with_its_game else ""
        return self._consequences(self._void())

    def voiding(self) -> Entry:
        if not voided_with_its_game(self.report):
            raise Refusal(f"Game {self.number} was not voided for every side.")
        return self.entries[-1]

    def reinstate(self) -> Consequences:
        change, voiding = self.change, self.voiding()
        change.entry.summary, change.entry.variant = f"Reinstated game {self.number}", Variant.REINSTATED
        change.note("The game counts again", LineKind.REINSTATED, gold=-voiding.gold, xp=-voiding.xp)
        change.set(self.report, voided=False)
        if self._is_in_another_campaign():
            return self._consequences(
                ["It has joined another campaign, so its figures and items stay as they are."]
            )
        knock_on = KnockOn(change, after=self.game.position)
        knock_on.shift_level(-voiding.levels)
        return self._consequences(knock_on.carry_over(map(inverse, voiding.changes)))

    def _is_in_another_campaign(self) -> bool:
        warband = self.change.warband
        return not warband.has_own_rules and warband.revision.library_id != self.report.revision.library_id

    def _void(self) -> list[str]:
        change, lines = self.change, lines_about(self.change.warband, self.number)
        gold, xp = sum(line.gold for line in lines), sum(line.xp for line in lines)
        change.note("The game no longer counts", LineKind.VOIDED, gold=-gold, xp=-xp)
        change.set(self.report, voided=True)
        changes = taking_back(self.entries)
        # Some of these came from treasure that was rolled later.
        for item in Item.objects.filter(warband=change.warband, found_in_game=self.number):
            changes[str(item.pk)] = withdrawal("item", item.pk, self.number)
        knock_on = KnockOn(change, after=self.game.position)
        knock_on.shift_level(-sum(entry.levels for entry in self.entries))
        return knock_on.carry_over(changes.values())

    def _correct(self, correction: Correction) -> list[str]:
        change, past = self.change, PastGame(self.change.warband, self.report)
        game = correction.applied_to(past)
        old, was = past.play(past.recorded, past.entered)
        new, now = past.play(game, past.entered)
        change.entry.variant = Variant.REPLAYED
        self._note_amendments(was, now, {line.facts.get("tally") for line in (*old.lines, *new.lines)})
        for played in (old, new):
            number_recruits(played, change)
        for line in changed_lines(old.lines, new.lines):
            change.write(line)
        changes, rows = comings_and_goings(old, new, change, swapped=past.swapped)
        if self.report.entered is None and any(not entry.variant for entry in self.entries[1:]):
            changes += alterations_from_booked(new, past.before, net_of(self.entries))
            self._make_good(old.entry)
            was = self.report
        else:
            changes += alterations(old, new, past.before, net_of(self.entries))
        knock_on = KnockOn(change, after=self.game.position, strict=True)
        knock_on.shift_level(new.entry.levels - old.entry.levels)
        stands = knock_on.carry_over(changes, rows)
        if not change.lines:
            raise Refusal("That correction would change nothing.")
        floors = (
            line for entry in self.entries for line in entry.lines if line.facts == {"effect": "experience"}
        )
        if (forgiven := min(sum(line.xp for line in floors), change.entry.xp)) > 0:
            text = "That much was never taken back, since experience stops at 0"
            change.note(text, LineKind.KNOCK_ON, xp=-forgiven, effect="experience")
        rightly = past.begin()
        rightly.about_game = self.number
        if now.played_on != timezone.localdate(self.game.created):
            note_played_on(rightly, now.played_on)
        kept = "played_on scenario tallies awards treasures tokens casualties entered"
        change.set(
            self.report,
            **{name: getattr(now, name) for name in kept.split()},
            xp_booked=max(0, self.report.xp_booked + now.xp_booked - was.xp_booked),
            xp_extra=self.report.xp_extra + now.xp_extra - was.xp_extra,
            corrected_lines=[line.stored() for line in rightly.lines + new.lines],
        )
        return stands

    def _make_good(self, played: Entry) -> None:
        """The first release's corrections did not book all that follows from a casualty."""
        lines = lines_about(self.change.warband, self.number)
        gold, xp = played.gold - sum(line.gold for line in lines), played.xp - sum(line.xp for line in lines)
        if gold or xp:
            self.change.section, text = SECTION, "What an earlier correction left out"
            self.change.note(text, LineKind.KNOCK_ON, gold=gold, xp=xp, effect="made_good")

    def _note_amendments(self, was: Report, now: Report, scored: Collection[object]) -> None:
        """Those that have no line of their own in a post-game."""

        def note(label: str, old: object, new: object, facts: Facts) -> None:
            if old != new:
                facts |= Facts(was=str(old), now=str(new))
                self.change.note(f"{label}: {new}, not {old}", LineKind.AMENDED, **facts)

        standard = "a standard game"
        note("Scenario", was.scenario or standard, now.scenario or standard, Facts(part="scenario"))
        note("Played on", date_format(was.played_on), date_format(now.played_on), Facts(part="played_on"))
        for key, tally in self.report.revision.rules.xp.items():
            if key not in scored:
                note(
                    tally.label,
                    was.tallies.get(key, 0),
                    now.tallies.get(key, 0),
                    Facts(part="tally", tally=key),
                )

    def _spare_successor(self) -> None:
        """What a new wizard never received is neither charged nor paid to them. The score still changes."""
        change, entry = self.change, self.change.entry
        starts = set(self.since.filter(action=Action.SUCCESSION).values_list("variant", flat=True))
        if any(starts) or (starts and not change.rules.promotion_keeps_experience):
            entry.xp_spent = entry.xp
        if entry.gold and Variant.FRESH_START in starts:
            text = "That was the old treasury, since left behind"
            change.note(text, LineKind.KNOCK_ON, gold=-entry.gold, effect="left_behind")

    def _consequences(self, stands: list[str]) -> Consequences:
        change, warband, entry = self.change, self.change.warband, self.change.entry
        change.section = SECTION
        # An adjustment may have taken some of it already.
        if (short := -(warband.xp_earned + entry.xp)) > 0:
            change.note("Earned experience stops at 0", LineKind.KNOCK_ON, xp=short, effect="experience")
        self._spare_successor()
        spent = [
            f"{later.summary} ({plain(-later.gold)} gc spent)" if later.gold < 0 else later.summary
            for later in self.since.exclude(action__in=(Action.CORRECTION, Action.UNDO)).defer("changes")
            if (later.gold < 0 > entry.gold) or (later.xp_spent > 0 > entry.xp)
        ]
        if excess := roster_places(change.state).excess:
            stands.append(f"The warband will have more than {excess}.")
        debts = {"gc": change.purse, "experience": warband.xp_banked + entry.xp - entry.xp_spent}
        return Consequences(
            warband=warband.name,
            lines=change.lines,
            gold=entry.gold,
            xp=entry.xp,
            depends=[*stands, *spent],
            debts=[
                f"The warband will owe {plain(-left)} {unit}." for unit, left in debts.items() if left < 0
            ],
        )
