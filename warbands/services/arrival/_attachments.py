"""Finding the statuses, mutations and the like that a description names."""

from collections import defaultdict
from functools import cached_property

from common._names import Names, name_key
from warbands.models import ATTACHED, Figure, ItemType
from warbands.roster._tags import figure_tags
from warbands.rules._needs import Needs, unfit
from warbands.services.arrival._questions import Questions
from warbands.state import State


class Attachments:
    """Many share a name, such as Wings, so one may be written with its group: "Mutation: Horns"."""

    def __init__(self, state: State, questions: Questions) -> None:
        self._state, self._questions = state, questions
        self._groups: dict[str, Names[ItemType]] = {}

    def named(self, written: str, figure: Figure) -> ItemType | None:
        """Return the one meant by text that is known to name an attachment."""
        if len(found := self._spelt(written, figure)) == 1:
            return found[0]
        group, _, name = written.rpartition(":")
        names = self._in_group(name_key(group))
        match = None if found else names.sure(name)
        if match and not match.asides:
            return match.thing
        return self._questions.ask("trait", written, lambda: _labelled(found or names.likely(name)))

    def among_words(self, written: str, figure: Figure) -> ItemType | None:
        """Return the one meant by an item or an aside, if any. A mutation's name may be mere chance."""
        found = [kind for kind in self._spelt(written, figure) if self._suits(kind, figure)]
        if len(found) == 1 and (":" in written or not _could_be_anyones(found[0])):
            return found[0]
        return self._questions.ask("trait", written, lambda: _labelled(found)) if found else None

    def _spelt(self, written: str, figure: Figure) -> list[ItemType]:
        found = self._by_key.get(name_key(written), [])
        return [kind for kind in found if self._suits(kind, figure)] or found

    def _suits(self, kind: ItemType, figure: Figure) -> bool:
        needs = kind.effects.needs
        return not (needs and unfit(Needs(figure=needs.figure), figure_tags(self._state, figure)))

    def _in_group(self, key: str) -> Names[ItemType]:
        """With no group, all of them."""
        if key not in self._groups:
            within = (kind for kind in self._all if not key or name_key(_group(kind)) == key)
            self._groups[key] = Names((kind.name, kind) for kind in within)
        return self._groups[key]

    @cached_property
    def _all(self) -> list[ItemType]:
        return [kind for kind in self._state.catalogue.attachments.everywhere if kind.kind in ATTACHED]

    @cached_property
    def _by_key(self) -> dict[str, list[ItemType]]:
        found: dict[str, list[ItemType]] = defaultdict(list)
        for kind in self._all:
            names = {name_key(name) for name in (kind.name, *kind.aliases)}
            for key in names | {name_key(_group(kind)) + name for name in names}:
                found[key].append(kind)
        return found


def _group(kind: ItemType) -> str:
    return str(kind.traits.get("group", ""))


def _labelled(kinds: list[ItemType]) -> dict[str, ItemType]:
    return {kind.full_name: kind for kind in kinds}


def _could_be_anyones(kind: ItemType) -> bool:
    return bool(_group(kind)) and not (kind.price or kind.effects.needs)
