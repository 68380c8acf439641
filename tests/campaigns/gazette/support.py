from datetime import date, timedelta

from campaigns.models import Campaign, EventKind, Picture
from campaigns.rules._annals import Moment
from campaigns.season._gazette import Chronicle, issues_of
from campaigns.services import games, rounds
from campaigns.services._gazette import post_issue, set_leader
from tests.support import picture

FIRST_NIGHT = date(2026, 1, 6)
DEAD, BADLY_WOUNDED = [1], [5]


def night(number):
    return FIRST_NIGHT + timedelta(weeks=number - 1)


def plan(club, *tables, day=None):
    """Return the next round's games, in the order of `tables`."""
    round_ = rounds.plan_round(
        campaign=club.campaign,
        starts_on=day or night(club.campaign.rounds.count() + 1),
        tables=[[band.id for band in table] for table in tables],
        by=club.organiser,
    )
    return [round_.games.get(sides__warband=next(iter(table)).id) for table in tables]


def report(game, treasures, **details):
    for band, count in treasures.items():
        band.play(meeting=game.pk, treasure_recovered=count, **details)


def play_round(club, *tables, day=None):
    """Each table gives its sides' treasures. They are all reported today, long after the round's own date."""
    played = plan(club, *tables, day=day)
    for game, treasures in zip(played, tables, strict=True):
        report(game, treasures)
    return played


def round_with_a_result(campaign, band):
    by = campaign.organisers.get()
    round_ = rounds.plan_round(campaign=campaign, starts_on=FIRST_NIGHT, tables=[[band.id]], by=by)
    details = games.GameDetails(warbands=[band.id], guests=[games.Guest("A guest", 1)])
    games.edit_game(game=(game := round_.games.get()), details=details, by=by)
    report(game, {band: 2})
    return round_


def chronicle(campaign):
    return Chronicle(Campaign.objects.get(pk=campaign.pk))


def issue(club, number):
    return chronicle(club.campaign).issue(number)


def section(written, key):
    return [f"{item.lead} {item.text}" for each in written.sections if each.key == key for item in each.items]


def photo(club, game, size=(40, 30), **details):
    details = {"jpeg": picture(size), "width": size[0], "height": size[1]} | details
    return Picture.objects.create(campaign=club.campaign, owner=club.organiser, game=game.pk, **details)


def check_gazette(campaign, organiser):
    """In any campaign: every issue can be written and is posted once, and the last table is the standings."""
    whole = chronicle(campaign)
    written = [whole.write(place) for place in range(len(whole.periods))]
    assert [each.number for each in issues_of(campaign)] == [w.number for w in reversed(written) if w.number]
    for round_ in campaign.rounds.filter(number__in=[each.number for each in written]):
        set_leader(round_=round_, leader=f"Round {round_.number}", by=organiser)
        post_issue(round_=round_)
        assert round_.events.standing().filter(kind=EventKind.GAZETTE).count() == 1
    table = whole.annals.table_at(Moment(lambda game, day: True, date.max))
    assert {(placed.member, placed.rank, placed.score) for placed in table} == {
        (row.entrant, row.rank, row.figures[row.ranked_by])
        for row in campaign.its_kind.final_table(campaign).rows
    }
    assert whole.annals.profiles().keys() == whole.names.keys()
