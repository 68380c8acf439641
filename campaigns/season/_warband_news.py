"""The news that a warband's journal entry makes: deaths, levels and corrections."""

from campaigns.models import Campaign, EventKind, Status
from campaigns.season._news import announce, correct, reword, withdraw
from common.text import with_article
from warbands.models import Action, Departure, Entry, Figure, Role, Variant, Warband

_GOING_BACK = (Action.UNDO, Action.CORRECTION)
# The game's own result says these.
_FOR_EVERY_SIDE = (Variant.VOIDED_WITH_ITS_GAME, Variant.REINSTATED)


def follow_entry(warband: Warband, entry: Entry) -> None:
    """The caller holds the lock of the warband's campaign, if it has one."""
    figures = [
        taken["id"]
        for taken in entry.changes
        if taken["model"] == "figure"
        and Departure.DIED in ((taken[state] or {}).get("departure") for state in ("before", "after"))
    ]
    is_level = bool(entry.levels) and entry.action in (Action.LEVEL, Action.UNDO)
    cause = entry.undoes or entry
    is_correction = entry.pk and cause.action == Action.CORRECTION and cause.variant not in _FOR_EVERY_SIDE
    if not (figures or is_level or is_correction):
        return
    campaign = Campaign.objects.filter(enrolments__warband=warband, enrolments__status=Status.ACTIVE).first()
    if campaign is None:
        return
    if is_correction:
        verb = "was corrected" if entry.action == Action.CORRECTION else "is as it was before its correction"
        text = f"The report of game {entry.game} by {warband.name} {verb}."
        announce(campaign, EventKind.CORRECTION, text, member=warband.pk, facts={"game_number": entry.game})
    if figures:
        _follow_deaths(campaign, warband, figures, going_back=entry.action in _GOING_BACK)
    if is_level:
        _follow_level(campaign, warband, entry)


def _follow_deaths(campaign: Campaign, warband: Warband, ids: list[str], *, going_back: bool) -> None:
    """One who is brought back to life did die, so that news stands."""
    deaths = list(campaign.events.standing().filter(kind=EventKind.DEATH, member=warband.pk))
    for figure in Figure.objects.filter(pk__in=ids).exclude(role=Role.SUMMONED).order_by("number"):
        theirs = [event for event in deaths if event.facts.get("figure") == figure.number]
        facts = {"figure": figure.number, "name": figure.name, "game_number": figure.left_after_game or 0}
        if figure.departure == Departure.DIED:
            if not any(event.facts.get("game_number") == facts["game_number"] for event in theirs):
                text = f"{_called(figure, warband)} has died."
                announce(campaign, EventKind.DEATH, text, member=warband.pk, facts=facts)
        elif going_back and theirs:
            withdraw(theirs[:1])
            text = f"{_called(figure, warband)} did not die after all."
            correct(campaign, theirs[0], text, member=warband.pk, facts=theirs[0].facts)


def _called(figure: Figure, warband: Warband) -> str:
    kind = figure.type_name.lower()
    if figure.name.lower().rstrip(" 0123456789") == kind:  # it was never named
        return f"{with_article(kind).capitalize()} of {warband.name}"
    return f"{figure.name}, {kind} of {warband.name},"


def _follow_level(campaign: Campaign, warband: Warband, entry: Entry) -> None:
    """All the levels that follow one game are one item."""
    level = warband.level + entry.levels
    told = campaign.events.standing().filter(
        kind=EventKind.LEVEL, member=warband.pk, facts__game_number=entry.game
    )
    text = f"{warband.name} reached level {level}."
    event = told.first()
    was = event.facts.get("was", 0) if event else warband.level
    if entry.action == Action.LEVEL and entry.levels > 0:  # anew, since a chat may have had the last
        withdraw(told)
        facts = {"game_number": entry.game, "was": was, "level": level}
        announce(campaign, EventKind.LEVEL, text, member=warband.pk, facts=facts)
    elif event and level > was:
        reword(event, text, level=level)
    elif event:
        withdraw([event])
