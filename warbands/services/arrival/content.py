"""Finding what a description names. What the catalogue lacks goes into the player's library."""

import re
from itertools import product
from typing import Any

from common.catalogue import EntryT, Shelf
from common.refusals import Refusal
from common.text import NAME_LENGTH, fold, quoted, singulars
from spells.catalogue import school_shelf
from spells.models import Spell
from warbands.models import HOLDINGS, ItemKind, ItemType, SoldierType
from warbands.rules.description import DescribedSoldier, DescribedSpell
from warbands.rules.stats import Stat
from warbands.services.arrival.remarks import Topic, remark
from warbands.services.journal import Change
from warbands.services.library import KINDS, define

_BONUS = re.compile(rf"(\+|minus )\s*(\d)\s*({'|'.join(Stat)})\b", re.IGNORECASE)
_PENALTY = re.compile(r"(?<=[ (])[-−–](?=\d)")
_POTION = re.compile(r"\b(potion|elixir|philtre|cordial|draught)\b", re.IGNORECASE)
_ASIDE = re.compile(r" ?\([^()]*\)$| [-–] .*")
_NOT_ONE_SPELL = re.compile(r"\d|\b(and|or|unknown|random)\b", re.IGNORECASE)
_PLAIN_SOLDIER = dict(zip(Stat, (6, 0, 0, 10, 0, 10), strict=True))


