"""Finding what a description names. What the catalogue lacks goes into the player's library."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from common._names import Match, Names, set_aside
from common.catalogue import EntryT, Shelf
from common.refusals import Refusal
from common.text import NAME_LENGTH, fold, listed, quoted
from spells.models import Spell
from warbands.models import HOLDINGS, ItemKind, ItemType, SoldierType
from warbands.rules.description import DescribedSoldier, DescribedSpell
from warbands.rules.stats import Stat
from warbands.services import library
from warbands.services.arrival._asides import Asides
from warbands.services.arrival._attachments import Attachments
from warbands.services.arrival._questions import Questions
from warbands.services.arrival.remarks import Topic, remark
from warbands.services.journal import Change

_BONUS = re.compile(rf"(\+|minus )\s*(\d)\s*({'|'.join(Stat)}|armor)\b", re.IGNORECASE)
_SIGNED = re.compile(r"(\+|minus )\s*\d")
_PENALTY = re.compile(r"(?<=[ (])[-−–](?=\d)")
_POTION = re.compile(r"\b(potion|elixir|philtre|philter|cordial|draught)\b", re.IGNORECASE)
_NOT_ONE_SPELL = re.compile(r"\d|\b(and|or|unknown|random)\b", re.IGNORECASE)
_PLAIN_SOLDIER = dict(zip(Stat, (6, 0, 0, 10, 0, 10), strict=True))
_TO_DO = {
    "soldiers": " Nobody can hire another until it has a price there.",
    "items": " Once it has a price and effects there, this warband can take them up.",
}


@dataclass(frozen=True)
class FoundItem:
    kind: ItemType | None
    spell: Spell | None = None
    asides: Asides = field(default_factory=Asides)


class Content:
    """Each finder answers None for what even the library cannot hold, which is then kept as a remark."""

    def __init__(self, change: Change, questions: Questions | None = None) -> None:
        self.change, self.catalogue = change, change.state.catalogue
        self.questions = questions or Questions()
        self._defined: dict[tuple[str, str], Any] = {}
        self._full: dict[str, Refusal] = {}
        self.attachments = Attachments(change.state, self.questions)
        self._gear = Names.of(change.rules.gear)

    def among(self, names: Names[str], noun: str, written: str) -> str | None:
        """Return the one of these, such as an injury, that is meant."""
        return names.get(written) or self.questions.ask(
            noun, written, lambda: {name: name for name in names.likely(written)}
        )

    def passed_over(self, written: str, name: str, asides: Asides) -> None:
        if asides.left:
            unread = listed(map(quoted, asides.left))
            remark(self.change, Topic.FILE, f"“{written}” is taken as {name}, and {unread} changes nothing.")

    def gear(self, name: str) -> str | None:
        match = self._gear.sure(name)
        if match is None or not match.asides:
            return match.thing if match else None
        item = self.catalogue.items.match(name)
        if any(map(str.isdigit, "".join(match.asides))) or (item and not item.asides):
            return None
        self.passed_over(name, match.thing, Asides(match.asides))
        return match.thing

    def spell(self, described: DescribedSpell) -> Spell | None:
        return self.find_spell(described)[0]

    def find_spell(self, described: DescribedSpell) -> tuple[Spell | None, Asides]:
        spells = self.catalogue.spells
        own = self.change.warband.school
        if match := spells.match(described.name) or self._asked(spells, "spell", described.name):
            # Two schools each have a Pyre.
            namesake = match.thing.book and spells.get(f"{match.thing.name} ({described.school or own.name})")
            return namesake or match.thing, Asides(match.asides)
        name, asides = set_aside(described.name)
        school = as_written(self.catalogue.schools, described.school) or own
        needs = described.casting_number or 10
        elsewhere = described.school and fold(described.school) != fold(school.name)
        is_new = ("spells", fold(name)) not in self._defined
        spell: Spell | None = self._define(
            "spells",
            name,
            school=school.name,
            casting_number=described.base_number or max(1, needs - own.relation_to(school).penalty),
            category=described.category,
            summary=f"From the {described.school} list." if elsewhere else "",
        )
        if spell and is_new and not described.school:
            remark(self.change, Topic.CATALOGUE, f"{spell.name} is taken to be of the wizard's own school.")
        return spell, Asides(asides)

    def soldier(self, described: DescribedSoldier) -> SoldierType:
        return self.find_soldier(described)[0]

    def find_soldier(self, described: DescribedSoldier) -> tuple[SoldierType, Asides]:
        """A type that the library cannot hold comes back unsaved, so that the soldier still joins."""
        soldiers = self.catalogue.soldiers
        if match := soldiers.match(described.type) or self._asked(soldiers, "soldier", described.type):
            return match.thing, Asides(match.asides)
        name, asides = set_aside(described.type)
        stats = {
            stat.value: max(1, value) if _PLAIN_SOLDIER[stat] else min(20, value)
            for stat, value in (_PLAIN_SOLDIER | described.stats).items()
        }
        kind: SoldierType | None = self._define(
            "soldiers", name, price=None, specialist=described.specialist, **stats
        )
        return kind or SoldierType(name=name, price=0, **stats), Asides(asides)

    def holding(self, name: str, kind: ItemKind) -> ItemType | None:
        items = self.catalogue.items
        match = items.match(name)
        if not (match and match.thing.kind == kind):
            match = self._asked(items, kind.value, name, kinds=[kind])
        if match:
            self.passed_over(name, match.thing.name, Asides(match.asides))
            return match.thing
        if known := items.get(name):
            name = f"{known.name[: NAME_LENGTH - 12]} ({kind.value})"
            if (known := items.get(name)) and known.kind == kind:
                return known
        holding: ItemType | None = self._define("holdings", name, kind=kind.value)
        return holding

    def counter(self, name: str) -> Match[ItemType] | None:
        return self._counters.sure(name)

    @cached_property
    def _counters(self) -> Names[ItemType]:
        return Names((name, kind) for kind in self.catalogue.counters for name in (*kind.aliases, kind.name))

    def is_item(self, name: str) -> bool:
        return self._known_item(_signed(name)) is not None

    def item(self, name: str) -> tuple[ItemType | None, Spell | None]:
        found = self.find_item(name)
        return found.kind, found.spell

    def find_item(self, name: str) -> FoundItem:
        name, items = _signed(name), self.catalogue.items
        match = self._known_item(name)
        is_a_books = match and match.thing.book and name.lower().startswith(match.thing.name.lower())
        if match and is_a_books and _stands_alone(match.thing):  # a Scroll Shield is no scroll of Shield
            return FoundItem(match.thing, None, Asides(match.asides))
        if written := self._spell_in(name, is_other_item=bool(match and _stands_alone(match.thing))):
            return written
        if match and not _stands_alone(match.thing):
            known = match.thing
            name = f"{known.name} ({'spell unknown' if known.names_a_spell else 'item'})"
            return FoundItem(items.get(name) or self._define("items", name), None, Asides(match.asides))
        if match is None and (cut := items.get(name[:NAME_LENGTH])) and _stands_alone(cut):
            match = Match(cut)
        if match is None and not (_BONUS.search(name) or self.gear(name)):
            kinds = [kind for kind in ItemKind if kind not in HOLDINGS]
            match = self._asked(items, "item", name, kinds=kinds)
        if match:
            return FoundItem(match.thing, None, Asides(match.asides))
        return FoundItem(self._define("items", self.gear(name) or name, **self._read(name)))

    def _known_item(self, name: str) -> Match[ItemType] | None:
        """A bonus that the entry does not give makes it another item."""
        match = self.catalogue.items.match(name)
        said = " ".join(match.asides) if match else ""
        if (
            match
            and _SIGNED.search(said)
            and not (_bonuses(said) and _bonuses(said) == match.thing.effects.mods)
        ):
            return None
        return match

    def _spell_in(self, name: str, *, is_other_item: bool) -> FoundItem | None:
        """A grimoire or scroll. One that plainly names a spell that the catalogue lacks adds that spell."""
        for kind in (kind for kind in self.catalogue.items.everywhere if kind.names_a_spell):
            noun = rf"(?:an? |the )?{re.escape(kind.name)}s?"
            shapes = (rf"{noun}\W*(?:of\b)? ?(.+)", rf"{noun} ?\((.+?)\)(.*)", rf"(.+) {noun}(\W.*)?")
            for worded in filter(None, (re.fullmatch(shape, name, re.I) for shape in shapes)):
                match = self._known_spell("".join(worded.groups("")))
                if match and not (is_other_item and match.asides):
                    return FoundItem(kind, match.thing, Asides(match.asides))
            said = re.fullmatch(rf"{noun}(?: of |: ?)([\w' -]{{1,{NAME_LENGTH}}})", name, re.I)
            is_plain = said and not is_other_item and not _NOT_ONE_SPELL.search(said[1])
            if said and is_plain and (spell := self.spell(DescribedSpell(name=said[1], casting_number=None))):
                return FoundItem(kind, spell)
        return None

    def _read(self, name: str) -> dict[str, Any]:
        """What an item's name says that it does, as "Bow +2 Shoot" does."""
        table = self.change.rules.gear
        if (plain := self.gear(name)) and table[plain].is_armour:
            # Only leaders get anything from ordinary gear, so a spare piece needs bonuses of its own.
            return {"kind": "armour", **{stat.value: int(by) for stat, by in table[plain].mods.items()}}
        values: dict[str, Any] = dict(_bonuses(name))
        if len(name) > NAME_LENGTH:
            values["summary"] = name
        if gear := self.gear(re.split(r"[+(,]|minus ", name)[0]):
            return values | {"gear": gear, "kind": "armour" if table[gear].is_armour else "weapon"}
        return values | {"kind": "potion" if _POTION.search(name) else "magic_item"}

    def _known_spell(self, name: str) -> Match[Spell] | None:
        defined = self._defined.get(("spells", fold(name)))
        return Match(defined) if defined else self.catalogue.spells.match(name)

    def _asked(
        self, shelf: Shelf[EntryT], noun: str, written: str, kinds: Sequence[ItemKind] = ()
    ) -> Match[EntryT] | None:
        """Return the likely match that the player has chosen, if they have."""
        name, asides = set_aside(written)

        def suits(entry: EntryT) -> bool:
            return not isinstance(entry, ItemType) or (entry.kind in kinds and not entry.names_a_spell)

        chosen = self.questions.ask(noun, name, lambda: {e.name: e for e in shelf.likely(name) if suits(e)})
        if chosen is None:
            return None
        remark(self.change, Topic.FILE, f"“{name}” is taken as {chosen.name}, as you chose.")
        return Match(chosen, asides)

    def _define(self, shelf: str, name: str, **values: Any) -> Any:
        short, kind = name[:NAME_LENGTH], library.KINDS[shelf]
        if (key := (shelf, fold(short))) in self._defined:
            return self._defined[key]
        own = self.change.warband.revision.library
        try:
            if shelf in self._full:
                raise self._full[shelf]
            entry = library.define(library=own, kind=kind, values={"name": short, **values})
        except Refusal as refusal:
            if shelf not in self._full and len(kind.entries(own)) >= library.MAX_ENTRIES:
                self._full[shelf] = refusal  # so that a long file does not count it again for each name
            remark(self.change, Topic.CATALOGUE, f"“{name}” is kept only in this note. {refusal.message}")
            return None
        self._defined[key] = entry
        advice = self.questions.hint_for(name) or ("" if entry.traits.get("mods") else _TO_DO.get(shelf, ""))
        remark(self.change, Topic.CATALOGUE, f"The {kind.noun} {quoted(name)} joins your library.{advice}")
        return entry


def as_written(shelf: Shelf[EntryT], name: str) -> EntryT | None:
    """By its name, or as a sheet may have it: "Thugs", or "healing potion"."""
    match = shelf.match(name)
    return match.thing if match else None


def _signed(name: str) -> str:
    """Names match without their signs, and -1 is not +1."""
    return _PENALTY.sub("minus ", name)


def _stands_alone(kind: ItemType) -> bool:
    return not (kind.names_a_spell or kind.kind in HOLDINGS)


def _bonuses(text: str) -> dict[str, int]:
    return {
        stat.lower().replace("armor", "armour"): int(amount) if sign == "+" else -int(amount)
        for sign, amount, stat in _BONUS.findall(text)
    }
