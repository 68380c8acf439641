"""Reading a match: its sides as they play, its log, and what that comes to."""

import hashlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from django.db.models import OuterRef, Q, Subquery

from common.text import fold
from warbands.meetings import clubmates, open_meetings
from warbands.models import Entry, Match, Play, Report, Seat, Warband
from warbands.roster.fighters import creature, fighter
from warbands.rules._score import Score, scores
from warbands.rules.scenarios import scoring
from warbands.rules.taps import Tap, as_shared, standing
from warbands.services._scenarios import bounty_on, scenario_named
from warbands.state import State

_NO_SHEET: dict[str, Any] = {"figures": [], "bounties": {}, "tallies": [], "summonable": [], "school": ""}
_LATEST_ENTRY = Entry.objects.filter(warband=OuterRef("warband")).order_by("-position").values("position")[:1]


def current_play(warband: Warband) -> Play | None:
    """It is over once its post-game is recorded, and back if that is undone.

    One for an arranged game outlasts the report of some other game.
    """
    play = warband.plays.filter(number__lte=warband.games_played + 1).last()
    if play is None or play.number > warband.games_played:
        return play
    return play if _waits_for(warband, play.meeting) else None


def _waits_for(warband: Warband, meeting: object) -> bool:
    return bool(meeting) and any(each.id == meeting for each in open_meetings(warband))


def seats_in(match: Match) -> list[Seat]:
    """With each sheet brought up to date. While no warband changes, that is one query."""
    rows = match.seats.select_related("warband").defer("sheet").annotate(latest=Subquery(_LATEST_ENTRY))
    seats = list(rows)
    for seat in seats:
        if seat.warband and seat.stamp != seat.latest:
            seat.stamp, fields = seat.latest, ["stamp"]
            if _is_still_playing(match, seat.warband):
                sheet = _sheet(State(seat.warband), seat.place, match.scenario)
                sheet["figures"] += _gone_since(seat, sheet, match, list(seats))
                seat.sheet = sheet
                fields.append("sheet")
            Seat.objects.filter(pk=seat.pk, warband=seat.warband).update(
                **{f: getattr(seat, f) for f in fields}
            )
    return list(seats)


def _gone_since(seat: Seat, sheet: dict[str, Any], match: Match, seats: list[Seat]) -> list[dict[str, Any]]:
    """Those that played and are not on the new `sheet`. They stay, or their killers would lose the kill."""
    keys = {figure["key"] for figure in sheet["figures"]}
    gone = [figure for figure in seat.sheet.get("figures", ()) if figure["key"] not in keys]
    touched = figures_touched(match, seats) if gone else set()
    return [figure for figure in gone if figure["key"] in touched]


def figures_touched(match: Match, seats: list[Seat]) -> set[str]:
    """Has the key of each figure that a standing tap names."""
    taps = standing([tap for tap, _ in log_of(match, seats)])
    keys = (key for tap in taps for key in (*tap.add, *tap.set) if not key.startswith("side/"))
    return {part for key in keys for part in key.split("/")[1:2]} | {k for t in taps for k in t.hits.values()}


def _is_still_playing(match: Match, warband: Warband) -> bool:
    """A side with no player at the table is shown only while it is a clubmate's, with the game unreported."""
    if own := Play.objects.filter(seat__match=match, warband=warband).first():
        return own == current_play(warband)
    if match.meeting:
        return _waits_for(warband, match.meeting)
    return any(other.pk == match.warband_id for other in clubmates(warband))


def version_of(seats: list[Seat]) -> str:
    """It changes whenever the sides may have."""
    return hashlib.sha256(repr([(seat.warband_id, seat.stamp) for seat in seats]).encode()).hexdigest()[:16]


