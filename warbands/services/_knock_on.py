"""Carrying a change to a past game over to the warband as it is today.

Whatever has happened to a figure or item since then stands.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

from common.refusals import Refusal
from common.text import counted
from warbands.models import (
    Action,
    Departure,
    Entry,
    Figure,
    Injury,
    Item,
    ItemKind,
    Role,
    Treasure,
    Variant,
    WarbandRow,
)
from warbands.roster.kit import kit_of
from warbands.rules.lines import Facts, LineKind
from warbands.rules.survival import harm_of
from warbands.services.casualties import spent_injuries
from warbands.services.journal import Change
from warbands.services.possessions import return_to_vault
from warbands.services.snapshots import Fields, Snapshot, model_of

SECTION = "The warband now"
# An item whose finding was taken back keeps its own fate after this, as in "voided sold", for if it returns.
VOIDED = "voided"
_ENDED_BY = {"injury": "cured", "treasure": "rolled", "marker": "lifted", "marketoffer": "taken"}


def fate_of(gone: str) -> str:
    return gone.removeprefix(VOIDED).strip()


def withdrawal(model: str, row_id: object, game: int) -> Snapshot:
    """Of a row that a game made. Only an undo removes rows, so it is marked as ended."""
    before: Fields
    after: Fields
    if model == "item":
        before, after = {"gone": ""}, {"gone": VOIDED}
    elif model == "figure":
        before = {"departure": "", "left_after_game": None}
        after = {"departure": Departure.LEFT.value, "left_after_game": game}
    else:
        before, after = {_ENDED_BY[model]: False}, {_ENDED_BY[model]: True}
    return Snapshot(model=model, id=str(row_id), before=before, after=after)


def inverse(taken: Snapshot) -> Snapshot:
    return Snapshot(model=taken["model"], id=taken["id"], before=taken["after"], after=taken["before"])


def net_of(entries: Iterable[Entry]) -> dict[str, Snapshot]:
    """What these did in all, by row. A count is summed, since other entries move it in between."""
    net: dict[str, Any] = {}
    for entry in entries:
        for taken in entry.changes:
            before, after = taken["before"], taken["after"]
            row = net.setdefault(taken["id"], taken | {"before": before and {}, "after": {}})
            if row["before"] is None:
                continue
            for name, value in after.items():
                row["before"].setdefault(name, before[name])
                is_count = name in ("xp", "charges") and name in row["after"]
                row["after"][name] = row["after"][name] + value - before[name] if is_count else value
    return net


def taking_back(entries: Sequence[Entry]) -> dict[str, Snapshot]:
    """By row, the opposite of all that a game's entries did. Its report is for the caller."""
    return {
        key: withdrawal(taken["model"], key, entries[0].game) if taken["before"] is None else inverse(taken)
        for key, taken in net_of(entries).items()
        if taken["model"] != "report"
    }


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
            if differing and taken["model"] in ("figure", "item", *_ENDED_BY):
                model: Any = model_of(taken)
                self._alter(self.state.row(model, taken["id"]), before, differing)
        for row in new:
            self._introduce(row)
        self._put_away()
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
            self._injury(row, cured=after["cured"])
        elif self._was_disbanded:
            return  # the rest was left behind
        elif isinstance(row, Item):
            self._item(row, before, after)
        else:
            ((name, is_over),) = after.items()
            if getattr(row, name) != is_over:
                self.change.set(row, **after)
                self._note_passing(row, is_over=is_over)

    def _introduce(self, row: WarbandRow) -> None:
        if isinstance(row, Injury):
            if self._may_have(figure := self.state.row(Figure, row.figure_id), row.name):
                self._note_injury(figure, self.change.add(row))
        elif self._was_disbanded:
            return
        elif isinstance(row, Figure):
            self._note(f"{self.change.add(row)} joins the warband", effect="joined", figure=row.number)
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
                self.stands.append(f"{figure.name} {figure.epitaph}, and that stands.")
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

    def _injury(self, injury: Injury, *, cured: bool) -> None:
        figure = self.state.row(Figure, injury.figure_id)
        if injury.cured != cured and (cured or self._may_have(figure, injury.name)):
            self.change.set(injury, cured=cured)
            self._note_injury(figure, injury)

    def _note_injury(self, figure: Figure, injury: Injury) -> None:
        text = f"{figure.name} {'is rid of' if injury.cured else 'has'} {injury.name}"
        effect = "cured" if injury.cured else "injured"
        self._note(text, effect=effect, figure=figure.number, injuries=[injury.name])

    def _item(self, item: Item, before: Fields, after: Fields) -> None:
        if "charges" in after and item.charges is not None:
            self._charges(item, item.charges, after["charges"] - before["charges"])
        was_held, carrier = not item.gone, item.carrier_id
        if "gone" in after:
            self._gone(item, before["gone"], after["gone"])
        if "carrier_id" in after and before["carrier_id"] == (carrier and str(carrier)):
            self.change.set(item, carrier=after["carrier_id"] and self.state.row(Figure, after["carrier_id"]))
        if was_held and item.gone:
            how = "taken back" if item.gone.startswith(VOIDED) else item.gone
            self._note(f"{item.name} is {how}", effect="lost", item=item.name)
        elif not item.gone and (not was_held or item.carrier_id != carrier):
            self._handed_back.append(item)

    def _charges(self, item: Item, left: int, amount: int) -> None:
        if amount < -left:
            self._clash(
                f"{item.name} has only {counted(left, 'charge')} left.", "Correct its later games first."
            )
        if amount := max(amount, -left):
            self.change.set(item, charges=left + amount)
            self._note(item.title, effect="charges", item=item.name, amount=amount)

    def _gone(self, item: Item, before: str, after: str) -> None:
        is_void, fate = item.gone.startswith(VOIDED), fate_of(item.gone)
        is_withdrawn = after.startswith(VOIDED) and not before.startswith(VOIDED)
        if before.startswith(VOIDED) != after.startswith(VOIDED):
            is_void = is_withdrawn
        if fate_of(before) != fate_of(after) and fate == fate_of(before):
            fate = fate_of(after)
        elif fate and (is_withdrawn or fate_of(before) != fate_of(after)):
            self.stands.append(f"{item.name} has since been {fate}, and that stands.")
        known = self.state.known(item.spell_id) if item.kind == ItemKind.GRIMOIRE else None
        if is_withdrawn and known and known.learned_after_game:
            self.stands.append(f"{known.name} has been learned, and stays known.")
        self.change.set(item, gone=f"{VOIDED if is_void else ''} {fate}".strip())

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


def _turn(taken: Snapshot) -> tuple[bool, bool]:
    """Figures go first, and whatever ends goes before whatever would take its place."""
    after = taken["after"] or {}
    return taken["model"] != "figure", not (after.get("departure") or after.get("cured"))
