from collections.abc import Hashable, Mapping, Sequence
from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Game, Round, Side
from campaigns.rules._seating import PlannedTable, tables_for
from campaigns.season._game_news import follow_changed_games, follow_pairings, follow_round
from campaigns.season._results import settle
from campaigns.season._summaries import summaries_in
from campaigns.season.games import Season
from campaigns.services._nights import (
    Evening,
    candidates_in,
    going_with,
    lock_round,
    number_tables,
    pair_those_here,
)
from campaigns.services._sides import check_in_campaign, check_side_count
from campaigns.services.setup import running
from common.confirming import Loss
from common.days import check_date
from common.refusals import Refusal
from common.text import clean_line
from common.users import User
from warbands.models import Report

Tables = Sequence[Sequence[object]]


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
    pair: bool = True,
    evening: Evening | None = None,
    by: User,
) -> Round:
    """Add the next round. Without `tables` of warband ids, the site pairs everyone unless `pair` is off."""
    round_ = Round(campaign=campaign, number=next_round_number(campaign))
    describe_round(round_, starts_on, ends_on, scenario, evening)
    follow_round(round_)
    if tables is not None:
        _seat(round_, tables, by)
    elif pair:
        pair_those_here(round_=round_, by=by)
    return round_


@transaction.atomic
def edit_round(
    *,
    round_: Round,
    starts_on: date,
    ends_on: date | None = None,
    scenario: str = "",
    tables: Tables | Mapping[int, Sequence[object]] | None = None,
    evening: Evening | None = None,
    by: User,
) -> None:
    """`tables`, which may be by number, replace its unplayed games. None leaves them, or the `evening`."""
    lock_round(round_)
    old_scenario = round_.scenario
    describe_round(round_, starts_on, ends_on, scenario, evening)
    follow_round(round_)
    unplayed(round_).filter(scenario=old_scenario).update(scenario=round_.scenario)
    if tables is not None:
        _seat(round_, tables, by)


def preview_deletion(*, round_: Round) -> Loss:
    to_go = set(unplayed(round_).values_list("pk", flat=True))
    going, staying = [f"Round {round_.number} and its dates in the calendar", *going_with(round_)], []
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
    lock_round(round_)
    unplayed(round_).delete()
    round_.delete()
    follow_changed_games(round_.campaign)


def likely_start(campaign: Campaign) -> date:
    """Of the next round: a week after the last, or today."""
    last, today = campaign.rounds.last(), timezone.localdate()
    return max(today, last.starts_on + timedelta(weeks=1)) if last else today


def like_the_last(campaign: Campaign) -> dict[str, object]:
    """Return what the next round's form starts with: a week on, at the same time and place."""
    last = campaign.rounds.last() or Round()
    return {"starts_on": likely_start(campaign), "starts_at": last.starts_at, "place": last.place}


def next_round_number(campaign: Campaign) -> int:
    """Takes the campaign's lock."""
    return int(running(campaign).rounds.aggregate(last=Max("number"))["last"] or 0) + 1


def describe_round(
    round_: Round, starts_on: date, ends_on: date | None, scenario: str, evening: Evening | None = None
) -> None:
    round_.starts_on, round_.ends_on = (
        check_date(starts_on, "starts_on"),
        check_date(ends_on or starts_on, "ends_on"),
    )
    if round_.ends_on < round_.starts_on:
        raise Refusal("A round cannot end before it starts.", field="ends_on")
    round_.scenario = clean_line(scenario, what="scenario's name", field="scenario", required=False)
    if evening:
        evening.write_on(round_)
    round_.save()


def _seat(round_: Round, tables: Tables | Mapping[int, Sequence[object]], by: User) -> None:
    numbered = tables.items() if isinstance(tables, Mapping) else [(None, table) for table in tables]
    wanted = [(number, [str(warband).strip().lower() for warband in table]) for number, table in numbered]
    seated = [warband for _, table in wanted for warband in table]
    if len(set(seated)) < len(seated) or set(seated) & set(map(str, settled_warbands(round_))):
        raise Refusal("A warband plays once in a round.")
    played = round_.games.filter(void_reason="").exclude(pk__in=unplayed(round_))
    if clash := played.filter(table_number__in=[number for number, _ in wanted]).first():
        raise Refusal(f"Table {clash.table_number} has a game with a report. Choose another number.")
    # A table that stays as it was keeps its game, with any date or guests that its players added.
    kept, broken_up = [], []
    for game in unplayed(round_).prefetch_related("sides"):
        members = {str(side.warband_id) for side in game.sides.all() if side.warband_id}
        if same := next((each for each in wanted if set(each[1]) == members), None):
            wanted.remove(same)
            game.table_number = same[0] or game.table_number
            kept.append(game)
        else:
            broken_up.append(game.pk)
    Game.objects.bulk_update(kept, ["table_number"])
    Game.objects.filter(pk__in=broken_up).delete()
    _add_games(round_, wanted, by)
    number_tables(round_.campaign)
    follow_changed_games(round_.campaign)
    follow_pairings(round_)


def _add_games(round_: Round, tables: Sequence[tuple[int | None, list[str]]], by: User) -> None:
    playing = {str(key): key for key in round_.campaign.enrolments.active().values_list("warband", flat=True)}
    for _, table in tables:
        check_side_count(len(table))
        for warband in table:
            check_in_campaign(warband, playing)
    games = Game.objects.bulk_create(_game_at(round_, number, by) for number, _ in tables)
    Side.objects.bulk_create(
        Side(game=game, warband_id=playing[warband])
        for game, (_, table) in zip(games, tables, strict=True)
        for warband in table
    )
    settle(round_.campaign, [game.pk for game in games])


def _game_at(round_: Round, table: int | None, by: User) -> Game:
    return Game(
        campaign=round_.campaign, round=round_, table_number=table, scenario=round_.scenario, changed_by=by
    )


def seat_warbands(round_: Round, tables: Sequence[PlannedTable], by: User) -> None:
    """Frostgrave's `CampaignKind.seat`."""
    games = [_game_at(round_, table.number, by) for table in tables if not table.game]
    new = iter(Game.objects.bulk_create(games))
    members = {table.game or next(new).pk: table.members for table in tables}
    Side.objects.filter(game__in=members).delete()
    Side.objects.bulk_create(
        Side(game_id=game, warband_id=warband) for game, warbands in members.items() for warband in warbands
    )


def levels_in(campaign: Campaign) -> dict[UUID, int]:
    enrolments = campaign.enrolments.active().order_by("warband__name", "joined")
    return dict(enrolments.values_list("warband", "warband__level"))


def suggest_tables(round_: Round, *, without: Sequence[object] = ()) -> list[list[Hashable]]:
    """For everyone who has not yet played in the round, other than those `without`."""
    replaced = set(unplayed(round_).values_list("pk", flat=True))
    past = [game for game in summaries_in(round_.campaign) if game.id not in replaced]
    absent = {*map(str, settled_warbands(round_)), *map(str, without)}
    here = [one for one in candidates_in(round_.campaign) if str(one.id) not in absent]
    return [list(table) for table in tables_for(here, past, three_ways=True)]
