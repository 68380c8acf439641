from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import date, timedelta
from itertools import combinations

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Game, Round
from campaigns.rules.pairing import Entrant, pair
from campaigns.season.games import Season
from campaigns.services.games import GameDetails, save_game
from campaigns.services.setup import running
from common.confirming import Loss
from common.days import check_date
from common.refusals import Refusal
from common.text import clean_line
from common.users import User
from warbands.models import Report

Tables = Sequence[Sequence[object]]


def _lock(round_: Round) -> None:
    """Lock the round's campaign, which must be running, and read the round again."""
    campaign = running(round_.campaign)
    try:
        round_.refresh_from_db()
    except Round.DoesNotExist:
        raise Refusal(f"Round {round_.number} has been removed.") from None
    round_.campaign = campaign


def unplayed(round_: Round) -> QuerySet[Game]:
    """Its games that nobody has reported, which are all that re-pairing may touch."""
    reported = Report.objects.filter(meeting__in=round_.games.values("pk")).values("meeting")
    return round_.games.filter(void_reason="").exclude(pk__in=reported)


def settled_warbands(round_: Round) -> set[object]:
    played = round_.games.filter(void_reason="").exclude(pk__in=unplayed(round_))
    return set(played.values_list("sides__warband", flat=True))


@transaction.atomic
def plan_round(
    *,
    campaign: Campaign,
    starts_on: date,
    ends_on: date | None = None,
    scenario: str = "",
    tables: Tables | None = None,
    by: User,
) -> Round:
    """Add the next round. Without `tables` of warband ids, the site pairs everyone."""
    round_ = Round(campaign=campaign, number=next_round_number(campaign))
    describe_round(round_, starts_on, ends_on, scenario)
    _seat(round_, suggest_tables(round_) if tables is None else tables, by)
    return round_


@transaction.atomic
def edit_round(
    *,
    round_: Round,
    starts_on: date,
    ends_on: date | None = None,
    scenario: str = "",
    tables: Tables | None = None,
    by: User,
) -> None:
    """`tables` replace its unplayed games, and None leaves them."""
    _lock(round_)
    old_scenario = round_.scenario
    describe_round(round_, starts_on, ends_on, scenario)
    unplayed(round_).filter(scenario=old_scenario).update(scenario=round_.scenario)
    if tables is not None:
        _seat(round_, tables, by)


def preview_deletion(*, round_: Round) -> Loss:
    to_go = set(unplayed(round_).values_list("pk", flat=True))
    going, staying = [f"Round {round_.number} and its dates in the calendar"], []
    for key, view in Season(round_.campaign, round_.games.all()).games.items():
        if key in to_go:
            going.append(f"The unreported game {view.title}" + ", with its write-up" * bool(view.game.story))
        else:
            state = "void" if view.game.void_reason else "reported"
            staying.append(f"The {state} game {view.title}, outside any round")
    return Loss(
        question=f"Remove round {round_.number}?", action="Remove the round", going=going, staying=staying
    )


@transaction.atomic
def delete_round(*, round_: Round) -> None:
    """Games that were played stay, outside any round."""
    _lock(round_)
    unplayed(round_).delete()
    round_.delete()


def likely_start(campaign: Campaign) -> date:
    """Of the next round: a week after the last, or today."""
    last, today = campaign.rounds.last(), timezone.localdate()
    return max(today, last.starts_on + timedelta(weeks=1)) if last else today


def next_round_number(campaign: Campaign) -> int:
    """Takes the campaign's lock."""
    return int(running(campaign).rounds.aggregate(last=Max("number"))["last"] or 0) + 1


def describe_round(round_: Round, starts_on: date, ends_on: date | None, scenario: str) -> None:
    round_.starts_on, round_.ends_on = (
        check_date(starts_on, "starts_on"),
        check_date(ends_on or starts_on, "ends_on"),
    )
    if round_.ends_on < round_.starts_on:
        raise Refusal("A round cannot end before it starts.", field="ends_on")
    round_.scenario = clean_line(scenario, what="scenario's name", field="scenario", required=False)
    round_.save()


def _seat(round_: Round, tables: Tables, by: User) -> None:
    wanted = [[str(warband).strip().lower() for warband in table] for table in tables]
    seated = [warband for table in wanted for warband in table]
    if len(set(seated)) < len(seated) or set(seated) & set(map(str, settled_warbands(round_))):
        raise Refusal("A warband plays once in a round.")
    # A table that stays as it was keeps its game, with any date or guests that its players added.
    games = unplayed(round_).prefetch_related("sides")
    for game in games:
        members = {str(side.warband_id) for side in game.sides.all() if side.warband_id}
        if same := next((table for table in wanted if set(table) == members), None):
            wanted.remove(same)
        else:
            game.delete()
    for table in wanted:
        save_game(
            Game(campaign=round_.campaign, round=round_),
            GameDetails(warbands=table, scenario=round_.scenario),
            by,
        )


def suggest_tables(round_: Round, *, without: Sequence[object] = ()) -> list[list[Hashable]]:
    """For everyone who has not yet played in the round, other than those `without`."""
    season, replaced = Season(round_.campaign), set(unplayed(round_).values_list("pk", flat=True))
    met: Counter[frozenset[Hashable]] = Counter()
    three_ways: Counter[Hashable] = Counter()
    for view in season.games.values():
        if view.status != "void" and view.game.pk not in replaced and not view.game.cooperative:
            members = [member.warband_id for member in view.members]
            met.update(map(frozenset, combinations(members, 2)))
            three_ways.update(members if len(members) > 2 else ())
    absent = {*map(str, settled_warbands(round_)), *map(str, without)}
    entrants = [
        Entrant(key, enrolment.warband.level, enrolment.player, three_ways[key])
        for key, enrolment in season.enrolments.items()
        if enrolment.is_active and not enrolment.warband.archived and str(key) not in absent
    ]
    return [[entrant.key for entrant in table] for table in pair(entrants, met)]
