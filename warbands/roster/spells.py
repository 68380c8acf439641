from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from common.catalogue import key_of
from spells.casting import APPRENTICE_PENALTY, Relation, chance
from spells.models import Spell
from warbands.models import Figure, Item, KnownSpell, Mark, Role
from warbands.roster._advances import advances_to
from warbands.roster._tags import has_tag, lacking, spell_tags
from warbands.roster.figures import injury_lines
from warbands.rules._needs import Needs
from warbands.rules._schools import starting_rules
from warbands.rules.rituals import Ritual, When
from warbands.rules.stats import Part, describe_parts, total
from warbands.rules.traits import read_traits
from warbands.state import State

_APPRENTICE = Part("apprentice", APPRENTICE_PENALTY)


@dataclass(frozen=True)
class Casting:
    """The roll that one caster needs. A bonus to the roll is shown as a lower number."""

    parts: tuple[Part, ...]

    @property
    def needs(self) -> int:
        return int(total(self.parts))

    @property
    def chance(self) -> int:
        return chance(self.needs)

    @property
    def working(self) -> str:
        return describe_parts(self.parts)


@dataclass(frozen=True, kw_only=True)
class SpellLine:
    id: UUID
    name: str
    school: str
    school_key: str
    category: str
    summary: str
    casting_number: int
    wizard: Casting
    apprentice: Casting
    wizard_only: bool
    # Why it cannot be cast, if a status bars it.
    closed: str = ""
    attachments: tuple[Item, ...] = ()

    @property
    def reminder(self) -> str:
        return with_attachments(self.summary, self.attachments)


def with_attachments(summary: str, attachments: Iterable[Item]) -> str:
    return " ".join([summary, *(f"{each.name}: {each.summary}" for each in attachments)])


def _own_parts(state: State, spell: KnownSpell) -> list[Part]:
    parts = [Part("base", spell.base_number)]
    if penalty := Relation(spell.relation).penalty:
        parts.append(Part(f"{spell.relation} school", penalty))
    return parts + [Part(advance.label, advance.amount) for advance in advances_to(state, spell.id)]


def casting_number(state: State, spell: KnownSpell) -> int:
    return int(total(_own_parts(state, spell)))


def casting(
    state: State, spell: KnownSpell, role: str, caster: Figure | None, *, out_of_game: bool = False
) -> Casting:
    """Without a figure, what anyone hired into the role would need."""
    parts = _own_parts(state, spell)
    if role == Role.APPRENTICE:
        parts.append(_APPRENTICE)
    return Casting(tuple(parts + casting_extras(state, spell.source, caster, out_of_game=out_of_game)))


class _Aids:
    """A caster's injuries and helpful things, found once for all of a roster's spells."""

    def __init__(self, state: State, caster: Figure | None) -> None:
        lines = injury_lines(state, caster) if caster else []
        self._injuries = [Part(line.title, -line.harm.casting) for line in lines]
        borne = [item for item in state.working_on(caster) if not item.effects.in_vault] if caster else []
        things = state.working_at_home + borne
        # Each with its bonuses, by the key of the spell.
        self._things = [
            (item, _by_key(item.effects.casting))
            for item in things
            if item.effects.casting or item.effects.own_spell_bonus
        ]

    def parts(self, spell: Spell, *, out_of_game: bool = False) -> list[Part]:
        parts = list(self._injuries)
        for item, bonuses in self._things:
            traits = item.effects
            if out_of_game or not traits.out_of_game_only:
                bonus = bonuses[spell.key] + (traits.own_spell_bonus if item.spell_id == spell.pk else 0)
                if bonus:
                    parts.append(Part(item.name, -bonus))
        return [part for part in parts if part.amount]


def _by_key(bonuses: Mapping[str, int]) -> Counter[str]:
    found = Counter[str]()
    for name, bonus in bonuses.items():
        found[key_of(name)] += bonus
    return found


def casting_extras(
    state: State, spell: Spell, caster: Figure | None, *, out_of_game: bool = False
) -> list[Part]:
    """What injuries, items and the base add to the roll needed."""
    parts = _Aids(state, caster).parts(spell, out_of_game=out_of_game)
    if out_of_game:
        parts.append(Part("empowered", -state.rules.out_of_game_empowering))
        parts += _help_from_soldiers(state, spell)
        parts += [Part(aid.name, -bonus) for aid, bonus in casting_aids(state, spell, caster)]
    return [part for part in parts if part.amount]


