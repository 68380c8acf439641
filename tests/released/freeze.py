"""Saves what the site stores and offers, for later releases to keep: scripts/test tests/released/freeze.py

Run it on each released commit. It adds a folder; never change an old one.
"""

import json
import lzma
import subprocess
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from django.apps import apps
from django.core.management import call_command
from django.test import Client

from campaigns.kingdoms.models import Tap
from campaigns.kingdoms.rules.taps import ACTIONS
from campaigns.models import Campaign, Enrolment, Status
from campaigns.services import membership, setup
from campaigns.transfer import export_campaign
from common.refusals import Refusal
from frostledger.demo import _seasons, kingdoms
from frostledger.demo._chat import connect_demo_chat
from frostledger.demo._gazette import post_gazettes
from frostledger.demo._nights import answer_for_all_but_the_visitor
from tests.books.test_random_seasons import reader
from tests.frostledger.routes import route_ids
from tests.frostledger.test_temporary_accounts import found_as_visitor
from tests.released.support import FOLDER, RELEASES, answers
from tests.released.surface import PACKAGES, surface
from tests.support import EXAMPLE, Api, Band, picture
from tests.warbands.moving.support import STARTING, keeper_file
from tests.warbands.test_random_campaigns import RITUALS, Player
from warbands.models import Action, Entry, Figure, Role, Warband
from warbands.rules.taps import Tap as PlayTap
from warbands.services.corrections import Correction, correct_game
from warbands.services.founding import random_plan
from warbands.services.library import KINDS, define
from warbands.services.photos import set_photo, take_down
from warbands.services.play import book_taps, start_play
from warbands.services.settings import edit_warband, set_archived
from warbands.services.succession import replace_wizard
from warbands.transfer._copying import copy_warband
from warbands.transfer.own import export_warband

OWN = {
    "spells": {"name": "Hoarfrost", "school": "Witch"},
    "soldiers": {"name": "Yeti", "fight": 4},
    "items": {"name": "Lantern", "spell": "Hoarfrost", "spell_bonus": 2},
    "holdings": {"name": "Igloo"},
    "scenarios": {"name": "The Ice Bridge"},
}


def _veteran(campaign, name, user, random, **options):
    plan = replace(random_plan(campaign.frostgrave.rules, random), name=name)
    band = Band(
        membership.found_in_campaign(campaign=campaign, plan=plan, by=user, dice_seed=name, **options), user
    )
    band.teach("Hoarfrost", *(spell for spell in [*RITUALS, "Raise Zombie"] if spell not in band.spells))
    band.give("Lantern")
    band.do(set_photo, figure=band.card("wizard").id, picture=picture())
    band.play(100, treasure=[None])
    band.do(correct_game, number=1, correction=Correction(reason="A slip", tallies={"spell_cast": 2}))
    player = Player(band, random)
    for _ in range(120):
        move = player.move(has_wizard=bool(band.state.wizard))
        with suppress(Refusal):
            band.undo() if move == "undo" else getattr(player, move)()
    return band.warband


def _league(edition, organiser, owner, clubmate):
    rules = {
        "books": ["Sellsword"],
        "black_market_rolls": 2,
        "xp": {"painted": {"label": "Paint", "each": 5}},
    }
    campaign = setup.create_campaign(
        name=f"League {edition}", edition=edition, house_rules=rules, by=organiser
    )
    for shelf, values in OWN.items():
        define(library=campaign.revision.library, kind=KINDS[shelf], values=values)
    random = Random(edition)
    _veteran(campaign, f"Stays {edition}", owner, random)
    leaver = _veteran(campaign, f"Leaves {edition}", clubmate, random)
    membership.leave_campaign(campaign=campaign, warband=leaver, by=clubmate)
    set_archived(warband=leaver, archived=True, by=clubmate)
    kept = _veteran(campaign, f"Claimed {edition}", organiser, random, kept_for="A visitor")
    membership.claim_warband(token=kept.enrolments.get().claim_token, by=clubmate)
    return campaign


