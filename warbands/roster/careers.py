"""Each figure's games, kills, treasure and times out of action, summed from the journal."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F

from common.text import counted, listed
from warbands import _first_release
from warbands.models import Action, Departure, Entry, Figure, Mark, Report, Role, Warband
from warbands.rules.lines import LineKind
from warbands.rules.tables import Fate

_WIZARDS_KILLS = ("soldier_killed", "apprentice_killed", "wizard_killed")
_FATES = {
    Fate.DEAD: "Died",
    Fate.INJURED: "Injured for good",
    Fate.BADLY_WOUNDED: "Badly Wounded",
    Fate.CLOSE_CALL: "Close Call",
    Fate.RECOVERED: "Out of action, and recovered",
}

_Stored = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Outing:
    """One figure's part in one game."""

    game: int
    scenario: str
    kills: int
    treasure: int
    out_of_action: bool
    fate: Fate | None
    injuries: list[str]
    came_back: bool  # from the dead

    @property
    def wound(self) -> str:
        """Say what came of going out of action, if the figure did."""
        if self.fate is None:
            return "Out of action" if self.out_of_action else ""
        words = "Died, and came back" if self.came_back else _FATES[self.fate]
        return f"{words}: {listed(self.injuries)}" if self.injuries else words

    @property
    def feats(self) -> str:
        return feats_in_words(self.kills, self.treasure)


@dataclass(frozen=True)
class Career:
    outings: list[Outing] = field(default_factory=list)

    @property
    def games(self) -> int:
        return len(self.outings)

    @property
    def kills(self) -> int:
        return sum(outing.kills for outing in self.outings)

    @property
    def treasure(self) -> int:
        return sum(outing.treasure for outing in self.outings)

    @property
    def times_out(self) -> int:
        return sum(outing.out_of_action for outing in self.outings)

    @property
    def summary(self) -> str:
        times = {1: "once", 2: "twice"}.get(self.times_out, f"{self.times_out} times")
        parts = [
            counted(self.games, "game"),
            feats_in_words(self.kills, self.treasure),
            f"out of action {times}" if self.times_out else "",
        ]
        return ", ".join(filter(None, parts))


def feats_in_words(kills: int, treasure: int) -> str:
    counts = {"kill": kills, "treasure": treasure}
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count)


def careers_of(warband: Warband) -> dict[UUID, Career]:
    """Return the career of everyone who is or was in the warband, by the figure's id."""
    return careers_in([warband.pk])


def careers_in(warbands: Collection[UUID]) -> dict[UUID, Career]:
    """Return every figure's career by its id, in three queries however many warbands there are."""
    figures = Figure.objects.filter(warband__in=warbands).only(
        "warband", "number", "departure", "left_after_game"
    )
    by_id = {str(figure.pk): figure for figure in figures}
    careers = {figure.pk: Career() for figure in by_id.values()}
    games = _games_in(warbands)
    reports = Report.objects.filter(warband__in=warbands, voided=False).values(
        *("warband", "number", "scenario", "tallies", "casualties", "corrected_lines"),
        captain_kills=F("entered__captain_kills"),
        captain_caster_kills=F("entered__captain_caster_kills"),
    )
    for report in reports:
        # The three reads are not one snapshot, so a game may have been booked or undone between them.
        if game := games.get((report["warband"], report["number"])):
            for figure, outing in _outings(report, game, by_id):
                careers[figure.pk].outings.append(outing)
    return careers


class _Game(NamedTuple):
    roles: dict[str, str]  # of those who played, by id
    lines: list[_Stored]
    struck_off: set[str]  # the ids of those who have ever been taken for dead in it


