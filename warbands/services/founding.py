"""Starting a warband."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from django.db import transaction

from common import quotas
from common.editions import DEFAULT_EDITION
from common.numbers import plain
from common.refusals import Refusal
from common.text import clean_line, counted, listed
from common.unguessable import new_secret
from common.users import User
from spells.casting import Relation
from spells.listing import by_school
from spells.models import School, Spell
from warbands import _first_release
from warbands.catalogue import Catalogue
from warbands.models import Action, Entry, Figure, Role, RulesRevision, SoldierType, Warband
from warbands.roster._starting import (
    cannot_start_in,
    cannot_start_with,
    open_schools,
    rules_at_start,
    starting_spells,
)
from warbands.roster.kit import kit_of
from warbands.roster.prices import cannot_hire, hire_price
from warbands.roster.spells import free_picks, neutral_picks
from warbands.rules.lines import LineKind
from warbands.rules.picks import Pick, problems_with_picks
from warbands.rules.places import Places
from warbands.rules.rulebook import Rules
from warbands.rules.traits import SchoolTraits, read_traits
from warbands.services._attaching import attach
from warbands.services._gear import gear_named, outfit
from warbands.services.figures import add_figure, enlist_apprentice, enlist_soldier
from warbands.services.house_rules import library_of, new_revision
from warbands.services.journal import Change, changing
from warbands.services.names import figure_name, warband_name
from warbands.services.possessions import add_item, add_spell
from warbands.state import State

_MOST_SPELLS = 40
_MOST_WITHOUT_A_PLACE = 10


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A new warband, by catalogue names. A caster with no name gets one, and with no gear a staff."""

    name: str
    school: str
    spells: Sequence[str]
    wizard: str = ""
    apprentice: str | None = None
    soldiers: Sequence[str] = ()
    edition: int = DEFAULT_EDITION
    wizard_gear: Sequence[str] = ()
    apprentice_gear: Sequence[str] = ()


@transaction.atomic
def found_warband(
    *, plan: Plan, by: User, revision: RulesRevision | None = None, dice_seed: str = ""
) -> Warband:
    """Under the book's rules for the plan's edition, unless a revision is given."""
    quotas.check_warbands(by)
    name, revision = clean_line(plan.name), revision or new_revision(library_of(by, plan.edition))
    warband = Warband.objects.create(
        owner=by,
        name=name,
        revision=revision,
        school=starting_school(Catalogue(revision.rules), plan.school),
        dice_seed=dice_seed or new_secret(),
    )
    with changing(warband, Action.FOUNDING, by=by) as change:
        change.entry.summary = f"Founded {warband.name}"
        give_starting_kit(change)
        start_wizard(change, name=plan.wizard, spells=plan.spells)
        _hire_everyone(change, plan)
    return warband


def starting_school(catalogue: Catalogue, name: str) -> School:
    school = catalogue.schools.find(name, field="school")
    if reason := cannot_start_in(catalogue, school):
        raise Refusal(reason if school.name in reason else f"{school.name}: {reason}", field="school")
    return school


def draft_warband(catalogue: Catalogue, school: School | None, spells: Sequence[str] = ()) -> State:
    """Return a warband that is never saved, to ask what such a wizard could pick and hire."""
    revision = RulesRevision(edition=catalogue.rules.edition)
    revision.rules = catalogue.rules
    change = Change(Warband(revision=revision, school=school or School()), Action.FOUNDING)
    change.state.catalogue = catalogue
    _add_wizard(change, "")
    for spell in dict.fromkeys(filter(None, map(catalogue.spells.on_offer, spells[:_MOST_SPELLS]))):
        add_spell(change, spell)
    return change.state


def give_starting_kit(change: Change) -> None:
    rules = rules_at_start(change.state)
    items = []
    for name in rules.starting_items:
        try:
            items.append(add_item(change, *change.state.catalogue.find_item(name)).name)
        except Refusal:
            change.note(
                f"The starting kit's {name} is no longer in the catalogue", LineKind.KIT_MISSING, item=name
            )
    change.note(
        f"Starting kit: {listed(items)}" if items else "Starting kit",
        LineKind.STARTING_KIT,
        gold=rules.starting_gold,
        xp=rules.starting_xp,
        items=items,
    )