def _battle_with_every_tap(war):
    war.campaign.name = "Five Crowns"
    war.campaign.save()
    war.engage(battle := war.battle())
    for side in ("attacker", "defender"):
        war.tap(battle, "bid", side=side, plus=1)
    war.tap(battle, "roll", attacker=6, defender=1)
    for side in ("attacker", "defender"):
        war.tap(battle, "bid", side=side, plus=0)
    war.tap(battle, "settle", lost=["defender"])
    war.tap(battle, "spend", side="defender", use="other")
    war.tap(battle, "mark", side="attacker", element=2, lost=True)


def _lone_warband(owner):
    band = Band(Warband.objects.get(pk=Api(owner).ok("/imports", keeper_file())["id"]), owner)
    band.house_rules(xp_cap_per_game=400)
    band.do(set_photo, figure=band.card("wizard").id, picture=picture())
    band.do(take_down, photo=band.card("wizard").photo)
    band.play(down={"wizard": [1]})
    band.do(replace_wizard, wizard="", school=EXAMPLE.school, spells=STARTING)
    taps = [PlayTap(id="00000001", text="A tap", add={"tally/spell_cast": 1})]
    book_taps(warband=band.warband, play_id=start_play(warband=band.warband).pk, taps=taps)


def _readers(owner):
    for edition in (1, 2):
        player = reader(owner, edition, seed=0)
        player.band.do(edit_warband, name=f"Reader {edition}")
        for _ in range(60):
            move = player.move(has_wizard=bool(player.band.state.wizard))
            with suppress(Refusal):
                getattr(player, move)()


def _club_life(users):
    """A war on a map, with its chat and gazettes, and a league in its second season."""
    kingdoms.build(users, Random(3))
    war = Campaign.objects.get(name="Demo Four Crowns")
    connect_demo_chat(war)
    answer_for_all_but_the_visitor(war.rounds.latest("number"), by=users[1])
    _seasons.build(users, Random(11))
    post_gazettes()


def _check_that_everything_occurs():
    for app in ("warbands", "campaigns", "kingdoms"):
        assert [model for model in apps.get_app_config(app).get_models() if not model.objects.exists()] == []
    for choices, model, field in (
        (Action, Entry, "action"),
        (Role, Figure, "role"),
        (Status, Enrolment, "status"),
    ):
        assert set(model.objects.values_list(field, flat=True)) == set(choices)
    for model in (Warband, Campaign):  # since their answers are kept by name
        assert max(Counter(model.objects.values_list("name", flat=True)).values()) == 1
    assert len({tap.action["do"] for tap in Tap.objects.all()}) == len(ACTIONS.json_schema()["oneOf"])


def _commit():
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=FOLDER.parents[1], text=True)

    changed = git("status", "--porcelain", "--", *PACKAGES, "fixtures")
    assert not changed, "Commit these first, so that the commit and the snapshot are of the same code."
    return git("rev-parse", "HEAD")


def test_freeze(transactional_db, band, campaign, war, organiser, owner, clubmate, stranger, tmp_path):
    commit, offered = _commit(), surface()
    _battle_with_every_tap(war)
    route_ids(band, campaign)
    _league(2, organiser, owner, clubmate)
    membership.end_campaign(campaign=_league(1, organiser, owner, clubmate), by=organiser)
    _lone_warband(owner)
    _readers(owner)
    _club_life([owner, organiser, clubmate, stranger])
    copy_warband(warband=band.warband, by=owner)
    found_as_visitor(Client()).do(edit_warband, name="A visitor's")
    Warband.objects.filter(enrolments__kept_for="A visitor").update(name="Kept")
    Warband.objects.filter(owner__username="outcast").update(name="Banned")
    _check_that_everything_occurs()

    call_command("backup", str(tmp_path / "site.sqlite3"))
    stored = {
        "answers": answers(Warband.objects.all(), Campaign.objects.all()),
        "warbands": [export_warband(one).decode() for one in Warband.objects.all()],
        "campaigns": [export_campaign(one).decode() for one in Campaign.objects.all()],
    }
    (folder := FOLDER / str(len(RELEASES) + 1)).mkdir()
    (folder / "backup.sqlite3.xz").write_bytes(lzma.compress((tmp_path / "site.sqlite3").read_bytes()))
    (folder / "exports.json.xz").write_bytes(lzma.compress(json.dumps(stored).encode()))
    (folder / "surface.json.xz").write_bytes(lzma.compress(json.dumps(offered).encode()))
    (folder / "commit").write_text(commit)