def _sheet(state: State, place: int, scenario: str) -> dict[str, Any]:
    traits = scenario_named(state, scenario)[1]
    rules = scoring(state.rules, traits, usual=state.warband.rules)
    bounties = ((kind, bounty_on(state, kind)) for kind in state.catalogue.creatures)
    callable_ = (kind for kind in state.catalogue.soldiers if not (kind.for_hire or kind.effects.captain))
    return {
        "school": state.warband.school.key,
        "health_to_empower": rules.health_to_empower,
        "figures": [asdict(fighter(state, f)) | {"key": f"{place}-{f.number}"} for f in state.fielded],
        "summonable": [asdict(creature(state, kind)) for kind in callable_],
        "bounties": {
            kind.name: {"claim": fold(award.label), "terms": award.terms, "has_own_xp": bool(award.xp)}
            for kind, award in bounties
            if award
        },
        "tallies": [
            *(
                {
                    "key": f"claim/{fold(a.label)}",
                    "label": a.label,
                    "terms": a.terms,
                    "most": a.most,
                    "is_award": True,
                }
                for a in traits.awards
            ),
            *(
                {"key": f"tally/{key}", "label": line.label, "terms": line.terms}
                for key, line in rules.tallies(wizard_plays=state.wizard in state.fielded).items()
            ),
        ],
    }


def sides_of(match: Match, seats: list[Seat]) -> list[dict[str, Any]]:
    sheets = dict(match.seats.values_list("pk", "sheet"))
    return [
        _NO_SHEET | sheets.get(seat.pk, {}) | {"name": seat.name, "is_free": seat.warband_id is None}
        for seat in seats
    ]


def log_of(match: Match, seats: list[Seat], *, start: int = 0) -> Iterator[tuple[Tap, int]]:
    """Each tap in the order that they were booked, with the place of the side that sent it."""
    places = {str(seat.warband_id): seat.place for seat in seats}
    rows = match.taps.filter(position__gte=start).values_list("body", "position", "seat__place")
    for body, position, place in rows:
        tap = Tap.model_validate(body)
        yield as_shared(tap, position=position, place=place, places=places, sides=len(seats)), place


def host_of(match: Match, seats: list[Seat]) -> Warband:
    """The warband whose rules the table goes by. A match with none left is removed."""
    warbands = [seat.warband for seat in seats if seat.warband]
    return next((each for each in warbands if each.pk == match.warband_id), warbands[0])


def treasures_in(match: Match, seats: list[Seat]) -> int:
    if match.treasures is not None:
        return match.treasures
    rules = host_of(match, seats).rules
    return rules.table_treasures + rules.treasures_per_player * len(seats)


def scores_in(match: Match) -> list[tuple[Seat, Score]]:
    seats = seats_in(match)
    taps = [tap for tap, _ in log_of(match, seats)]
    terms: dict[str, Any] = {"treasures": treasures_in(match, seats), "cooperative": match.cooperative}
    return list(zip(seats, scores(sides_of(match, seats), taps, **terms), strict=True))


def match_reported_in(report: Report) -> Match | None:
    if report.meeting:
        named = Q(meeting=report.meeting) | Q(seats__play__meeting=report.meeting)
        if match := Match.objects.filter(named, seats__warband=report.warband_id).last():
            return match
    plays = Play.objects.filter(warband=report.warband_id, number=report.number)
    if (play := plays.select_related("seat__match").last()) is None:
        return None
    # Unless the campaign has dropped it, an arranged game has a report of its own.
    own = Report.objects.filter(warband=report.warband_id, meeting=play.meeting)
    if play.meeting and (report.meeting or own.exists() or _waits_for(report.warband, play.meeting)):
        return None
    return play.seat.match


@dataclass(frozen=True)
class Turn:
    number: int
    events: list[str]


def story_of(match: Match) -> list[Turn]:
    """Without who has activated, and with only the last of a run of taps on one stepper."""
    seats = list(match.seats.defer("sheet"))
    taps = [tap for tap in standing([tap for tap, _ in log_of(match, seats)]) if not tap.routine]
    turns = [Turn(0, [])]
    for tap, following in pairwise([*taps, None]):
        assert tap
        if isinstance(number := tap.set.get("turn"), int) and number != turns[-1].number:
            turns.append(Turn(number, []))
        # The turn has a heading of its own.
        text = tap.text.removeprefix(f"Turn {number}").lstrip(":. ") if "turn" in tap.set else tap.text
        if text and not (
            following and _is_a_step(tap) and _is_a_step(following) and tap.add.keys() == following.add.keys()
        ):
            turns[-1].events.append(text)
    return [turn for turn in turns if turn.events]


def _is_a_step(tap: Tap) -> bool:
    return not (tap.set or tap.hits) and [abs(amount) for amount in tap.add.values()] == [1]
