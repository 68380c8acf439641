"""The figures of a warband that is moving in, with their injuries and what they carry."""

from collections import Counter
from typing import Any

from common._names import Names
from common.text import NAME_LENGTH, NOTES_LENGTH, REASON_LENGTH, counted, fold, listed
from warbands.models import Figure, Injury, ItemKind, ItemType, Role
from warbands.roster._tags import is_duplicate
from warbands.roster.figures import levelled
from warbands.roster.kit import cannot_carry, kit_of
from warbands.rules._schools import starting_rules
from warbands.rules.description import (
    DescribedAttachment,
    DescribedCaptain,
    DescribedFigure,
    DescribedSoldier,
)
from warbands.rules.kit import UNARMED
from warbands.rules.survival import most_times
from warbands.rules.traits import SchoolTraits, SoldierTraits, read_traits, stored_traits
from warbands.services._attaching import add_unlisted, attach
from warbands.services.arrival._asides import DEAD, SPECIALIST, WOUNDED, Asides
from warbands.services.arrival._books import switch_on_books
from warbands.services.arrival._possessions import bring_item
from warbands.services.arrival.content import Content
from warbands.services.arrival.remarks import BROUGHT_IN, Topic, remark
from warbands.services.figures import add_figure, add_soldier
from warbands.services.journal import Change
from warbands.services.levels import add_advance