def _games_in(warbands: Collection[UUID]) -> dict[tuple[UUID, int], _Game]:
    """Follow each journal's figures, since rows no longer say who was fit or stayed behind back then."""
    # An undo and what it undid cancel out, so both are left out.
    entries = Entry.objects.standing().filter(warband__in=warbands).exclude(action=Action.UNDO)
    musters: dict[UUID, _Muster] = defaultdict(_Muster)
    games: dict[tuple[UUID, int], _Game] = {}
    for warband, action, number, lines, changes in entries.values_list(
        "warband", "action", "game", "details", "changes"
    ):
        muster = musters[warband]
        if action == Action.GAME:
            games[warband, number] = _Game(muster.fielded(number), lines, muster.deaths[number])
        elif action == Action.CORRECTION and (warband, number) in games:
            # The first release's corrections rolled for a new casualty, and kept no `corrected_lines`.
            games[warband, number].lines.extend(line for line in lines if not line.get("kind"))
        muster.follow(changes)
    return games


class _Muster:
    """A warband's figures and markers, as they were at one point in its journal."""

    def __init__(self) -> None:
        self.rows: dict[str, dict[str, dict[str, Any]]] = {"figure": {}, "marker": {}}
        self.deaths: dict[int, set[str]] = defaultdict(set)  # by game

    def follow(self, changes: Iterable[_Stored]) -> None:
        for taken in changes:
            if taken["model"] in self.rows:
                row = self.rows[taken["model"]].setdefault(taken["id"], {})
                row.update(taken["after"] or {})
                if row.get("departure") == Departure.DIED:
                    self.deaths[row.get("left_after_game", 0)].add(taken["id"])

    def fielded(self, game: int) -> dict[str, str]:
        """Return the role of each who plays, by id. This is `State.fielded`, for any game."""
        at_home = {
            marker.get("figure_id")
            for marker in self.rows["marker"].values()
            if (marker.get("mark"), marker.get("game")) == (Mark.STAYS_BEHIND, game)
            and not marker.get("lifted")
        }
        return {
            key: figure.get("role", "")
            for key, figure in self.rows["figure"].items()
            if not figure.get("departure") and figure.get("misses_game") != game and key not in at_home
        }


def _outings(report: _Stored, game: _Game, figures: Mapping[str, Figure]) -> Iterator[tuple[Figure, Outing]]:
    lines = game.lines if report["corrected_lines"] is None else report["corrected_lines"]
    survivals, feats = _by_figure(lines, LineKind.SURVIVAL), _by_figure(lines, LineKind.CAREER)
    survivals |= _first_release.survivals(lines)
    for facts in (line["facts"] for line in lines if line.get("kind") == LineKind.AT_SURVIVAL):
        if facts.get("effect") == Departure.LEFT:  # in place of dying, as a separated soldier does
            survivals.pop(facts["figure"], None)
    revived = {
        facts.get("target") for line in lines if (facts := line.get("facts", {})).get("effect") == "revived"
    }
    # These are asked for anyway, for experience, so nobody need enter them twice.
    scored: dict[str, int] = {
        Role.WIZARD: sum(report["tallies"].get(key, 0) for key in _WIZARDS_KILLS),
        Role.CAPTAIN: (report["captain_kills"] or 0) + (report["captain_caster_kills"] or 0),
    }
    for key in {*game.roles, *report["casualties"]} & figures.keys():
        figure, fell = figures[key], key in report["casualties"]
        survival, did = survivals.get(figure.number, {}) if fell else {}, feats.get(figure.number, {})
        fate = Fate(survival["fate"]) if survival else None
        stayed_dead = (figure.departure, figure.left_after_game) == (Departure.DIED, report["number"])
        # A correction's death does not take hold of one who has left since, and that is no revival.
        took_hold = report["corrected_lines"] is None or key in game.struck_off or figure.number in revived
        outing = Outing(
            game=report["number"],
            scenario=report["scenario"],
            kills=max(did.get("kills", 0), scored.get(game.roles.get(key, ""), 0)),
            treasure=did.get("treasures", 0),
            out_of_action=fell,
            fate=fate,
            injuries=survival.get("injuries", []),
            came_back=fate is Fate.DEAD and took_hold and not stayed_dead,
        )
        yield figure, outing


def _by_figure(lines: Iterable[_Stored], kind: LineKind) -> dict[int, _Stored]:
    return {line["facts"]["figure"]: line["facts"] for line in lines if line.get("kind") == kind}