class Content:
    """Each finder answers None for what even the library cannot hold, which is then kept as a remark."""

    def __init__(self, change: Change) -> None:
        self.change, self.catalogue = change, change.state.catalogue
        self._defined: dict[tuple[str, str], Any] = {}

    def gear(self, name: str) -> str | None:
        name = re.sub(
            r"(?i)^(1|one)[ -]?handed", "Hand", re.sub(r"(?i)^2[ -]?h(anded)?\b", "Two-Handed", name)
        )
        wanted = {fold(one).replace("armor", "armour") for one in (name, *singulars(name))}
        return next((gear for gear in self.change.rules.gear if fold(gear) in wanted), None)

    def spell(self, described: DescribedSpell) -> Spell | None:
        if known := self._known_spell(described.name):
            return known
        own = self.change.warband.school
        school = school_shelf().get(described.school) or own
        needs = described.casting_number or 10
        elsewhere = described.school and fold(described.school) != fold(school.name)
        spell: Spell | None = self._define(
            "spells",
            self.catalogue.spells,
            described.name,
            school=school.name,
            casting_number=described.base_number or max(1, needs - own.relation_to(school).penalty),
            category=described.category,
            summary=f"From the {described.school} list." if elsewhere else "",
        )
        if spell and not described.school:
            remark(self.change, Topic.CATALOGUE, f"{spell.name} is taken to be of the wizard's own school.")
        return spell

    def soldier(self, described: DescribedSoldier) -> SoldierType:
        """A type that the library cannot hold comes back unsaved, so that the soldier still joins."""
        if known := as_written(self.catalogue.soldiers, described.type):
            return known
        stats = {
            stat.value: max(1, value) if _PLAIN_SOLDIER[stat] else min(20, value)
            for stat, value in (_PLAIN_SOLDIER | described.stats).items()
        }
        kind: SoldierType | None = self._define(
            "soldiers", self.catalogue.soldiers, described.type, specialist=described.specialist, **stats
        )
        return kind or SoldierType(name=described.type, price=0, **stats)

    def holding(self, name: str, kind: ItemKind) -> ItemType | None:
        if (known := self.catalogue.items.get(name)) and known.kind != kind:
            name = f"{known.name[: NAME_LENGTH - 12]} ({kind.value})"
            known = self.catalogue.items.get(name)
        if known and known.kind == kind:
            return known
        holding: ItemType | None = self._define("holdings", self.catalogue.items, name, kind=kind.value)
        return holding

    def item(self, name: str) -> tuple[ItemType | None, Spell | None]:
        name = _PENALTY.sub("minus ", name)  # names match without their signs, and -1 is not +1
        known = as_written(self.catalogue.items, name)
        if written := self._spell_in(name, is_other_item=bool(known)):
            return written
        if known and (known.names_a_spell or known.kind in HOLDINGS):
            name = f"{known.name} ({'spell unknown' if known.names_a_spell else 'item'})"
            known = self.catalogue.items.get(name)
        known = known or self.catalogue.items.get(name[:NAME_LENGTH])
        if known and not (known.names_a_spell or known.kind in HOLDINGS):
            return known, None
        return self._define("items", self.catalogue.items, self.gear(name) or name, **self._read(name)), None

    def _spell_in(self, name: str, *, is_other_item: bool) -> tuple[ItemType, Spell] | None:
        """A grimoire or scroll. One that plainly names a spell that the catalogue lacks adds that spell."""
        bare = _ASIDE.sub("", name)
        for kind in (kind for kind in self.catalogue.items if kind.names_a_spell):
            noun = rf"{re.escape(kind.name)}s?"
            for text, shape in product((name, bare), (rf"{noun}\W*(?:of\b)?(.+)", rf"(.+) {noun}")):
                if (said := re.fullmatch(shape, text, re.I)) and (spell := self._known_spell(said[1])):
                    if text != name:
                        remark(
                            self.change, Topic.FILE, f"“{name}” is taken as a {kind.name} of {spell.name}."
                        )
                    return kind, spell
            said = re.fullmatch(rf"{noun}(?: of |: ?)([\w' -]{{1,{NAME_LENGTH}}})", name, re.I)
            is_plain = said and not is_other_item and not _NOT_ONE_SPELL.search(said[1])
            if said and is_plain and (spell := self.spell(DescribedSpell(name=said[1], casting_number=None))):
                return kind, spell
        return None

    def _read(self, name: str) -> dict[str, Any]:
        """What an item's name says that it does, as "Bow +2 Shoot" does."""
        table = self.change.rules.gear
        if (plain := self.gear(name)) and table[plain].is_armour:
            # Only leaders get anything from ordinary gear, so a spare piece needs bonuses of its own.
            return {"kind": "armour", **{stat.value: int(by) for stat, by in table[plain].mods.items()}}
        values: dict[str, Any] = {
            stat.lower(): int(amount) if sign == "+" else -int(amount)
            for sign, amount, stat in _BONUS.findall(name)
        }
        if len(name) > NAME_LENGTH:
            values["summary"] = name
        if gear := self.gear(re.split(r"[+(,]|minus ", name)[0]):
            return values | {"gear": gear, "kind": "armour" if table[gear].is_armour else "weapon"}
        return values | {"kind": "potion" if _POTION.search(name) else "magic_item"}

    def _known_spell(self, name: str) -> Spell | None:
        return as_written(self.catalogue.spells, name) or self._defined.get(("spells", fold(name)))

    def _define(self, shelf: str, searched: Shelf[Any], name: str, **values: Any) -> Any:
        short, kind = name[:NAME_LENGTH], KINDS[shelf]
        if (key := (shelf, fold(short))) in self._defined:
            return self._defined[key]
        try:
            entry = define(
                library=self.change.warband.revision.library, kind=kind, values={"name": short, **values}
            )
        except Refusal as refusal:
            remark(self.change, Topic.CATALOGUE, f"“{name}” is kept only in this note. {refusal.message}")
            return None
        self._defined[key] = entry
        remark(
            self.change,
            Topic.CATALOGUE,
            f"The {kind.noun} {quoted(name)} joins your library.{_hint(searched, name)}",
        )
        return entry


def as_written(shelf: Shelf[EntryT], name: str) -> EntryT | None:
    """By its name, or as a sheet may have it: "Thugs", or "healing potion"."""
    names = [name, *singulars(name)]
    turned = [f"{noun} of {what}" for what, _, noun in (one.rpartition(" ") for one in names)]
    return next(filter(None, map(shelf.get, names + turned)), None)


def _hint(shelf: Shelf[Any], name: str) -> str:
    """The shelf's own "Did you mean", in case the name is only misspelt."""
    return "" if _BONUS.search(name) or shelf.get(name) else shelf.hint(name)
