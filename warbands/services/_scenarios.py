"""A game's scenario, and the awards that can be claimed in it."""

from collections.abc import Collection, Mapping

from common.text import clean_line, fold, singulars
from warbands.models import Creature, Scenario
from warbands.rules.scenarios import Claim, claims_for
from warbands.rules.traits import ScenarioAward, ScenarioTraits
from warbands.state import State

_MOST_KILLS = 50


def known_scenario(state: State, name: str) -> Scenario | None:
    """One from a book that is off is only a name."""
    return state.catalogue.scenarios.on_offer(name) if name else None


def scenario_named(state: State, name: str) -> tuple[str, ScenarioTraits]:
    """Any name will do; one that is on offer brings its awards."""
    if (known := known_scenario(state, name)) is None:
        return clean_line(name, what="scenario's name", field="scenario", required=False), ScenarioTraits()
    return known.name, known.effects


def awards_on_offer(state: State, scenario: ScenarioTraits) -> tuple[ScenarioAward, ...]:
    return scenario.awards + state.rules.bounties


def bounty_on(state: State, kind: Creature) -> ScenarioAward | None:
    """What killing it is worth, if that is gold or experience of its own."""
    for bounty in state.rules.bounties:
        if kind.name in singulars(bounty.label.removesuffix(" killed")):
            return bounty
    if not (kind.traits.get("bounty") or kind.traits.get("xp")):
        return None
    traits = kind.effects
    return ScenarioAward(label=f"{kind.name} killed", xp=traits.xp or 0, gold=traits.bounty, most=_MOST_KILLS)


def creature_awards(state: State, *, besides: Collection[ScenarioAward] = ()) -> tuple[ScenarioAward, ...]:
    taken = {fold(award.label) for award in besides}
    bounties = filter(None, (bounty_on(state, kind) for kind in state.catalogue.creatures))
    awards = {fold(award.label): award for award in bounties}
    return tuple(award for key, award in awards.items() if key not in taken)


def claims_in(state: State, scenario: ScenarioTraits, counts: Mapping[str, int]) -> list[Claim]:
    on_offer = awards_on_offer(state, scenario)
    if set(map(fold, counts)) - {fold(award.label) for award in on_offer}:
        on_offer += creature_awards(state, besides=on_offer)
    return claims_for(on_offer, counts)
