"""Who fell and what was found in a Frostgrave campaign's games, from reports, rows and typed facts."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any
from uuid import UUID

from campaigns.models import Campaign
from campaigns.rules._fortunes import Casualty, Fortune
from campaigns.season._as_it_left import AsItLeft, Row
from campaigns.season.games import reports_in
from common.numbers import plain
from common.text import counted, listed
from warbands.models import Action, Departure, Entry, Figure, Item, Role, Variant
from warbands.roster.careers import Career, Outing, careers_in, feats_in_words
from warbands.rules.lines import LineKind
from warbands.rules.tables import Fate
from warbands.services._netting import VOIDED, reasons

# A warband, and its own number for a game.
_Game = tuple[UUID, int]
_TREASURE_DICE = "treasure-"
_FIGURE = ("warband", "name", "type_name", "role", "departure", "left_after_game")


class WarbandFortunes:
    def __init__(self, campaign: Campaign, warbands: Collection[UUID] | None = None) -> None:
        self._campaign, self.as_it_left = campaign, AsItLeft(campaign, warbands)

    @cached_property
    def _reports(self) -> dict[_Game, Mapping[str, Any]]:
        """A warband that was away when its game was voided keeps its report, which counts for nothing."""
        void = set(self._campaign.games.exclude(void_reason="").values_list("pk", flat=True))
        reports = reports_in(self._campaign).filter(warband__in=self.as_it_left.warbands)
        rows = reports.values("warband", "number", "meeting", "played_on", "corrected_lines")
        return {(row["warband"], row["number"]): row for row in rows if row["meeting"] not in void}

    @cached_property
    def figures(self) -> list[Row]:
        figures = Figure.objects.filter(warband__in=self.as_it_left.warbands)
        return self.as_it_left.rows(figures.exclude(role=Role.SUMMONED).order_by("number"), *_FIGURE)

    @cached_property
    def _careers(self) -> dict[UUID, Career]:
        return careers_in({figure["warband"] for figure in self.figures})

    def outings_of(self, figure: Row) -> list[Outing]:
        """Return the figure's games in this campaign."""
        outings = self._careers.get(figure["id"], Career()).outings
        return [outing for outing in outings if (figure["warband"], outing.game) in self._reports]

    def all(self) -> list[Fortune]:
        fallen, hurt = self._casualties()
        lines, old_finds = self._treasure_lines(), self._finds_by_row()
        found = []
        for game, report in self._reports.items():
            gold = sum(line["gold"] + line.get("facts", {}).get("share", 0) for line in lines[game])
            items = [item for line in lines[game] for item in line.get("facts", {}).get("items", ())]
            undescribed = {line["dice"] for line in lines[game] if not line.get("kind")}
            fortune = Fortune(
                member=report["warband"],
                game=report["meeting"],
                day=report["played_on"],
                fallen=sorted(fallen[game], key=lambda one: not one.is_chief),
                hurt=sorted(hurt[game], key=lambda one: not one.is_chief),
                money=f"{plain(gold)} gc" if gold > 0 else "",
                worth=max(gold, 0),
                finds=[*(name for dice, name in old_finds[game] if dice in undescribed), *items],
            )
            found.append(fortune)
        return found

    def _casualties(self) -> tuple[dict[_Game, list[Casualty]], dict[_Game, list[Casualty]]]:
        fallen: dict[_Game, list[Casualty]] = defaultdict(list)
        hurt: dict[_Game, list[Casualty]] = defaultdict(list)
        for figure in self.figures:
            outings, warband = self.outings_of(figure), figure["warband"]
            deaths = {each.game for each in outings if each.fate is Fate.DEAD and not each.came_back}
            if figure["departure"] == Departure.DIED:  # a trap or a rite kills without a survival roll
                deaths.add(figure["left_after_game"])
            for game in deaths:
                career = Career([each for each in outings if each.game <= game])
                fallen[warband, game].append(_casualty(figure, _epitaph(career)))
            for outing in outings:
                if outing.game not in deaths and (wound := _wound(outing)):
                    hurt[warband, outing.game].append(_casualty(figure, wound))
        return fallen, hurt

    def _treasure_lines(self) -> dict[_Game, list[Mapping[str, Any]]]:
        """This is `past_games.lines_as_it_stands`, for every game at once."""
        entries = Entry.objects.standing().filter(
            warband__in=self.as_it_left.warbands, action__in=(Action.GAME, Action.TREASURE, Action.CORRECTION)
        )
        later = {key for key, _ in self.as_it_left.later_entries}
        lines: dict[_Game, list[Mapping[str, Any]]] = defaultdict(list)
        columns = ("pk", "warband", "game", "variant", "details")
        for key, warband, number, variant, details in entries.values_list(*columns):
            if variant == Variant.REPLAYED and (report := self._reports.get((warband, number))):
                lines[warband, number] = list(filter(_is_treasure, report["corrected_lines"] or ()))
            elif not variant and key not in later:
                for line in filter(_is_treasure, details):
                    lines[warband, line["game"]].append(line)
        return lines

    def _finds_by_row(self) -> dict[_Game, list[tuple[str, str]]]:
        """The first release's lines name no items, but each item names the dice that found it."""
        items = Item.objects.filter(
            warband__in=self.as_it_left.warbands, found_by_dice__startswith=_TREASURE_DICE
        )
        finds = defaultdict(list)
        columns = ("warband", "found_in_game", "found_by_dice", "name", "gone")
        for warband, number, dice, name, gone in items.order_by("found_by_dice", "name").values_list(
            *columns
        ):
            if VOIDED not in reasons(gone):
                finds[warband, number].append((dice, name))
        return finds


def _is_treasure(line: Mapping[str, Any]) -> bool:
    if kind := line.get("kind"):
        return bool(kind == LineKind.TREASURE)
    return bool(line["dice"].startswith(_TREASURE_DICE))


def _casualty(figure: Row, note: str) -> Casualty:
    name = "" if figure["name"] == figure["type_name"] else figure["name"]
    return Casualty(name=name, what=figure["type_name"], is_chief=figure["role"] == Role.WIZARD, note=note)


def _epitaph(career: Career) -> str:
    return record_of(career) if career.games > 1 or career.kills or career.treasure else ""


def record_of(career: Career) -> str:
    return ", ".join(
        filter(None, [counted(career.games, "game"), feats_in_words(career.kills, career.treasure)])
    )


def _wound(outing: Outing) -> str:
    if outing.came_back:
        return "died, and came back"
    if outing.fate is Fate.INJURED:
        return listed(outing.injuries) or "injured for good"
    return "badly wounded" if outing.fate is Fate.BADLY_WOUNDED else ""
