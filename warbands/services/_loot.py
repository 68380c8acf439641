"""Which table a treasure or a black market stall is rolled on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from common.dice import Dice, Throw
from common.refusals import Refusal
from common.text import counted
from warbands.models import DiceTable
from warbands.rules.tables import TableTraits
from warbands.rules.treasure import TREASURE_TABLE, Find, Perks, Roller
from warbands.services.journal import Change

TABLE = "table"


def on_table(throw: Throw, table: str) -> Throw:
    """`table` is its name, its key or its book's name."""
    others = {choice for choice in throw.choices if not choice.startswith(f"{TABLE}=")}
    return replace(throw, choices=frozenset(others | {f"{TABLE}={table}"} if table else others))


def _table_in(choices: Iterable[str]) -> str:
    answers = (choice.partition("=") for choice in sorted(choices))
    return next((answer for key, _, answer in answers if key == TABLE and answer), "")


def roller(change: Change, dice: Dice) -> Roller:
    catalogue = change.state.catalogue

    def is_off(figure: str) -> bool:
        return bool(catalogue.switched_off(catalogue.soldiers.shipped(figure)))

    def name_of(find: Find) -> Find:
        return Find(
            catalogue.items.shipped(find.item).name, find.spell and catalogue.spells.shipped(find.spell).name
        )

    def table(name: str) -> tuple[str, TableTraits]:
        found = catalogue.tables.shipped(name)
        return found.name, (found.library_id and change.own_tables.get(dice.name)) or found.effects

    return Roller(change.rules, dice, table, change.state.has_had, is_off, name_of)


class Run:
    """A game's treasures, or its stalls: the dice whose names start with `prefix`, which share their limits.

    `earlier` has the answers for any that were rolled in another change.
    """

    def __init__(
        self, change: Change, prefix: str, earlier: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        self.change = change
        so_far = {**(earlier or {}), **{name: dice.choices for name, dice in change.throws.items()}}
        self._so_far, self._recorded = (
            [choice for name, choices in answers.items() if name.startswith(prefix) for choice in choices]
            for answers in (so_far, change.chosen_before)
        )

    def left(self, choice: str, limit: int) -> int:
        """A game that is played again may have as many as it had, whatever the limit is now."""
        return max(limit, self._recorded.count(choice)) - self._so_far.count(choice)

    def begin(
        self, name: str, throw: Throw, perks: Perks, *, game: int | None = None, for_market: bool = False
    ) -> tuple[Dice, str]:
        """Return the dice, and the table to roll on."""
        change, catalogue = self.change, self.change.state.catalogue
        tables = [
            table for table in catalogue.treasure_tables if table.effects.black_market or not for_market
        ]
        chosen = self._named(_table_in(throw.choices), name)
        dice = change.dice(name, on_table(throw, chosen.key if chosen else ""), game=game)
        if throw.outcome and not chosen:
            return dice, TREASURE_TABLE
        if chosen and chosen.library_id:
            is_as_recorded = _table_in(change.chosen_before.get(name, ())) == chosen.key
            as_recorded = change.tables_before.get(name) if is_as_recorded else None
            change.own_tables[name] = as_recorded or chosen.effects
        if perks.only_table:
            only = catalogue.tables.on_offer(perks.only_table)
            if chosen and chosen != only:
                raise Refusal(f"In this scenario, that treasure is rolled on {perks.only_table}.", field=name)
            return dice, perks.only_table

        def limit_of(table: DiceTable) -> int | None:
            return perks.book_rolls if perks.book and table.book == perks.book else table.effects.per_game

        if chosen and f"{TABLE}={chosen.key}" in self._recorded and chosen not in tables:
            tables.append(chosen)
        if chosen and chosen not in tables:
            raise Refusal(f"The black market does not use {chosen.name}.", field=name)
        if (
            chosen
            and (limit := limit_of(chosen)) is not None
            and self.left(f"{TABLE}={chosen.key}", limit) < 1
        ):
            raise Refusal(f"This game has {counted(limit, 'roll')} on {chosen.name} at most.", field=name)
        usual = perks.usual_table
        options = {
            table.key: table.name + (f" ({limit} a game)" if (limit := limit_of(table)) else "")
            for table in tables
            if table == chosen or (limit_of(table) != 0 and table.name != usual)
        }
        if options:
            dice.select(TABLE, "Table", {"": usual or "The usual one", **options})
        return dice, chosen.key if chosen else usual or TREASURE_TABLE

    def _named(self, wanted: str, dice: str) -> DiceTable | None:
        catalogue = self.change.state.catalogue
        try:
            if f"{TABLE}={wanted}" in self._recorded:
                return catalogue.tables.shipped(wanted)
            return catalogue.treasure_table(wanted) if wanted else None
        except Refusal as refusal:
            refusal.field = dice
            raise


def title_of(change: Change, table: str) -> str:
    """Empty for the usual treasure table."""
    is_core = table == TREASURE_TABLE or table in change.rules.tables.finds
    return (
        table.capitalize() * (table != TREASURE_TABLE)
        if is_core
        else change.state.catalogue.tables.shipped(table).name
    )