def casting_aids(state: State, spell: Spell, caster: Figure | None) -> list[tuple[Item, int]]:
    """The attachments and counters that a try at this spell out of game spends, each with its bonus."""
    held = [(aid, 1) for aid in state.attached_to(caster)] if caster else []
    if held and (ritual := ritual_of(state, spell, spell.traits)) and ritual.when == "after":
        held = [(aid, 1) for aid, _ in held if not aid.effects.before_a_game_only]
    return [
        (aid, aid.effects.next_casting * amount)
        for aid, amount in (*held, *state.counted)
        if aid.effects.next_casting and key_of(aid.effects.spell) in ("", spell.key)
    ]


def _help_from_soldiers(state: State, spell: Spell) -> list[Part]:
    """Such a soldier adds 1 to one roll a game: the first that it could help."""
    tried = {key_of(marker.name) for marker in state.marked(Mark.ATTEMPT)}
    helps = ((soldier, set(map(key_of, soldier.effects.helps_cast))) for soldier in state.soldiers)
    return [Part(str(soldier), -1) for soldier, spells in helps if spell.key in spells and not spells & tried]


def known_rituals(state: State, when: When) -> Iterator[tuple[KnownSpell, Ritual]]:
    """The wizard's spells that the warband is equipped to cast at that time."""
    for spell in spells_in_order(state):
        ritual = ritual_of(state, spell.source, spell.traits)
        if (
            ritual
            and ritual.when == when
            and (not ritual.needs_resource or state.holds(ritual.needs_resource))
        ):
            yield spell, ritual


def ritual_of(state: State, spell: Spell, traits: dict[str, Any]) -> Ritual | None:
    """How a spell is cast out of game, if it can be. A player's own spell says so in its `traits`."""
    if traits:
        return read_traits(Ritual, traits)
    return next((ritual for name, ritual in state.rules.rituals.items() if key_of(name) == spell.key), None)


def cannot_cast(state: State, spell: Spell) -> str:
    barring = (name for name, status in state.statuses if has_tag(spell_tags(spell), status.closed_spells))
    return next((f"{name}: {spell.name} can be neither learned nor cast." for name in barring), "")


def cannot_cast_by(state: State, spell: Spell, caster: Figure) -> str:
    """As `cannot_cast`, and for what this caster carries."""
    if burden := next((item for item in state.working_on(caster) if item.effects.stops_casting), None):
        return f"{caster.name} cannot cast while carrying the {burden.name}."
    return cannot_cast(state, spell)


def cannot_learn(state: State, spell: Spell) -> str:
    """For what a book requires. The grimoire and the level are the caller's to check."""
    return cannot_cast(state, spell) or lacking(
        state, read_traits(Needs, spell.needs) if spell.needs else None
    )


def spells_in_order(state: State) -> list[KnownSpell]:
    def in_order() -> list[KnownSpell]:
        return sorted(state.spells, key=lambda spell: (Relation(spell.relation).penalty, spell.name))

    return list(state.remembered("spells in order", in_order))


def _is_wizard_only(state: State, spell: KnownSpell) -> bool:
    """A spell that needs a resource out of game is still anyone's to cast in one."""
    ritual = ritual_of(state, spell.source, spell.traits)
    return bool(ritual and ritual.wizard_only and not ritual.needs_resource)


def spell_lines(state: State) -> list[SpellLine]:
    wizard, apprentice = _Aids(state, state.wizard), _Aids(state, state.apprentice)
    attached = state.attached_to(state.wizard) if state.wizard else []
    lines = []
    for spell in spells_in_order(state):
        own, source = _own_parts(state, spell), spell.source
        lines.append(
            SpellLine(
                id=spell.pk,
                name=spell.name,
                school=source.school.name,
                school_key=source.school.key,
                category=source.category,
                summary=source.summary,
                casting_number=int(total(own)),
                wizard=Casting((*own, *wizard.parts(source))),
                apprentice=Casting((*own, _APPRENTICE, *apprentice.parts(source))),
                wizard_only=_is_wizard_only(state, spell),
                closed=cannot_cast(state, source),
                attachments=tuple(each for each in attached if each.spell_id == source.pk),
            )
        )
    return lines


def free_picks(state: State) -> int:
    """Neutral starting spells that the wizard may still take."""
    wizard = state.wizard
    if wizard is None or wizard.joined_after_game < state.warband.games_played:
        return 0
    return max(
        0,
        starting_rules(state.rules, state.warband.school.traits).max_neutral_spells
        - len(neutral_picks(state)),
    )


def neutral_picks(state: State) -> list[KnownSpell]:
    return [
        spell
        for spell in state.spells
        if spell.relation == Relation.NEUTRAL and spell.learned_after_game is None
    ]
