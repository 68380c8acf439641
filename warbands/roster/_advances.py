from collections import defaultdict
from uuid import UUID

from warbands.models import Advance
from warbands.state import State


def advances_to(state: State, figure_or_spell: UUID) -> list[Advance]:
    def by_subject() -> dict[UUID | None, list[Advance]]:
        found = defaultdict(list)
        for advance in state.advances:
            found[advance.figure_id if advance.stat else advance.spell_id].append(advance)
        return found

    return state.remembered("advances", by_subject).get(figure_or_spell, [])
