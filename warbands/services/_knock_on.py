"""Carrying a change to a past game over to the warband as it is today.

Whatever has happened to a figure or item since then stands.
"""

from collections.abc import Iterable
from typing import Any, Unpack

from common.numbers import signed
from common.refusals import Refusal
from common.text import counted
from warbands.models import (
    INTANGIBLE,
    Action,
    Departure,
    Entry,
    Figure,
    Injury,
    Item,
    ItemKind,
    KnownSpell,
    Role,
    Treasure,
    Variant,
    WarbandRow,
)
from warbands.roster._lost_levels import ADVANCES_OWED
from warbands.roster.kit import kit_of
from warbands.rules.lines import Facts, LineKind
from warbands.rules.survival import harm_of
from warbands.services._deaths import other_deaths, was_revived
from warbands.services._netting import ENDED_BY, VOIDED, reasons, shifted
from warbands.services.casualties import revives, spent_injuries
from warbands.services.journal import Change
from warbands.services.possessions import return_to_vault
from warbands.services.snapshots import Fields, Snapshot, model_of

SECTION = "The warband now"


class KnockOn:
    """With `strict`, what cannot be carried over whole is refused. Otherwise it stands, and is listed."""

    def __init__(self, change: Change, *, after: int, strict: bool = False) -> None:
        """`after` is the position of the game's entry."""
        self.change, self.state, self.strict = change, change.state, strict
        self.stands: list[str] = []
        successions = Entry.objects.standing().filter(
            warband=change.warband, action=Action.SUCCESSION, position__gt=after
        )
        self._has_new_wizard = bool(successions)
        self._was_disbanded = any(entry.variant == Variant.FRESH_START for entry in successions)
        self._promoted = {
            taken["id"]
            for entry in successions
            for taken in entry.changes
            if "role" in (taken["before"] or {})
        }
        self._handed_back: list[Item] = []

    def carry_over(self, changes: Iterable[Snapshot], new: Iterable[WarbandRow] = ()) -> list[str]:
        """Return what had to stand."""
        self.change.section = SECTION
        for taken in sorted(changes, key=_turn):
            before, after = taken["before"] or {}, taken["after"] or {}
            differing = {name: value for name, value in after.items() if value != before[name]}
            if differing and taken["model"] in ("figure", "item", *ENDED_BY):
                model: Any = model_of(taken)
                self._alter(self.state.row(model, taken["id"]), before, differing)
        for row in new:
            self._introduce(row)
        self._put_away()
        self._note_overdrawn()
        return self.stands

    def _note(self, text: str, **facts: Unpack[Facts]) -> None:
        self.change.note(text, LineKind.KNOCK_ON, **facts)

    def _clash(self, stands: str, advice: str) -> None:
        if self.strict:
            raise Refusal(f"{stands} {advice}")
        self.stands.append(stands)

    def _alter(self, row: WarbandRow, before: Fields, after: Fields) -> None:
        if isinstance(row, Figure):
            if row.role != Role.SUMMONED:
                self._figure(row, before, after)
        elif isinstance(row, Injury):
            self._injury(row, after)
        elif isinstance(row, KnownSpell):
            self._spell(row, after.get("forgotten", row.forgotten))
        elif self._was_disbanded:
            return  # the rest was left behind
        elif isinstance(row, Item) and row.kind in INTANGIBLE:
            self._intangible(row, before, after)
        elif isinstance(row, Item):
            self._item(row, before, after)
        else:
            if any(getattr(row, name) != value for name, value in after.items()):
                self.change.set(row, **after)
                self._note_passing(row, is_over=any(after.values()))

    def _introduce(self, row: WarbandRow) -> None:
        if isinstance(row, Injury):
            if self._may_have(figure := self.state.row(Figure, row.figure_id), row.name):
                self._note_injury(figure, self.change.add(row))
        elif isinstance(row, KnownSpell):
            if not (self._has_new_wizard or self.state.known(row.source_id)):
                self._note_spell(self.change.add(row))
        elif self._was_disbanded:
            return
        elif isinstance(row, Figure):
            self._note(f"{self.change.add(row)} joins the warband", effect="joined", figure=row.number)
        elif isinstance(row, Item) and row.kind in INTANGIBLE:
            if self._may_gain(row):
                self._note_intangible(self.change.add(row))
        elif isinstance(row, Item):
            self._note(f"{self.change.add(row).name} is in the vault", effect="gained", item=row.name)
        else:
            self._note_passing(self.change.add(row), is_over=False)

    def _note_passing(self, row: WarbandRow, *, is_over: bool) -> None:
        if isinstance(row, Treasure):
            text = f"Treasure {row.token} {'no longer waits' if is_over else 'waits'} to be rolled for"
            self._note(text, effect="closed" if is_over else "opened", token=row.token)

    def _figure(self, figure: Figure, before: Fields, after: Fields) -> None:
        if "departure" in after or "left_after_game" in after:
            self._leaving(figure, before, after)
        if "gear" in after and figure.gear == before["gear"]:
            self.change.set(figure, gear=after["gear"])
            self._note(f"{figure.name} has {figure.gear or 'no gear'}", effect="gear", figure=figure.number)
        if "xp" in after:
            self._captains_experience(figure, after["xp"] - before["xp"])
        if "misses_game" in after:
            # A game that has been played since was played as it was.
            was, now, current = (
                game if (game or 0) >= self.state.next_game else None
                for game in (before["misses_game"], after["misses_game"], figure.misses_game)
            )
            if was == current != now:
                self.change.set(figure, misses_game=now)
                if not figure.departure:
                    text = f"{figure} {'misses' if now else 'is fit for'} the next game"
                    self._note(text, effect="wounded" if now else "mended", figure=figure.number)

    def _captains_experience(self, captain: Figure, amount: int) -> None:
        if amount < -captain.xp:
            self.stands.append(f"{captain.name} has spent that experience on a level, which stands.")
        if amount := max(amount, -captain.xp):
            self.change.set(captain, xp=captain.xp + amount)
            text = (
                f"{captain.name} has {abs(amount)} {'more' if amount > 0 else 'less'} experience of their own"
            )
            self._note(text, effect="experience", figure=captain.number, amount=amount)

    def _leaving(self, figure: Figure, before: Fields, after: Fields) -> None:
        now = {name: getattr(figure, name) for name in ("departure", "left_after_game")}
        was, wanted = ({name: side.get(name, now[name]) for name in now} for side in (before, after))
        if self._was_disbanded:  # so all who lived have left
            if figure.departure == Departure.LEFT and not was["departure"]:
                was = now
            if not wanted["departure"] and figure.role != Role.WIZARD:
                wanted = now | {"departure": Departure.LEFT.value}
        if now == wanted:
            return
        if now != was:
            if figure.departure == wanted["departure"] == Departure.DIED:
                self._clash(f"{figure.name} {figure.epitaph}.", "Correct that game first.")
            elif figure.departure:
                was_dismissed = "was " * (figure.departure == Departure.DISMISSED)
                self.stands.append(f"{figure.name} {was_dismissed}{figure.epitaph}, and that stands.")
        elif wanted["departure"] == Departure.DIED and was_revived(figure, wanted["left_after_game"]):
            self.stands.append(f"{figure.name} was brought back to life since, and that stands.")
        elif not wanted["departure"] and (games := other_deaths(figure, besides=self.change.game)):
            self.change.set(figure, left_after_game=min(games))
            self.stands.append(f"{figure.name} also {figure.epitaph}, and that stands.")
        elif problem := self._cannot_become(figure, wanted["departure"]):
            self._clash(problem, "Undo that first, or make an adjustment instead.")
        else:
            self.change.set(figure, **wanted, preserved_until=after.get("preserved_until"))
            if figure.departure:
                self._note(f"{figure} {figure.epitaph}", effect=figure.departure, figure=figure.number)
            else:
                self._note(f"{figure} is back in the warband", effect="revived", figure=figure.number)

    def _cannot_become(self, figure: Figure, departure: str) -> str:
        if departure:
            has_taken_over = str(figure.pk) in self._promoted
            return f"{figure.name} has since taken over as the wizard, so lives." if has_taken_over else ""
        if figure.is_leader and (successor := self.state.in_role(figure.role)):
            return f"{figure.name} stays dead, since {successor.name} has taken that place."
        if figure.role == Role.WIZARD and self._has_new_wizard:
            return f"{figure.name} stays dead, since another wizard has led the warband."
        return ""

    def _may_have(self, figure: Figure, injury: str) -> bool:
        rules = self.state.rules
        times = sum(other.name == injury for other in self.state.injuries_of(figure))
        harm = harm_of(rules, rules.injury_named(injury), times + 1, is_captain=figure.role == Role.CAPTAIN)
        if injury in spent_injuries(self.state, figure) or (harm.fatal and not figure.departure):
            self._clash(
                f"{figure.name} has {injury} from another game, so does not have it from this one.",
                "Roll another injury, or correct that game first.",
            )
            return False
        return True

    def _injury(self, injury: Injury, after: Fields) -> None:
        figure, now = (
            self.state.row(Figure, injury.figure_id),
            {"cured": injury.cured, "withdrawn": injury.withdrawn},
        )
        had_it, has_it = not any(now.values()), not any((now | after).values())
        if had_it or not has_it or self._may_have(figure, injury.name):
            self.change.set(injury, **after)
            if had_it != has_it:
                self._note_injury(figure, injury, has_it=has_it)

    def _note_injury(self, figure: Figure, injury: Injury, *, has_it: bool = True) -> None:
        text = f"{figure.name} {'has' if has_it else 'is rid of'} {injury.name}"
        effect = "injured" if has_it else "cured"
        self._note(text, effect=effect, figure=figure.number, injuries=[injury.name])

    def _spell(self, spell: KnownSpell, forgotten: bool) -> None:
        """Not for a wizard who has led since, or over a copy that has been learned since."""
        is_open = forgotten or not self.state.known(spell.source_id)
        if forgotten != spell.forgotten and is_open and not self._has_new_wizard:
            self.change.set(spell, forgotten=forgotten)
            self._note_spell(spell)

    def _note_spell(self, spell: KnownSpell) -> None:
        text = f"The wizard {'no longer knows' if spell.forgotten else 'knows'} {spell.name}"
        self._note(text, effect="lost" if spell.forgotten else "gained", spell=spell.name)

    def _item(self, item: Item, before: Fields, after: Fields) -> None:
        if "charges" in after and item.charges is not None:
            self._charges(item, item.charges, after["charges"] - before["charges"])
        if after.get("unlocked", item.unlocked) != item.unlocked:
            self.change.set(item, unlocked=after["unlocked"])
            text = f"{item.name} is {'unlocked' if item.unlocked else 'locked again'}"
            self._note(text, effect="opened" if item.unlocked else "closed", item=item.name)
        was_held, carrier = not item.gone, item.carrier_id
        if "gone" in after:
            self._gone(item, before["gone"], after["gone"])
        if "carrier_id" in after and before["carrier_id"] == (carrier and str(carrier)):
            self.change.set(item, carrier=after["carrier_id"] and self.state.row(Figure, after["carrier_id"]))
        if was_held and item.gone:
            how = _fate(item)
            self._note(f"{item.name} is {how}", effect="lost", item=item.name)
        elif not item.gone and (not was_held or item.carrier_id != carrier):
            self._handed_back.append(item)

    def _intangible(self, row: Item, before: Fields, after: Fields) -> None:
        if "charges" in after and row.charges is not None:
            self._charges(row, row.charges, after["charges"] - before["charges"])
        gone = shifted(row.gone, before["gone"], after["gone"]) if "gone" in after else row.gone
        if bool(gone) == bool(row.gone):
            self.change.set(row, gone=gone)
        elif gone or self._may_gain(row):
            self.change.set(row, gone=gone)
            self._note_intangible(row)

    def _may_gain(self, row: Item) -> bool:
        if row.kind == ItemKind.COUNTER:  # a new wizard owes nothing for the old one's levels
            return not (row.name == ADVANCES_OWED and self._has_new_wizard)
        figure = self.state.row(Figure, row.carrier_id)
        has_it = any(other.source_key == row.source_key for other in self.state.attached_to(figure))
        if has_it and not row.effects.repeatable:
            self._clash(f"{figure.name} has gained {row.name} since.", "Correct or undo that first.")
            return False
        return True

    def _note_intangible(self, row: Item) -> None:
        effect = "lost" if row.gone else "gained"
        if row.kind == ItemKind.COUNTER:
            amount = -row.amount if row.gone else row.amount
            self._note(f"{row.name} {signed(amount)}", effect=effect, item=row.name, amount=amount)
        else:
            figure = self.state.row(Figure, row.carrier_id)
            text = f"{figure.name} {'no longer has' if row.gone else 'has'} {row.name}"
            self._note(text, effect=effect, figure=figure.number, item=row.name)

    def shift_level(self, levels: int) -> None:
        """For levels that the game took, or no longer takes. A wizard who has led since is not touched."""
        if not self._has_new_wizard and (levels := max(levels, -self.state.level)):
            self.change.section = SECTION
            self.change.gain_levels(levels)
            self._note(f"The wizard is level {self.state.level}", effect="experience", levels=levels)

    def _charges(self, item: Item, left: int, amount: int) -> None:
        if amount < -left:
            self._clash(
                f"{item.name} has only {counted(left, 'charge')} left.", "Correct its later games first."
            )
        if amount := max(amount, -left):
            self.change.set(item, charges=left + amount)
            self._note(item.title, effect="charges", item=item.name, amount=amount)

    def _gone(self, item: Item, before: str, after: str) -> None:
        new = reasons(after) - reasons(before)
        self.change.set(
            item, gone=shifted(item.gone, ", ".join((reasons(before) - reasons(after)).elements()), "")
        )
        if new and item.gone:
            since = f"{item.name} has since been {_fate(item)}"
            if "used" in new and revives(item):
                self._clash(f"{since}, so was not there to use.", "Correct or undo that first.")
            elif VOIDED not in reasons(item.gone):
                self.stands.append(f"{since}, and that stands.")
        known = self.state.known(item.spell_id) if item.kind == ItemKind.GRIMOIRE else None
        if VOIDED in new and known and known.learned_after_game:
            self.stands.append(f"{known.name} has been learned, and stays known.")
        self.change.set(item, gone=shifted(item.gone, "", ", ".join(new.elements())))

    def _note_overdrawn(self) -> None:
        rows = self.state.counter_rows
        for name in sorted({row.name for row in rows}):
            if (left := sum(row.amount for row in rows if row.name == name)) < 0:
                if name == ADVANCES_OWED:
                    self._forgive_advances([row for row in rows if row.name == name], -left)
                else:
                    self.stands.append(
                        f"{name}: {-left} too many have been spent, and come off the next gain."
                    )

    def _forgive_advances(self, rows: list[Item], excess: int) -> None:
        """Or they would count against the next lost level, as well as being put back."""
        if not self._has_new_wizard:
            self.stands.append(
                f"{counted(excess, 'advance')} given up since can be put back with an adjustment."
            )
        for row in rows:
            if 0 < -row.amount <= excess:
                self.change.set(row, gone=VOIDED)
                excess += row.amount

    def _put_away(self) -> None:
        """Nothing stays with someone who has gone, or comes back to hands that have been filled since."""
        for item in self._handed_back:
            carrier = item.carrier_id and self.state.row(Figure, item.carrier_id)
            if carrier and not carrier.departure and not any(kit_of(self.state, carrier).problems()):
                self._note(
                    f"{carrier.name} has {item.name}", effect="carried", figure=carrier.number, item=item.name
                )
            else:
                self._note(
                    f"{return_to_vault(self.change, [item])} is in the vault", effect="gained", item=item.name
                )
        for figure in self.state.everyone:
            if figure.departure and (carried := self.state.carried_by(figure)):
                text = f"Back in the vault from {figure.name}: {return_to_vault(self.change, carried)}"
                self.change.note(
                    text, LineKind.RETURNED, figure=figure.number, items=[item.name for item in carried]
                )


def _fate(item: Item) -> str:
    first = next(iter(reasons(item.gone)))
    return "taken back" if first == VOIDED else first


def _turn(taken: Snapshot) -> tuple[bool, bool]:
    """Figures go first, and whatever ends goes before whatever would take its place."""
    after = taken["after"] or {}
    return taken["model"] != "figure", not (
        after.get("departure") or after.get("cured") or after.get("withdrawn")
    )
