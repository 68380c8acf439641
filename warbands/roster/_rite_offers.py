"""The rites that a warband could undertake between games: its books', and those of what it has."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from common.books import book_named
from common.catalogue import key_of
from common.dice import SIDES
from common.refusals import Refusal
from common.text import counted
from warbands.models import Figure, Item, ItemType, KnownSpell, Mark, Marker, Role
from warbands.roster._rites import Undertaking, cannot_pay, cannot_undergo, roll_needed, subjects_of, suited
from warbands.roster._tags import lacking
from warbands.roster.spells import cannot_cast_by, casting, ritual_of
from warbands.rules._needs import Needs
from warbands.rules._rites import Result, Rite, Roll
from warbands.rules.stats import Stat
from warbands.state import State


@dataclass(frozen=True, kw_only=True)
class Source:
    """A rite, and where the warband has it from. Its tries are counted under `tally`."""

    rite: Rite
    tally: str
    summary: str
    origin: str
    item: Item | None = None
    bearer: Figure | None = None


@dataclass(frozen=True, kw_only=True)
class RiteOffer:
    key: str
    name: str
    source: Source
    # Each with the reason, if any, that it will not do.
    subjects: list[tuple[Figure, str]]
    needs: int | None
    closed: str
    dice_name: str
    # The game that the try is marked against, and its dice are seeded by.
    game: int
    caster: Figure | None = None
    spell: KnownSpell | None = None

    @property
    def rite(self) -> Rite:
        return self.source.rite

    def plan(self, subject: Figure | None, chosen: tuple[ItemType, ...] = (), times: int = 1) -> Undertaking:
        return Undertaking(rite=self.rite, subject=subject, item=self.source.item, chosen=chosen, times=times)


def _unlocking(item: Item) -> Rite:
    roll = Roll(needs=item.effects.unlock, stat=Stat.WILL)
    return Rite(name="Unlock", roll=roll, success=Result(unlocks=True), per_game=1)


def _tally(place: int, key: str) -> str:
    return f"rite-{place}-{key}"[:60]


def _owned_sources(state: State) -> Iterator[Source]:
    living = {figure.pk: figure for figure in state.figures}
    attached = (item for figure in state.figures for item in state.attached_to(figure))
    counters = (row for row, _ in state.counted)
    for item in (*state.items, *state.holdings, *attached, *counters):
        bearer = living.get(item.carrier_id) if item.carrier_id else None
        for place, rite in [(0, _unlocking(item))] if item.is_locked else enumerate(item.effects.rites, 1):
            tally = _tally(place, key_of(item.name))
            yield Source(
                rite=rite, tally=tally, summary=item.summary, origin=item.name, item=item, bearer=bearer
            )
    for figure in state.figures:
        for place, rite in enumerate(figure.effects.rites, 1):
            tally = _tally(place, key_of(figure.type_name))
            yield Source(
                rite=rite, tally=tally, summary=figure.summary, origin=figure.type_name, bearer=figure
            )


def has_rites(state: State) -> bool:
    """Without a query."""
    books = (book_named(name) for name in state.warband.rules.books)
    return any(book and book.has("rites") for book in books) or any(_owned_sources(state))


def rite_offers(state: State) -> list[RiteOffer]:
    """Those that are open come first."""
    sources = list(_owned_sources(state)) + [
        Source(rite=kind.effects, tally=_tally(0, kind.key), summary=kind.summary, origin=kind.book)
        for kind in state.catalogue.rites
        if not lacking(state, Needs(option=kind.effects.needs.option))
    ]
    copies = Counter(source.tally for source in sources)
    offers: dict[str, RiteOffer] = {}
    for source in sources:
        for offer in _offers(state, source, copies[source.tally]):
            offers.setdefault(offer.key, offer)
    return sorted(offers.values(), key=lambda offer: bool(offer.closed))


def find_offer(state: State, key: str) -> RiteOffer:
    """By its key or its name."""
    wanted = key_of(key)
    for offer in rite_offers(state):
        if wanted in (key_of(offer.key), key_of(offer.name)):
            return offer
    raise Refusal("That is not something this warband can do between games.", field="rite")


def _offers(state: State, source: Source, copies: int) -> Iterator[RiteOffer]:
    rite, bearer = source.rite, source.bearer if source.rite.subject == "bearer" else None
    is_a_books = source.item is None and source.bearer is None
    name = rite.name if is_a_books else ": ".join(filter(None, [source.origin, rite.name]))
    key = source.tally.removeprefix("rite-").removeprefix("0-")
    figures = subjects_of(state, rite, last_game=state.warband.games_played, bearer=bearer)
    subjects = [(figure, cannot_undergo(state, rite, figure)) for figure in suited(state, rite, figures)]
    tried = sum(marker.name == source.tally for marker in state.marked(Mark.ATTEMPT))
    offer = RiteOffer(
        key=f"{key}-of-{bearer.number}" if bearer else key,
        name=f"{name} ({bearer.name})" if bearer else name,
        source=source,
        subjects=subjects,
        needs=roll_needed(state, rite),
        closed=_closed(state, source, subjects, tried, copies),
        dice_name=f"{source.tally}-{tried}",
        game=state.next_game,
    )
    if not rite.spell:
        yield _within_reach(offer)
    elif (spell := state.known_as(rite.spell)) is None:
        yield replace(offer, closed=f"Needs the spell {rite.spell}.")
    else:
        yield from map(_within_reach, _as_castings(state, offer, spell))


def _closed(state: State, source: Source, subjects: list[tuple[Figure, str]], tried: int, copies: int) -> str:
    rite = source.rite
    if reason := lacking(state, rite.needs) or (rite.counts_as and state.suspended(rite.counts_as)):
        return reason
    if state.wizard is None and rite.subject != "fallen":
        return "The warband has no wizard."
    if not subjects:
        return (
            "Nobody is waiting to return." if rite.subject == "departed" else "Nobody died in the last game."
        )
    if all(reason for _, reason in subjects):
        return subjects[0][1]
    if rite.per_game and tried >= rite.per_game * copies:
        return f"Only {counted(rite.per_game, 'attempt')} between games."
    if rite.once and _has_tried(state, source):
        return f"{state.latest_wizard.name} has done this once already."
    return cannot_pay(state, Undertaking(rite=rite, subject=None, item=source.item))


def _has_tried(state: State, source: Source) -> bool:
    return Marker.objects.filter(figure=state.latest_wizard, mark=Mark.ATTEMPT, name=source.tally).exists()


def _within_reach(offer: RiteOffer) -> RiteOffer:
    if offer.closed or (offer.needs or 0) <= SIDES:
        return offer
    return replace(offer, closed=f"That needs a roll of {offer.needs}, which is impossible on a d20.")


def _as_castings(state: State, offer: RiteOffer, spell: KnownSpell) -> Iterator[RiteOffer]:
    """It takes the place of the caster's own try at the spell, and has the same dice."""
    ritual = ritual_of(state, spell.source, spell.traits)
    game = state.next_game - bool(ritual and ritual.when == "after")
    tries = list(Marker.objects.filter(warband=state.warband, game=game, mark=Mark.ATTEMPT, name=spell.name))
    for caster in state.casters:
        if caster.role != Role.WIZARD and ritual and ritual.wizard_only:
            continue
        tried = sum(marker.figure_id == caster.pk and not marker.lifted for marker in tries)
        if not game:
            closed = f"{spell.name} is cast after a game."
        elif caster.misses_game == game:
            closed = f"{caster.name} misses game {game}."
        elif barred := cannot_cast_by(state, spell.source, caster):
            closed = barred
        elif tried >= state.rules.spell_attempts:
            closed = f"{caster.name} has no attempts left at {spell.name} for game {game}."
        else:
            closed = ""
        yield replace(
            offer,
            key=offer.key if caster.role == Role.WIZARD else f"{offer.key}-by-{caster.role}",
            name=offer.name if caster.role == Role.WIZARD else f"{offer.name}, by the {caster.role}",
            needs=casting(state, spell, caster.role, caster, out_of_game=True).needs - offer.rite.modifier,
            closed=offer.closed or closed,
            dice_name=f"cast-{caster.number}-{spell.source.key}-{tried}",
            game=game,
            caster=caster,
            spell=spell,
        )
