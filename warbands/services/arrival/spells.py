"""The spells of a wizard who is moving in."""

from collections.abc import Sequence

from spells.casting import Relation
from warbands.models import KnownSpell
from warbands.roster._starting import rules_at_start
from warbands.roster.spells import casting_number
from warbands.rules.description import HIGHEST_CASTING_NUMBER, DescribedSpell
from warbands.rules.rulebook import Rules
from warbands.services.arrival._asides import IMPROVED, LEARNED
from warbands.services.arrival.content import Content
from warbands.services.arrival.remarks import BROUGHT_IN, Topic, remark
from warbands.services.journal import Change
from warbands.services.levels import add_advance
from warbands.services.possessions import add_spell


def bring_spells(change: Change, content: Content, spells: Sequence[DescribedSpell]) -> None:
    starting: list[KnownSpell] = []
    for described in spells:
        spell, asides = content.find_spell(described)
        if spell is None:
            continue
        if change.state.known(spell.pk):
            remark(change, Topic.RULES, f"{spell.name} is listed more than once, and the first counts.")
            continue
        known = add_spell(change, spell)
        asides.take(IMPROVED)
        needs = described.casting_number or asides.take_number(
            change.rules.min_casting_number, HIGHEST_CASTING_NUMBER
        )
        if not asides.take(LEARNED) and _could_start_with(rules_at_start(change.state), known, starting):
            starting.append(known)
        else:
            known.learned_after_game = 0
        content.passed_over(described.name, spell.name, asides)
        usual = casting_number(change.state, known)
        if by := (needs or usual) - usual:
            add_advance(change, spell=known, amount=by, reason=BROUGHT_IN)
        if by > 0:
            remark(change, Topic.RULES, f"{known.name} is cast on {usual + by}, though it starts at {usual}.")


def _could_start_with(rules: Rules, spell: KnownSpell, starting: list[KnownSpell]) -> bool:
    """Nothing says which spells came first, so the earliest listed fill the starting picks."""
    same_school = sum(other.source.school_id == spell.source.school_id for other in starting)
    if spell.relation == Relation.OWN:
        return same_school < rules.own_school_spells
    if spell.relation == Relation.NEUTRAL:
        neutral = sum(other.relation == Relation.NEUTRAL for other in starting)
        return not same_school and neutral < rules.max_neutral_spells
    return spell.relation == Relation.ALIGNED and not same_school