def starting_gold_of(warband: Warband) -> int:
    """Return the gold that the warband was founded with, or 0 if it was brought in already under way."""
    founding = warband.entries.filter(action=Action.FOUNDING).defer("changes").first()
    lines = founding.lines if founding else []
    if not any(line.kind for line in lines):
        return _first_release.starting_gold(lines)
    return sum(line.gold for line in lines if line.kind == LineKind.STARTING_KIT)


def _add_wizard(change: Change, name: str) -> Figure:
    school = change.warband.school
    wizard = add_figure(
        change,
        name=name,
        field="wizard",
        role=Role.WIZARD,
        type_name=school.name,
        profile=dict(rules_at_start(change.state).wizard_stats),
        gear=change.rules.starting_weapon,
    )
    give_school_statuses(change, wizard)
    return wizard


def give_school_statuses(change: Change, wizard: Figure) -> None:
    for status in read_traits(SchoolTraits, change.warband.school.traits).attach:
        attach(change, change.state.catalogue.attachment(status), wizard)


def _problems_with(state: State, chosen: Sequence[Spell]) -> list[str]:
    school = state.warband.school
    closed = [(spell, cannot_start_with(state, spell)) for spell in dict.fromkeys(chosen)]
    if reasons := [why if spell.name in why else f"{spell.name}: {why}" for spell, why in closed if why]:
        return reasons
    picks = [Pick(spell.name, spell.school.name, school.relation_to(spell.school)) for spell in chosen]
    aligned = [
        other.name for other in state.catalogue.schools if other.key in school.aligned and not other.book
    ]
    return problems_with_picks(rules_at_start(state), picks, own=school.name, aligned=aligned)


def start_wizard(change: Change, *, name: str, spells: Sequence[str]) -> Figure:
    school = change.warband.school
    if len(spells) > _MOST_SPELLS:
        raise Refusal("That is far more spells than a wizard starts with.", field="spells")
    chosen = [change.state.catalogue.spells.find(spell, field="spells") for spell in spells]
    wizard = _add_wizard(change, name)  # first, since its status may close some spells
    if problems := _problems_with(change.state, chosen):
        raise Refusal(" ".join(problems), field="spells")
    for spell in chosen:
        add_spell(change, spell)
    names = [spell.name for spell in chosen]
    change.note(
        f"{wizard} knows {listed(names)}",
        LineKind.NEW_WIZARD,
        figure=wizard.number,
        school=school.name,
        spells=names,
    )
    return wizard


def _hire_everyone(change: Change, plan: Plan) -> None:
    rules, has_apprentice = change.rules, plan.apprentice is not None
    limit, shelf = rules.soldier_limit(has_apprentice=has_apprentice), change.state.catalogue.soldiers
    kinds = [shelf.find(name, field="soldiers") for name in plan.soldiers[: limit + _MOST_WITHOUT_A_PLACE]]
    if (
        wanted := len(plan.soldiers) - sum(kind.effects.takes_no_place for kind in kinds)
    ) > limit or plan.soldiers[len(kinds) :]:
        raise Refusal(
            f"This warband may have {counted(limit, 'soldier')}, and you chose {wanted}.", field="soldiers"
        )
    if plan.apprentice_gear and not has_apprentice:
        raise Refusal("There are weapons for an apprentice, but no apprentice.", field="apprentice_gear")
    wizard, usual = change.state.latest_wizard, (rules.starting_weapon,)
    wizard_gear = gear_named(rules, plan.wizard_gear, field="wizard_gear") or usual
    apprentice_gear = gear_named(rules, plan.apprentice_gear, field="apprentice_gear") or usual
    price = sum(hire_price(change.state, kind) for kind in kinds) + has_apprentice * rules.apprentice_price
    # Both casters start with the same weapon, so the wizard's kit can price both.
    price += sum(map(kit_of(change.state, wizard).price_of, (wizard_gear, apprentice_gear)))
    if price > change.purse:
        raise Refusal(
            f"This warband costs {plain(price)} gc, and you have {plain(change.purse)}.", field="soldiers"
        )
    outfit(change, wizard, wizard_gear, field="wizard_gear")
    if plan.apprentice is not None:
        apprentice = enlist_apprentice(change, name=plan.apprentice, field="apprentice")
        outfit(change, apprentice, apprentice_gear, field="apprentice_gear")
    for kind in kinds:
        if reason := cannot_hire(change.state, kind):
            raise Refusal(reason if kind.name in reason else f"{kind.name}: {reason}", field="soldiers")
        enlist_soldier(change, kind, field="soldiers")


