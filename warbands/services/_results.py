"""Carrying out what a rite, an award or a dice table gives."""

from dataclasses import dataclass, field

from common.dice import Dice
from common.numbers import plain, signed
from common.text import counted, fold, listed
from warbands.models import Departure, Figure, Injury, Item, ItemType, Mark, Marker, Role
from warbands.roster._lost_levels import ADVANCES_OWED
from warbands.roster._tags import figure_tags, has_tag, is_duplicate, item_tags, spell_tags
from warbands.roster.figures import injury_lines, spent_injuries
from warbands.roster.places import roster_places
from warbands.rules._rites import Result
from warbands.rules.lines import Facts
from warbands.rules.stats import describe_mods
from warbands.rules.traits import Boon, stored_traits
from warbands.rules.treasure import Haul
from warbands.services._attaching import attach, count
from warbands.services._conversion import convert
from warbands.services._loot import roller
from warbands.services.figures import add_soldier, strike_off
from warbands.services.journal import Change
from warbands.services.options import Outcome
from warbands.services.possessions import add_item, add_spell, lose_items, return_to_vault
from warbands.services.remedies import bring_back


@dataclass(frozen=True, kw_only=True)
class Scene:
    """What a result happens to. `name` labels anything that it leaves on a figure for one game."""

    name: str
    dice: Dice
    subject: Figure | None = None
    item: Item | None = None
    chosen: tuple[ItemType, ...] = ()  # attachments, on top of the result's own
    times: int = 1  # for its gold, experience and counters


def apply_result(change: Change, result: Result, scene: Scene) -> Outcome:
    """Its gold and experience are in the outcome, for the caller's line."""
    happening = _Happening(change, scene, scene.subject or change.state.wizard)
    happening.of_result(result)
    return happening.outcome()


def store_haul(change: Change, haul: Haul, scene: Scene) -> Outcome:
    """As `apply_result`, for all that a table gave."""
    happening = _Happening(change, scene, scene.subject or change.state.wizard)
    happening.of_haul(haul)
    return happening.outcome()