class Newcomers:
    def __init__(self, change: Change, content: Content, *, next_game: int, armed: bool = False) -> None:
        """With `armed`, a leader who lists no weapon is given one."""
        self.change, self.content, self.rules = change, content, change.rules
        self.next_game = next_game
        self.armed = armed

    def wizard(self, described: DescribedFigure) -> None:
        school = self.change.warband.school
        born = [DescribedAttachment(name=name) for name in read_traits(SchoolTraits, school.traits).attach]
        self._leader(
            described.model_copy(update={"attachments": [*born, *described.attachments]}),
            role=Role.WIZARD,
            type_name=school.name,
            profile=dict(starting_rules(self.rules, school.traits).wizard_stats),
            gear=self.rules.starting_weapon,
        )

    def apprentice(self, described: DescribedFigure) -> None:
        self._leader(
            described,
            role=Role.APPRENTICE,
            type_name="Apprentice",
            profile=dict(self.rules.apprentice_offset),
            gear=self.rules.starting_weapon,
        )

    def captain(self, described: DescribedCaptain) -> None:
        book = self.rules.captain
        known = Names.of(book.tricks)
        tricks = list(
            dict.fromkeys(self.content.among(known, "trick", one) or one for one in described.tricks)
        )
        for trick in tricks:
            if trick not in book.tricks:
                remark(self.change, Topic.CATALOGUE, f"The captain's trick “{trick}” is kept by name only.")
        self._leader(
            described,
            bought=described.level - max(0, len(tricks) - book.starting_tricks),
            role=Role.CAPTAIN,
            type_name="Captain",
            profile=dict(book.stats),
            gear=", ".join(book.free_gear),
            item_slots=book.item_slots,
            traits=stored_traits(SoldierTraits(captain=True)),
            tricks=tricks,
            level=described.level,
            xp=described.xp_banked,
        )

    def soldier(self, described: DescribedSoldier) -> None:
        kind, asides = self.content.find_soldier(described)
        if asides.take(DEAD):
            who = f"{described.name} ({kind.name})" if described.name else kind.name
            had = f" It had {listed(described.items)}." if described.items else ""
            remark(self.change, Topic.FILE, f"{who} is dead, and is left off the roster.{had}")
            return
        said = {"misses_next_game": asides.take(WOUNDED), "specialist": asides.take(SPECIALIST)}
        described = described.model_copy(update={name: True for name in said if said[name]})
        figure = add_soldier(
            self.change,
            kind,
            source=kind if kind.pk else None,
            role=Role.SUMMONED if described.summoned else Role.SOLDIER,
            traits=kind.traits | ({"specialist": True} if described.specialist else {}),
            **self._called(kind.name),
            **self._personal(described),
        )
        self._shape(figure, described)
        self._read_asides(figure, described.type, asides)
        for name in described.items or ():
            if fold(self.content.gear(name) or name) in map(fold, figure.gear_list):
                remark(self.change, Topic.FILE, f"{figure} has {name} as standard gear, so it counts once.")
            else:
                self._carry(figure, name)

    def _read_asides(self, figure: Figure, written: str, asides: Asides) -> None:
        """Those that name no attachment, as "revenant" does, go into its notes."""
        asides.left = [aside for aside in asides.left if not self._attach_if_one(figure, aside)]
        figure.notes = "\n".join([figure.notes, *asides.left]).strip()[:NOTES_LENGTH]
        self.content.passed_over(written, figure.type_name, asides)

    def _called(self, type_name: str) -> dict[str, Any]:
        """A creature belongs to a caster who has none yet, so that its spell's limit still holds."""
        state = self.change.state
        for name, ritual in self.rules.rituals.items():
            if type_name in ritual.creatures and (spell := state.known_as(name)):
                key = spell.source.key
                taken = {figure.called_by_id for figure in state.figures if figure.called_with == key}
                caster = next((one for one in state.casters if one.pk not in taken), state.wizard)
                return {"called_by": caster, "called_with": key}
        return {}

    def _personal(self, described: DescribedFigure) -> dict[str, Any]:
        misses = self.next_game if described.misses_next_game else None
        return {"name": described.name, "notes": described.notes.strip(), "misses_game": misses}

    def _leader(self, described: DescribedFigure, *, bought: int = 0, **fields: Any) -> None:
        figure = add_figure(self.change, **self._personal(described), **fields)
        self._shape(figure, described, bought)
        if described.items is None:
            return
        gear: list[str] = []
        others = []
        for name in described.items:
            if (plain := self.content.gear(name)) and len(", ".join([*gear, plain])) <= REASON_LENGTH:
                gear.append(plain)
            else:
                others.append(name)
        figure.gear = ", ".join(gear)
        # A bow's slots already count its quiver.
        shoots = any("bow" in fold(name) for name in described.items)
        for name in others:
            if not (shoots and fold(name) == "quiver"):
                self._carry(figure, name)
        if self.armed:
            self._arm(figure, is_bare=not described.items, usual=fields["gear"])

    def _arm(self, figure: Figure, *, is_bare: bool, usual: str) -> None:
        if ("unarmed", UNARMED) in kit_of(self.change.state, figure).effects():
            given = usual if is_bare else "Dagger"  # which takes no slot
            figure.gear = ", ".join([given, *figure.gear_list])[:REASON_LENGTH]
            remark(
                self.change, Topic.FILE, f"{figure.name} has no weapon in the file, and is given: {given}."
            )

    def _shape(self, figure: Figure, described: DescribedFigure, bought: int = 0) -> None:
        """Give it its stats, injuries and attachments, counting none of those twice."""
        for attachment in described.attachments:
            if attachment.in_stats:
                self._attach(figure, attachment)
        self._set_stats(figure, described, bought)
        self._injure(figure, described.injuries)
        for attachment in described.attachments:
            if not attachment.in_stats:
                self._attach(figure, attachment)

    def _attach(self, figure: Figure, described: DescribedAttachment) -> None:
        if kind := self.content.attachments.named(described.name, figure):
            self._attach_once(figure, kind)
            return
        name, summary = described.name[:NAME_LENGTH], described.summary
        add_unlisted(self.change, ItemKind.ATTACHMENT, name, summary=summary, carrier=figure)
        hint = self.content.questions.hint_for(described.name)
        remark(
            self.change, Topic.CATALOGUE, f"{figure.name}'s “{described.name}” is kept by name only.{hint}"
        )

    def _attach_if_one(self, figure: Figure, written: str) -> bool:
        if kind := self.content.attachments.among_words(written, figure):
            self._attach_once(figure, kind)
        return kind is not None

    def _attach_once(self, figure: Figure, kind: ItemType) -> None:
        if not is_duplicate(self.change.state, kind, figure):
            attach(self.change, kind, figure)

    def _set_stats(self, figure: Figure, described: DescribedFigure, bought: int = 0) -> None:
        """`bought` is how many of a captain's levels went on stats. They count towards each stat's limit."""
        usual = levelled(self.change.state, figure)
        for attachment in self.change.state.attached_to(figure):
            usual = {stat: value + attachment.effects.mods.get(stat, 0) for stat, value in usual.items()}
        for stat, value in described.stats.items():
            gain = value - int(usual[stat])
            if gain and figure.role not in (Role.WIZARD, Role.CAPTAIN):
                was, now = stat.written(usual[stat]), stat.written(value)
                remark(self.change, Topic.RULES, f"{figure} has {stat.label} {now}, where {was} is usual.")
            for _ in range(min(gain, bought, self.rules.captain.advances.get(stat, 0))):
                add_advance(self.change, figure=figure, stat=stat, amount=1)
                gain, bought = gain - 1, bought - 1
            if gain:
                add_advance(self.change, figure=figure, stat=stat, amount=gain, reason=BROUGHT_IN)

    def _injure(self, figure: Figure, names: list[str]) -> None:
        table = {fold(row.name): row for row in self.rules.tables.injuries}
        known = Names.of(row.name for row in table.values())
        names = [self.content.among(known, "injury", name) or name for name in names]
        who = {"is_wizard": figure.role == Role.WIZARD, "is_captain": figure.role == Role.CAPTAIN}
        for name in names:
            if fold(name) not in table:
                figure.notes = f"{figure.notes}\nInjury: {name}".strip()
                remark(self.change, Topic.CATALOGUE, f"{figure.name}'s injury “{name}” is kept as a note.")
        for key, times in Counter(fold(name) for name in names if fold(name) in table).items():
            row = table[key]
            most = 1 if row.twice.fatal else most_times(self.rules, row, **who)
            if times > most:
                had = f"{figure.name} has {row.name} {counted(times, 'time')}"
                remark(self.change, Topic.RULES, f"{had}, and only {most} can count.")
            if not figure.is_leader:
                remark(self.change, Topic.RULES, f"{figure} has {row.name}, though soldiers get no injuries.")
            for _ in range(min(times, most)):
                self.change.add(Injury(figure=figure, name=row.name, game=0))

    def _carry(self, figure: Figure, name: str) -> None:
        if not self.content.is_item(name) and self._attach_if_one(figure, name):
            return
        if (item := bring_item(self.change, self.content, name)) is None:
            return
        if item.effects.needs and item.effects.needs.option:
            switch_on_books(self.change)
        if problem := cannot_carry(self.change.state, figure, item):
            remark(self.change, Topic.RULES, f"{figure.name} is listed with {item.name}. {problem}")
        if item.kind != ItemKind.GRIMOIRE and figure.role != Role.SUMMONED:
            self.change.set(item, carrier=figure)