def cannot_pick(state: State, spell: Spell) -> str:
    """Why this spell cannot fill a free starting pick."""
    if not free_picks(state):
        return "There is no free spell to take: that is only for a short list, before the first game."
    if reason := cannot_start_with(state, spell):
        return reason
    if state.warband.school.relation_to(spell.school) is not Relation.NEUTRAL:
        return f"The free spell must be from a neutral school, and {spell.school.name} is not one."
    if rival := next(
        (pick for pick in neutral_picks(state) if pick.source.school_id == spell.school_id), None
    ):
        return f"{rival.name} is already your pick from the {spell.school.name} school."
    return ""


def take_free_spell(*, warband: Warband, spell: str, by: User) -> Entry:
    with changing(warband, Action.LEVEL, by=by) as change:
        chosen = change.state.catalogue.spells.find(spell, field="spell")
        if reason := cannot_pick(change.state, chosen):
            raise Refusal(reason, field="spell")
        add_spell(change, chosen)
        change.note(
            f"Took {chosen.name} as a starting spell",
            LineKind.SPELL_PICKED,
            figure=change.state.latest_wizard.number,
            spell=chosen.name,
        )
    return change.entry


def example_plan(rules: Rules, random: Random) -> Plan:
    example = rules.example
    wizard = figure_name("casters", random)
    return Plan(
        name=example.name,
        edition=rules.edition,
        school=example.school,
        wizard=wizard,
        apprentice=figure_name("casters", random, [wizard]),
        spells=example.spells,
        soldiers=example.soldiers,
    )


def random_plan(rules: Rules, random: Random, *, school: str = "") -> Plan:
    catalogue = Catalogue(rules)
    own = starting_school(catalogue, school) if school else random.choice(open_schools(catalogue))
    draft = draft_warband(catalogue, own)
    rules = rules_at_start(draft)
    groups = by_school(
        (spell for spell in starting_spells(draft) if not cannot_start_with(draft, spell)), own
    )
    neutral = [group for group in groups if group.relation is Relation.NEUTRAL]
    own_spells = [row for group in groups if group.relation is Relation.OWN for row in group.spells]
    # A host may have retired spells; founding then says what is short.
    spells = random.sample(own_spells, min(len(own_spells), rules.own_school_spells))
    neutral = random.sample(neutral, min(len(neutral), rules.max_neutral_spells))
    spells += [random.choice(group.spells) for group in groups if group.relation is Relation.ALIGNED]
    spells += [random.choice(group.spells) for group in neutral]
    wizard = figure_name("casters", random)
    has_apprentice = rules.apprentice_price <= rules.starting_gold and not draft.suspended("apprentice")
    return Plan(
        name=warband_name(random),
        edition=rules.edition,
        school=own.name,
        wizard=wizard,
        apprentice=figure_name("casters", random, [wizard]) if has_apprentice else None,
        spells=[row.spell.name for row in spells],
        soldiers=_random_soldiers(draft, random, has_apprentice=has_apprentice),
    )


def _random_soldiers(draft: State, random: Random, *, has_apprentice: bool) -> list[str]:
    """Fills every place, keeping back enough for a carrier of treasure in each one still empty."""
    rules = rules_at_start(draft)
    purse = rules.starting_gold - has_apprentice * rules.apprentice_price
    prices = {
        kind: hire_price(draft, kind)
        for kind in draft.catalogue.recruits
        if not (
            cannot_hire(draft, kind) or kind.effects.surcharges or kind.effects.limits or kind.effects.status
        )
    }
    reserve = min((price for kind, price in prices.items() if kind.item_slots), default=0)
    hired: list[SoldierType] = []
    for places_after in reversed(range(rules.soldier_limit(has_apprentice=has_apprentice))):
        possible = [
            kind
            for kind, price in prices.items()
            if price <= purse - reserve * places_after
            and not Places(
                rules=rules, members=[k.effects for k in (*hired, kind)], has_apprentice=has_apprentice
            ).excess
        ]
        if possible:
            hired.append(random.choice(possible))
            purse -= prices[hired[-1]]
    return [kind.name for kind in hired]
