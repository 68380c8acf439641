"""Seeded seasons with the books on, checked after every step."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from common.books import books_for
from common.editions import EDITIONS
from common.refusals import Refusal
from tests.support import Api, Band, signed_in
from tests.warbands import test_correction_laws as laws
from tests.warbands.player import Player
from warbands.models import Report, Warband
from warbands.roster._lost_levels import forfeits
from warbands.roster._rite_offers import rite_offers
from warbands.roster.fighters import fighter
from warbands.rules._options import options_for
from warbands.rules.rulebook import load_rules
from warbands.services import founding
from warbands.services._lost_levels import give_up_advance
from warbands.services._undertakings import Wish, undertake

STEPS = 90
BOOK_MOVES = {"undertake": 6, "find": 4, "attach": 2, "teach": 1, "stock_up": 1, "switch_books": 1}
BOOK_MOVES |= {"change_a_number": 1}
RULE_CHANGES = ("switch_books", "change_a_number")  # which are not undone


class Reader(Player):
    """Comes by what its books have, and uses it."""

    def __init__(self, band, random, books):
        super().__init__(band, random)
        self.books = books

    def from_a_book(self, shelf, wanted=lambda entry: True):
        entries = [entry for entry in shelf if entry.book and wanted(entry)]
        return self.random.choice(entries).name if entries else "Nothing"

    def find(self):
        def is_lively(kind):
            return kind.traits.keys() & {"rites", "after_game", "survival", "unlock", "status", "breaks_on"}

        self.band.adjust(add_item=self.from_a_book(self.band.state.catalogue.items, is_lively))

    def attach(self):
        name = self.from_a_book(self.band.state.catalogue.attachments, lambda kind: len(kind.traits) > 1)
        self.band.adjust(add_attachment=name, figure=self.random.choice(["", str(self.any_figure())]))

    def teach(self):
        self.band.teach(self.from_a_book(self.band.state.catalogue.spells, lambda spell: spell.traits))

    def stock_up(self):
        self.band.adjust(counter=self.from_a_book(self.band.state.catalogue.counters), counter_by=5)

    def switch_books(self):
        books = self.books if self.random.random() < 0.8 else []
        options = [
            option.name for option in options_for(self.band.warband.rules.edition) if option.book in books
        ]
        self.band.house_rules(books=books, options=[name for name in options if self.random.random() < 0.4])

    def change_a_number(self):
        soldier = self.random.choice(list(self.band.state.catalogue.recruits))
        self.band.house_rules(amendments={"soldiers": {soldier.key: {"price": self.random.randrange(200)}}})

    def undertake(self):
        state, pick = self.band.state, self.random.choice
        offers = rite_offers(state)
        if not (offers := [offer for offer in offers if not offer.closed] or offers):
            raise Refusal("There is nothing to do.")
        offer = pick(offers)
        wish = Wish(
            rite=offer.key,
            figure=str(pick(offer.subjects)[0].pk) if offer.subjects else "",
            choose=[pick(state.catalogue.group(group)).name for group in offer.rite.choose],
            times=pick([1, 3]) if offer.rite.repeats else 1,
            gold=20,
            throw=self.any_throw(),
        )
        self.band.do(undertake, wish=wish)

    def give_up(self):
        self.band.do(give_up_advance, advance=self.random.choice(forfeits(self.band.state)).name)

    def undo(self):
        self.band.undo()

    def move(self, has_wizard):
        if forfeits(self.band.state) and self.random.random() < 0.5:
            return "give_up"
        if self.random.random() < 0.35:
            return self.random.choices(list(BOOK_MOVES), list(BOOK_MOVES.values()))[0]
        return super().move(has_wizard)


def reader(owner, edition, seed):
    """Every third has all the books. The others have few, so that each one's entries meet more often."""
    random = Random(seed)
    plan = founding.random_plan(load_rules(edition), random)
    plan = replace(plan, soldiers=plan.soldiers[:5])
    band = Band(founding.found_warband(plan=plan, by=owner, dice_seed=str(seed)), owner)
    books = [book.name for book in books_for(edition)]
    player = Reader(band, random, random.sample(books, 4) if seed % 3 else books)
    band.house_rules(books=player.books, promotion_min_level=0)
    band.adjust(gold=2000, xp=500)
    return player


def check_the_numbers(band, now):
    assert now["level"] >= 0
    assert now["xp_earned"] >= 0
    assert all(amount > 0 for amount in now["counters"].values())
    for figure in filter(None, [now["wizard"], now["apprentice"], now["captain"], *now["soldiers"]]):
        assert figure["effective"]["health"] >= 1
        assert max(Counter(figure["injuries"]).values(), default=0) <= 2
    assert now["gold"] == sum(band.warband.entries.values_list("gold", flat=True))


def check_it_can_be_seen_and_moved(band):
    state, web = band.state, signed_in(band.by)
    assert [fighter(state, figure).name for figure in state.figures] == [f.name for f in state.figures]
    pages = (
        "roster",
        "levels",
        "between_games",
        "before_game",
        "hire",
        "shop",
        "journal",
        "sheet",
        "post_game",
    )
    urls = [*map(band.url, pages), *(band.url("rite", offer.key) for offer in rite_offers(state))]
    urls += [band.url("figure", figure.pk) for figure in state.figures]
    urls += [band.url("item", item.pk) for item in state.items if item.source and item.source.book]
    assert [url for url in urls if web.get(url).status_code not in (200, 302)] == []
    exported = json.loads(web.get(band.url("export")).getvalue())
    copy = Api(band.by).ok("/imports", exported)
    assert laws.likeness(Band(Warband(pk=copy["id"]), band.by)) == laws.likeness(band)


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(3))
def test_undo_restores_a_refusal_changes_nothing_and_a_file_holds_it_all(owner, edition, seed):
    player = reader(owner, edition, seed)
    band, done = player.band, Counter()
    for _ in range(STEPS):
        before, entries = band.json, band.warband.entries.count()
        move = player.move(has_wizard=bool(before["wizard"]))
        try:
            getattr(player, move)()
        except Refusal:
            assert band.json == before
            continue
        done[move] += 1
        check_the_numbers(band, band.json)
        if move not in ("undo", *RULE_CHANGES) and band.warband.entries.count() > entries:
            with laws.tried():
                band.undo()
                assert band.json == before
    check_it_can_be_seen_and_moved(band)
    assert min(done["game"], done["find"] + done["attach"] + done["undertake"]) >= 1


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(3))
def test_the_laws_of_corrections_hold(owner, edition, seed):
    player = reader(owner, edition, seed)
    band, checked = player.band, 0
    for _ in range(STEPS):
        move = player.move(has_wizard=bool(band.state.wizard))
        with suppress(Refusal):
            getattr(player, move)()
            if move == "game":
                laws.check_it_is_as_if_recorded_rightly(player, Report.objects.filter(warband=band.id).last())
                checked += 1
        if (reports := list(Report.objects.filter(warband=band.id))) and player.random.random() < 0.1:
            with suppress(Refusal):
                laws.check_reinstating_brings_it_back(band, player.random.choice(reports))
    assert checked >= 1
