"""A wizard who takes up another school in mid-career, as one who becomes a vampire does."""

from collections.abc import Iterator

from common.text import counted
from warbands.models import Departure
from warbands.roster._tags import has_tag, spell_tags
from warbands.roster.figures import levelled
from warbands.rules._rites import Result
from warbands.services.figures import strike_off
from warbands.services.journal import Change
from warbands.services.levels import add_advance
from warbands.services.possessions import return_to_vault


def convert(change: Change, result: Result) -> Iterator[str]:
    """Say what happens. Call it once the new status is attached, and before `result.forgets` is applied."""
    state, school = change.state, change.state.catalogue.schools.shipped(result.school)
    wizard, reason = state.living_wizard(), f"became a {school.name}"
    change.set(change.warband, school=school)
    change.set(wizard, type_name=school.name)
    yield f"the school is now {school.name}"

    levels = 0
    for spell in state.spells:
        if has_tag(spell_tags(spell.source), result.forgets):
            improved = -sum(advance.amount for advance in state.advances if advance.spell_id == spell.pk)
            levels += max(0, improved) + (spell.learned_after_game is not None)
        elif result.spells_harder:
            add_advance(change, spell=spell, amount=result.spells_harder, reason=reason)
    if result.spells_harder:
        yield f"each spell is {result.spells_harder} harder"

    for stat, value in levelled(state, wizard).items():
        if (excess := int(value - state.rules.stat_caps.get(stat, value))) > 0:
            add_advance(change, figure=wizard, stat=stat, amount=-excess, reason=reason)
            levels += excess
            yield f"{stat.label} falls to {stat.written(value - excess)}"
    if levels := min(levels, state.level):
        change.gain_levels(-levels)
        yield f"the wizard loses the {counted(levels, 'level')} spent on what is lost"

    if (apprentice := state.apprentice) and state.suspended("apprentice"):
        strike_off(change, apprentice, Departure.LEFT)
        return_to_vault(change, state.carried_by(apprentice))
        yield f"{apprentice.name} leaves the warband"
