"""Warbands that play on from a linked season, and what they bring that the new table does not count."""

from campaigns.models import Campaign, Enrolment, Invitation, Reply
from campaigns.rules.scoring import HeadStart
from campaigns.season._series import Series
from campaigns.season._worth import total_of, valuations
from warbands.models import Entry, Warband
from warbands.services._library_copies import follow_copies
from warbands.services.journal import Change
from warbands.state import State


def latest_enrolment(warband: Warband, seasons: list[Campaign]) -> Enrolment | None:
    rows = warband.enrolments.filter(campaign__in=seasons).select_related("campaign")
    return rows.order_by("campaign__season_link__number").last() if seasons else None


def why_out_of_season(campaign: Campaign, warband: Warband, series: Series) -> str:
    if later := latest_enrolment(warband, series.later):
        return f"{warband.name} has gone on to {later.campaign.name}, so it cannot go back a season."
    last = None if series.has_veterans else latest_enrolment(warband, series.earlier)
    if last and not campaign.enrolments.filter(warband=warband).exists():
        return f"{campaign.name} is for new warbands only, and {warband.name} was in {last.campaign.name}."
    return ""


def carry_content(change: Change, last: Enrolment, campaign: Campaign, series: Series) -> None:
    """What it has of the club's own becomes this season's, so later edits and the shop treat it as such."""
    since = series.earlier[series.earlier.index(last.campaign) :]
    follow_copies(change, [season.frostgrave.library_id for season in (*since, campaign)])


def head_start_of_veteran(warband: Warband, last: Enrolment) -> HeadStart:
    """Levels that it has earned and not yet spent are last season's too."""
    state = State(warband)
    return HeadStart(
        xp=min(warband.xp_earned, last.final["xp_earned"]),
        level=warband.level + max(0, warband.xp_banked) // state.rules.xp_per_level,
        gold=warband.gold,
        worth=total_of(valuations(state)),
    )


def head_start_of_newcomer(campaign: Campaign, catch_up_xp: int, xp_per_level: int) -> HeadStart:
    """Catching up with what the veterans brought is a head start too. Only the rest counts."""
    starts = campaign.enrolments.active().values_list("head_start", flat=True) if catch_up_xp else ()
    levels = [start.get("level", 0) for start in starts]
    level = min(catch_up_xp // xp_per_level, sum(levels) // max(1, len(levels)))
    return HeadStart(xp=level * xp_per_level, level=level)


def note_late_gain(campaign: Campaign, entry: Entry) -> None:
    """A game that an earlier season reinstates adds to a veteran's head start, and not to its score."""
    for enrolment in entry.warband.enrolments.active().filter(campaign__in=Series(campaign).later):
        for name, amount in (("xp", entry.xp), ("gold", entry.gold), ("level", entry.levels)):
            enrolment.head_start[name] = enrolment.head_start.get(name, 0) + amount
        enrolment.xp_brought -= entry.xp
        enrolment.save(update_fields=["head_start", "xp_brought"])


def note_arrival(enrolment: Enrolment) -> None:
    invited = Invitation.objects.filter(campaign=enrolment.campaign_id, member=enrolment.warband_id)
    invited.update(reply=Reply.TAKEN_UP, veteran=enrolment.warband_id)