@dataclass
class _Happening:
    change: Change
    scene: Scene
    subject: Figure | None
    gold: int = 0
    xp: int = 0
    words: list[str] = field(default_factory=list)
    facts: Facts = field(default_factory=lambda: Facts(effect="result"))

    def outcome(self) -> Outcome:
        change = self.change
        xp = max(self.xp, -(change.warband.xp_earned + change.entry.xp))
        amounts = [self.gold and f"{signed(self.gold)} gc", xp and f"{signed(xp)} experience"]
        outcome = Outcome("; ".join(word for word in (*self.words, *amounts) if word), **self.facts)
        outcome.gold, outcome.xp = self.gold, xp
        return outcome

    def of_result(self, result: Result) -> None:
        change, catalogue, times = self.change, self.change.state.catalogue, self.scene.times
        self.gold += result.gold * times
        self.xp += result.xp * times
        if result.figure:
            self._join(result.figure)
        if result.fate == "revived" and self.subject and self.subject.departure:
            has_died = self.subject.departure == Departure.DIED
            bring_back(change, self.subject)
            self._to_subject("lives again" if has_died else "is back", effect="revived")
        each = self._count_of(result.for_each) if result.for_each else 1
        self._lose(result.loses)
        for kind in (*map(catalogue.attachment, result.attach * each), *self.scene.chosen):
            self._attach(kind)
        self.words += [count(change, name, amount * times) for name, amount in result.counters.items()]
        for name in result.items:
            self._found(add_item(change, *catalogue.find_item(name)))
        self.words += convert(change, result) if result.school else []
        self._spells(result)
        if result.unlocks and self.scene.item:
            change.set(self.scene.item, unlocked=True)
            self.words.append(f"{self.scene.item.name} is unlocked")
        if result.table:
            self.of_haul(roller(change, self.scene.dice).on(result.table))
        self._lose_levels(result.levels_lost * each)
        self._injure(result.injuries)
        self._befall(result)
        self.words.append(result.text.rstrip("."))

    def of_haul(self, haul: Haul) -> None:
        change, catalogue = self.change, self.change.state.catalogue
        self.gold += haul.gold
        for row in haul.rows:
            if row.figure:
                self._join(row.figure)
            if row.attach:
                self._attach(catalogue.attachment(row.attach))
            self._injure(row.injuries)
            met = (f"{plain(number)} × {name}" for name, number in row.creatures.items())
            self.words += [listed(met), row.text.rstrip(".")]
        for find in haul.finds:
            spell = catalogue.spells.shipped(find.spell) if find.spell else None
            self._found(add_item(change, catalogue.items.shipped(find.item), spell))
        self.words += [count(change, name, amount) for name, amount in haul.counters]

    def _count_of(self, tag: str) -> int:
        return figure_tags(self.change.state, self.subject)[fold(tag)] if self.subject else 0

    def _to_subject(self, text: str, *, effect: str = "") -> None:
        assert self.subject
        self.words.append(f"{self.subject.name} {text}")
        self.facts["target"] = self.subject.number
        if effect:
            self.facts["effect"] = effect

    def _found(self, item: Item) -> None:
        item.found_by_dice = self.scene.dice.name
        self.facts.setdefault("items", []).append(item.name)
        self.words.append(f"{item.name} is in the vault")

    def _join(self, name: str) -> None:
        state = self.change.state
        kind, places = state.catalogue.soldiers.shipped(name), roster_places(state)
        if places.taken >= places.limit and not kind.effects.takes_no_place:
            self.words.append(f"the warband has no place for the {kind.name}")
            self.subject = None
            return
        self.subject = add_soldier(self.change, kind)
        self._to_subject(f"({kind.name}) joins the warband", effect="joined")

    def _attach(self, kind: ItemType) -> None:
        if self.subject is None:
            return
        if is_duplicate(self.change.state, kind, self.subject):
            self._to_subject(f"already has {kind.name}")
        else:
            self.facts.setdefault("items", []).append(attach(self.change, kind, self.subject).name)
            self._to_subject(f"gains {kind.name}")

    def _lose(self, tags: tuple[str, ...]) -> None:
        state = self.change.state
        owned = [*state.items, *(state.attached_to(self.subject) if self.subject else ())] if tags else []
        if lost := [item for item in owned if has_tag(item_tags(item), tags)]:
            self.words.append(f"{lose_items(self.change, lost, 'lost')} {'are' if lost[1:] else 'is'} gone")

    def _spells(self, result: Result) -> None:
        change, state = self.change, self.change.state
        if result.learns and not state.known_as(result.learns):
            self.words.append(
                f"{add_spell(change, state.catalogue.spells.shipped(result.learns)).name} is learned"
            )
        forgotten = [spell for spell in state.spells if has_tag(spell_tags(spell.source), result.forgets)]
        for spell in forgotten:
            change.set(spell, forgotten=True)
            self.words.append(f"{spell.name} is forgotten")

    def _lose_levels(self, levels: int) -> None:
        if lost := min(levels, self.change.state.level):
            self.change.gain_levels(-lost)
            count(self.change, ADVANCES_OWED, lost)
            self.facts["levels"] = -lost
            self.words.append(f"the wizard loses {counted(lost, 'level')}")

    def _injure(self, injuries: int) -> None:
        change, state, figure = self.change, self.change.state, self.subject
        for _ in range(injuries):
            if figure is None or figure.departure:
                return
            spent = spent_injuries(state, figure)
            if len(spent) == len(state.rules.tables.injuries):
                return
            injury = state.rules.roll_injury(self.scene.dice, spent)
            change.add(Injury(figure=figure, name=injury.name, game=change.game))
            self.facts.setdefault("injuries", []).append(injury.name)
            self._to_subject(f"suffers {injury.name}")
            if any(line.harm.fatal for line in injury_lines(state, figure)):
                strike_off(change, figure, Departure.DIED)
                self._to_subject("is dead", effect="died")

    def _befall(self, result: Result) -> None:
        change, figure, game = self.change, self.subject, self.change.game + 1
        if figure is None or figure.departure:
            return
        if result.next_game:
            traits = stored_traits(Boon(mods=result.next_game))
            change.add(
                Marker(game=game, figure=figure, mark=Mark.BOON, name=self.scene.name[:60], traits=traits)
            )
            self._to_subject(f"has {describe_mods(result.next_game)} in game {game}")
            self.facts["for_game"] = game
        if result.fate == "misses_game":
            change.set(figure, misses_game=game)
            self._to_subject(f"misses game {game}")
            self.facts["for_game"] = game
        elif result.fate == "dead":
            strike_off(change, figure, Departure.DIED)
            self._to_subject("is dead", effect="died")
        elif result.fate == "leaves" and figure.role != Role.WIZARD:
            strike_off(change, figure, Departure.LEFT)
            return_to_vault(change, change.state.carried_by(figure))
            self._to_subject("leaves the warband", effect="left")
