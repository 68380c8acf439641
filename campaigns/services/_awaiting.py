"""Whose reports a campaign's games wait for, and what becomes of the games of a warband that goes.

`Enrolment.retired` stores the answer of `is_awaited`. The caller holds the campaign's lock.
"""

from uuid import UUID

from campaigns.models import Campaign, Enrolment, Side
from campaigns.season._game_news import follow_changed_games
from campaigns.season._results import settle
from warbands.models import Report, Warband


def is_awaited(enrolment: Enrolment) -> bool:
    """A warband is while it is in play and has a player. One kept for someone has, whoever owns it."""
    warband = enrolment.warband
    has_player = bool(enrolment.kept_for) or warband.owner.is_active
    return enrolment.is_active and has_player and not warband.archived


def review_enrolment(enrolment: Enrolment) -> None:
    """Store whether it is awaited, and decide afresh the games that it has not reported. None is deleted."""
    enrolment.retired = not is_awaited(enrolment)
    enrolment.save(update_fields=["retired"])
    settle(enrolment.campaign, _unreported(enrolment.campaign, enrolment.warband))


def review_warband(warband: Warband) -> None:
    """Review its place in the campaign that it is in, by this copy of it and of its owner."""
    for enrolment in warband.enrolments.active():
        review_enrolment(enrolment)


def pairings_of(campaign: Campaign, warband: Warband) -> list[Side]:
    """Its places in games that are only a pairing, with no record that another player needs."""
    pairings = []
    for side in Side.objects.filter(game__campaign=campaign, warband=warband):
        game = side.game
        members = game.sides.exclude(warband=None).count()
        is_written_up = game.declared or game.story or game.void_reason or members < game.sides.count()
        if not (Report.objects.filter(meeting=game.pk).exists() or (is_written_up and members > 1)):
            pairings.append(side)
    return pairings


def withdraw_from_games(campaign: Campaign, warband: Warband) -> None:
    """From those that are only a pairing. It stays in any that has a record, as a side with no treasure."""
    games, pairings = _unreported(campaign, warband), pairings_of(campaign, warband)
    rounds = [side.game.round_id for side in pairings]
    for side in pairings:
        (side if side.game.sides.exclude(warband=None).count() > 2 else side.game).delete()
    settle(campaign, games)
    if pairings:
        follow_changed_games(campaign, rounds)


def _unreported(campaign: Campaign, warband: Warband) -> list[UUID]:
    sides = Side.objects.filter(game__campaign=campaign, warband=warband, report_number=None)
    return list(sides.values_list("game", flat=True))
