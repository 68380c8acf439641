"""A player's or campaign's own soldiers, items, spells, scenarios, creatures and treasure tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from common.catalogue import EditionEntry
from common.models import Library
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, fold, listed
from common.validation import refusal_from
from spells.models import Spell
from warbands.models import HOLDINGS, Creature, DiceTable, ItemType, Scenario, SoldierType
from warbands.rules import definitions
from warbands.rules.definitions import Definition
from warbands.services._naming import Naming

MAX_ENTRIES = 300  # of one kind in one library


@dataclass(frozen=True)
class ContentKind:
    noun: str
    title: str
    model: type[SoldierType | ItemType | Spell | Scenario | Creature | DiceTable]
    definition: type[Definition]

    def holds(self, row: EditionEntry) -> bool:
        wants_holdings = self.definition is definitions.HoldingDefinition
        return isinstance(row, self.model) and (getattr(row, "kind", "") in HOLDINGS) == wants_holdings

    def entries(self, library: Library) -> list[Any]:
        return [row for row in self.model.objects.filter(library=library) if self.holds(row)]


KINDS = {
    "soldiers": ContentKind("soldier", "Soldiers", SoldierType, definitions.SoldierDefinition),
    "items": ContentKind("item", "Items", ItemType, definitions.ItemDefinition),
    "holdings": ContentKind(
        "base or resource", "Bases and resources", ItemType, definitions.HoldingDefinition
    ),
    "spells": ContentKind("spell", "Spells", Spell, definitions.SpellDefinition),
    "scenarios": ContentKind("scenario", "Scenarios", Scenario, definitions.ScenarioDefinition),
    "creatures": ContentKind("creature", "Creatures", Creature, definitions.CreatureDefinition),
    "tables": ContentKind("treasure table", "Treasure tables", DiceTable, definitions.TableDefinition),
}


def kind_named(shelf: str) -> ContentKind:
    if shelf not in KINDS:
        raise Refusal(f"The kinds of custom content are {listed(KINDS)}.")
    return KINDS[shelf]


class Editor:
    """Changes one library, which it locks until the transaction ends."""

    def __init__(self, library: Library) -> None:
        Library.objects.select_for_update().get(pk=library.pk)
        self.library, self.naming = library, Naming(library)
        self._sizes: dict[ContentKind, int] = {}

    def read(self, kind: ContentKind, values: Mapping[str, Any]) -> Definition:
        """Return it checked, with its text cleaned and its names spelt as the catalogue spells them."""
        tidy = {name: _clean(value, name) for name, value in values.items()}
        if isinstance(spell := tidy.get("spell"), str) and spell:
            tidy["spell"] = self.naming.spell(spell).name
        if isinstance(school := tidy.get("school"), str) and kind.model is Spell:
            tidy["school"] = self.naming.catalogue.schools.find(school, field="school").name
        if kind.model is ItemType and isinstance(gear := tidy.get("gear"), str) and gear:
            tidy["gear"] = self.naming.gear(gear)
        if isinstance(awards := tidy.get("awards"), list):
            labels = [fold(str(award.get("label", ""))) for award in awards if isinstance(award, dict)]
            if not all(labels) or len(set(labels)) < len(labels):
                raise Refusal("Each award needs a label of its own.")
        if isinstance(rows := tidy.get("rows"), list) and any(
            isinstance(row, dict) and "up_to" not in row for row in rows
        ):
            raise Refusal("Each row needs the roll that it goes up to, as “up_to”.")
        try:
            definition = kind.definition.model_validate(tidy)
        except ValidationError as invalid:
            raise refusal_from(invalid) from None
        for row in definition.rows if isinstance(definition, definitions.TableDefinition) else ():
            row.item = row.item and self.naming.name_of(self.naming.find(row.item))
        return definition

    def save(
        self,
        kind: ContentKind,
        definition: Definition,
        entry: EditionEntry | None = None,
        *,
        retired: bool = False,
    ) -> EditionEntry:
        """Add an entry, which may start `retired`, or change `entry`."""
        if entry is None:
            self._make_room(kind)
            entry = kind.model(library=self.library, edition=self.library.edition, retired=retired)
        self.check_name(entry, definition.name)
        for name, value in self._columns(definition).items():
            setattr(entry, name, value)
        entry.definition = definition.model_dump(mode="json")
        entry.save()
        self.naming.saved(entry)
        return entry

    def _make_room(self, kind: ContentKind) -> None:
        if kind not in self._sizes:
            self._sizes[kind] = len(kind.entries(self.library))
        if self._sizes[kind] >= MAX_ENTRIES:
            raise Refusal(f"You can have at most {MAX_ENTRIES} custom entries of each kind.")
        self._sizes[kind] += 1

    def check_name(self, entry: EditionEntry, name: str) -> None:
        """An entry keeps the name that it has, even if the site has since shipped one of that name."""
        if not fold(name):
            raise Refusal("The name needs a letter or a digit in it.", field="name")
        twin = self.naming.holder(type(entry), name)
        if twin and twin != entry and (twin.library_id or fold(name) != fold(entry.name)):
            raise Refusal(f"There is already one called {twin.name}. Choose another name.", field="name")

    def _columns(self, definition: Definition) -> dict[str, Any]:
        """What it names is kept by key, which survives a renaming."""
        columns: dict[str, Any] = {
            "name": definition.name,
            "summary": definition.summary,
        } | definition.columns()
        traits = columns["traits"]
        if isinstance(definition, definitions.SpellDefinition):
            columns["school"] = self.naming.catalogue.schools.find(definition.school)
        if isinstance(definition, definitions.TableDefinition):
            for row, stored in zip(definition.rows, traits["rows"], strict=True):
                stored |= self.naming.find(row.item) if row.item else {}
        if casting := traits.get("casting"):
            traits["casting"] = {self.naming.spell(spell).key: bonus for spell, bonus in casting.items()}
        return columns


@transaction.atomic
def define(
    *, library: Library, kind: ContentKind, values: Mapping[str, Any], entry: EditionEntry | None = None
) -> EditionEntry:
    """Add an entry, or change `entry`. Warbands that already have it keep what they copied."""
    editor = Editor(library)
    return editor.save(kind, editor.read(kind, values), entry)


@transaction.atomic
def set_retired(*, library: Library, kind: ContentKind, entry: EditionEntry, retired: bool) -> None:
    if not retired:
        Editor(library).check_name(entry, entry.name)
    entry.retired = retired
    entry.save(update_fields=["retired"])


def _clean(value: Any, field: str) -> Any:
    if isinstance(value, str):
        return clean_line(value, what="text", field=field, limit=REASON_LENGTH, required=False)
    if field in ("awards", "rows") and isinstance(value, list):
        return [{k: _clean(v, k) for k, v in row.items()} if isinstance(row, dict) else row for row in value]
    return value
