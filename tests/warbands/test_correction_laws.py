"""Seeded campaigns of one warband, in which every game is held to the laws of corrections."""

import json
import re
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction

from common.editions import EDITIONS
from common.refusals import Refusal
from tests.support import Band
from tests.warbands.player import RITUALS, Player
from warbands.forms._past_game import PastGameForm, filled_in
from warbands.models import Item, Report
from warbands.roster.careers import careers_of
from warbands.rules.lines import LineKind
from warbands.rules.rulebook import load_rules
from warbands.services import founding, games
from warbands.services.corrections import Correction, correct_game, reinstate_report
from warbands.services.past_games import PastGame, lines_about, lines_as_it_stands

STEPS = 60
ID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}")
# Lines that say nothing of what came of a game.
ASIDES = (LineKind.PLAYED_ON, LineKind.TREASURE_WAITING, LineKind.CAST_NEEDLESS)


@contextmanager
def tried():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def likeness(band):
    """All that a player sees of a warband, without the ids, or those whom a correction sent away."""
    seen, state = band.json, band.state
    seen["departed"] = sorted(
        str(gone | {"id": ""}) for gone in seen["departed"] if gone["departure"] != "left"
    )
    for group in ("soldiers", "vault"):
        seen[group] = sorted(ID.sub("", re.sub(r"'number': \d+", "", str(each))) for each in seen[group])
    seen["waiting"] = [(token.game, token.token, token.perks) for token in state.open_treasure]
    seen["market"] = sorted((offer.name, offer.price) for offer in state.market_offers)
    seen["careers"] = careers(band)
    return json.loads(ID.sub("", json.dumps(seen)))


def careers(band):
    return {str(number): str(career) for number, career in careers_by_number(band).items() if career.games}


def careers_by_number(band):
    found = careers_of(band.warband)
    return {figure.number: found[figure.pk] for figure in band.state.everyone}


def check_it_is_in_each_career(band, fielded, game):
    """`fielded` is who the warband had for its latest game."""
    number, found = band.warband.games_played, careers_of(band.warband)
    latest = {str(key): each for key, one in found.items() for each in one.outings if each.game == number}
    assert latest.keys() == {str(figure.pk) for figure in fielded}
    assert +Counter({key: each.treasure for key, each in latest.items()}) == game.treasure_carried
    for figure in fielded:
        outing, key = latest[str(figure.pk)], str(figure.pk)
        assert outing.kills == max(game.kills.get(key, 0), game.captain_kills * (figure.role == "captain"))
        assert outing.out_of_action == any(each.figure == figure.pk for each in game.casualties)


def happenings(lines):
    told = (line for line in lines if line.kind not in ASIDES)
    return Counter((line.text, line.gold, line.xp, line.rolls, line.is_entered) for line in told)


def correct(band, number, correction):
    return band.do(correct_game, number=number, correction=correction)


def check_it_is_as_if_recorded_rightly(player, report):
    band, (game, correction) = player.band, player.any_correction(report)
    with tried():
        band.undo()
        band.do(games.record_game, game=game)
        rightly = likeness(band), happenings(lines_about(band.warband, report.number))
    with suppress(Refusal):  # it may change nothing, and must then be right already
        correct(band, report.number, correction)
    report.refresh_from_db()
    assert (likeness(band), happenings(lines_as_it_stands(band.warband, report))) == rightly


def check_it_plays_again_the_same(band, report):
    """From what it kept, from its form, and from the journal alone, as the first release's reports must."""
    past = PastGame(band.warband, report)
    lines = happenings(past.preview(past.recorded).lines)
    assert lines == happenings(lines_as_it_stands(band.warband, report))
    assert (
        happenings(past.preview(PastGameForm(filled_in(past, past.recorded), past=past).game()).lines)
        == lines
    )
    is_newer = any(word in str(report.entered) for word in ("revive", "outcome"))
    if report.corrected_lines is None and not is_newer:
        report.entered = None
        past = PastGame(band.warband, report)
        released = [line for line in lines_as_it_stands(band.warband, report) if line.kind != LineKind.CAREER]
        assert happenings(past.preview(past.recorded).lines) == happenings(released)


def gained_since(band, report):
    later = Item.objects.filter(warband=band.id, gone="", gained_after_game__gte=report.number)
    state = band.state
    return (
        set(later.exclude(found_in_game=report.number).values_list("pk", flat=True)),
        {f.pk for f in state.figures if f.joined_after_game >= report.number and not f.called_with},
        band.spells,
        len(state.advances),
        band.warband.level,
    )


def check_an_old_correction_loses_nothing(player, report):
    band, before = player.band, gained_since(player.band, report)
    correct(band, report.number, player.any_correction(report)[1])
    assert gained_since(band, report) == before


def check_reinstating_brings_it_back(band, report):
    before = band.json, careers(band)
    with tried():
        correct(band, report.number, Correction(reason="Disputed", void=True, with_its_game=True))
        band.adjust(gold=1)
        band.do(reinstate_report, number=report.number)
        band.adjust(gold=-1)
        assert (band.json, careers(band)) == before


def play(owner, edition, seed):
    random = Random(seed)
    plan = founding.random_plan(load_rules(edition), random)
    band = Band(
        founding.found_warband(plan=replace(plan, soldiers=plan.soldiers[:5]), by=owner, dice_seed=str(seed)),
        owner,
    )
    band.house_rules(books=["Sellsword"], black_market_rolls=seed % 3, promotion_min_level=0)
    band.teach(*(spell for spell in RITUALS if spell not in band.spells))
    band.adjust(gold=1000, add_item="Elixir of Life")
    player, checked = Player(band, random), Counter()
    player.hire_captain()
    for _ in range(STEPS):
        move = player.move(has_wizard=bool(band.state.wizard))
        fielded = band.state.fielded
        with suppress(Refusal):
            if move == "game":
                check_it_is_in_each_career(band, fielded, player.game())
            elif move != "undo":
                getattr(player, move)()
            elif band.warband.games_played:
                band.undo()
            if move == "game":
                check_it_is_as_if_recorded_rightly(player, Report.objects.filter(warband=band.id).last())
                checked["latest"] += 1
        if (reports := list(Report.objects.filter(warband=band.id))) and random.random() < 0.25:
            check_it_plays_again_the_same(band, report := random.choice(reports))
            check_reinstating_brings_it_back(band, report)
            with suppress(Refusal):
                check_an_old_correction_loses_nothing(player, report)
                checked["older"] += 1
        state = band.state
        assert not any(state.carried_by(figure) for figure in state.everyone if figure.departure)
    return checked


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(5))
def test_the_laws_hold(owner, edition, seed):
    checked = play(owner, edition, seed)
    assert min(checked["latest"], checked["older"]) >= 1
