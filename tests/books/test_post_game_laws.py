"""Seeded games with every book on, held to the laws of corrections and played again from an imported copy."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from common.books import books_for
from common.dice import Throw
from common.editions import EDITIONS
from common.refusals import Refusal
from common.transfer.documents import read_document
from tests.books.post_game import replayed
from tests.support import Band
from tests.warbands import test_correction_laws as laws
from tests.warbands.player import Player
from warbands.forms._past_game import PastGameForm, filled_in
from warbands.models import ATTACHED, Report
from warbands.rules._options import options_for
from warbands.rules._rites import Cost
from warbands.rules.rulebook import load_rules
from warbands.rules.survival import using
from warbands.services import founding, games
from warbands.services.corrections import Correction
from warbands.services.past_games import PastGame, lines_as_it_stands
from warbands.transfer.own import export_warband, import_own

GAMES = 6
_MECHANISMS = {"survival", "after_game", "breaks_on", "xp_per_game", "status"}


class Reader(Player):
    def any_throw(self):
        answers = ["do", "extra_reroll", "add_bonus", *(using(item.name) for item in self.band.state.working)]
        rolls = [self.random.choice([None, 1, 3, 5]) for _ in range(self.random.randint(0, 2))]
        return Throw(tuple(rolls), frozenset(each for each in sorted(answers) if self.random.random() < 0.6))

    def any_game(self, begin):
        random, game, catalogue = self.random, super().any_game(begin), begin().state.catalogue
        scenario = random.choice(list(catalogue.scenarios))
        awards = [award for award in scenario.effects.awards if random.random() < 0.5]
        tables = random.sample(catalogue.treasure_tables, len(game.treasure))
        if not (scenario.effects.treasure_table or scenario.effects.central_table):
            on_tables = zip(game.treasure, tables, strict=True)
            game = replace(
                game, treasure=[replace(t, choices=t.choices | {f"table={on.key}"}) for t, on in on_tables]
            )
        game = replace(
            game,
            scenario=scenario.name,
            scenario_awards={award.label: 1 for award in awards},
            award_xp={award.label: 5 for award in awards if award.xp_unknown},
            tallies=game.tallies | {"spell_cast": 2},
        )
        games.play_through(trial := begin(), game)
        return replace(game, further={name: self.any_throw() for name in trial.further})

    def any_correction(self, report):
        game = self.any_game(PastGame(self.band.warband, report).begin)
        return game, Correction(reason="A slip", others=vars(game))

    def equip(self):
        """With something that has a part in the post-game."""
        catalogue = self.band.state.catalogue
        shelf = self.random.choice([catalogue.items, catalogue.attachments])
        kind = self.random.choice([kind for kind in shelf if _MECHANISMS & kind.traits.keys()])
        figure = self.random.choice(self.band.state.figures[:4])
        if kind.kind in ATTACHED:
            self.band.adjust(figure=str(figure.pk), add_attachment=kind.key)
        elif item := self.band.give(f"{kind.name} (Fog)" if kind.names_a_spell else kind.name):
            self.band.carry(item, figure.name)


def check_it_plays_again_the_same(band, report):
    past = PastGame(band.warband, report)
    lines = laws.happenings(lines_as_it_stands(band.warband, report))
    assert laws.happenings(past.preview(past.recorded).lines) == lines
    form = PastGameForm(filled_in(past, past.recorded), past=past)
    assert laws.happenings(past.preview(form.game()).lines) == lines


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(2))
def test_the_laws_hold(owner, stranger, edition, seed):
    random = Random(seed)
    plan = founding.random_plan(load_rules(edition), random)
    plan = replace(plan, soldiers=plan.soldiers[:4])
    band = Band(founding.found_warband(plan=plan, by=owner, dice_seed=str(seed)), owner)
    options = [option.name for option in options_for(edition) if option.after_game or option.survival]
    band.house_rules(books=[book.name for book in books_for(edition)], options=options, wizard_death="injury")
    band.teach("Homunculus", "Revenant", "Lichdom")
    band.adjust(gold=300, add_item="Elixir of Life")
    player, checked = Reader(band, random), Counter()
    for _ in range(GAMES):
        for _ in range(4):
            with suppress(Refusal):
                player.equip()
        with suppress(Refusal):
            player.game()
            report = Report.objects.filter(warband=band.id).last()
            checked["played"] += 1
            laws.check_it_is_as_if_recorded_rightly(player, report)
            checked["corrected"] += 1
    for report in Report.objects.filter(warband=band.id):
        check_it_plays_again_the_same(band, report)
        laws.check_reinstating_brings_it_back(band, report)
    copy = Band(import_own(document=read_document(export_warband(band.warband)), by=stranger), stranger)
    for number in range(1, checked["played"] + 1):
        assert Counter(replayed(copy, number)) == Counter(replayed(band, number))
    assert checked["corrected"] >= 1


@pytest.mark.parametrize("edition", EDITIONS)
def test_what_follows_a_game_uses_only_what_the_post_game_can_ask(band, edition):
    rules = load_rules(edition, {"books": [book.name for book in books_for(edition)]})
    catalogue = type(band.state.catalogue)(rules)
    entries = (*catalogue.items, *catalogue.attachments, *catalogue.soldiers)
    sources = (*options_for(edition), *(kind.effects for kind in entries if "after_game" in kind.traits))
    rites = [rite for source in sources for rite in source.after_game]
    assert rites
    for rite in rites:
        assert not any((rite.choose, rite.spell, rite.repeats, rite.success.school)), rite
        assert (
            replace(rite.cost, gold=0, item="", itself=False, counters={}, per_member=False, exempt=())
            == Cost()
        )
