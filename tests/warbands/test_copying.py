import pytest

from campaigns.services.membership import join_campaign
from campaigns.services.setup import create_campaign, set_campaign_rules
from common.models import Library
from common.pictures import prepare
from common.text import NAME_LENGTH
from frostledger.accounts.deletion import delete_account
from tests.support import GRIMOIRE_OF_IMP, Band, found, picture, words
from tests.transfer.support import comparable
from warbands.models import Photo, Warband
from warbands.services._deleting import delete_warband
from warbands.services._portrait import portrait_of, set_banner, write_story
from warbands.services.figures import dismiss, hire_soldier
from warbands.services.house_rules import library_of
from warbands.services.library import KINDS, define
from warbands.services.photos import set_photo
from warbands.services.play import current_play, start_play
from warbands.services.settings import edit_warband, set_archived, share
from warbands.transfer._copying import copy_warband

pytestmark = pytest.mark.slow


def copy_of(band):
    return Band(band.do(copy_warband), band.by)


def test_a_copy_has_the_same_numbers_and_pictures_and_goes_its_own_way(band, api):
    band.play(200, down={"Tracker": [5]}, treasure=[GRIMOIRE_OF_IMP])
    band.do(set_photo, figure=band.card("wizard").id, picture=picture((1200, 900)))
    band.do(set_banner, picture=prepare(picture()))
    band.do(write_story, text="From the north")
    share(warband=band.warband)
    band.do(start_play)
    before = band.json

    answer = api.ok(f"/warbands/{band.id}/copy", {})
    copy = Band(Warband.objects.exclude(pk=band.id).get(pk=answer["id"]), band.by)
    assert comparable(answer) == comparable(before) | {"name": "The Pale Hand (copy)"}
    first, second = map(bytes, Photo.objects.values_list("large", flat=True))
    assert first == second
    portrait = portrait_of(copy.warband)
    assert (portrait.story, portrait.width) == ("From the north", 40)
    assert copy.warband.dice_seed not in ("", band.warband.dice_seed)
    assert (copy.warband.share_token, current_play(copy.warband)) == ("", None)
    copy.level(stat="fight")
    assert band.json == before


def test_a_copy_keeps_its_campaigns_rules_and_content_but_is_in_none(band, campaign, organiser, web):
    rules = {"xp_per_level": 50, "books": ["Sellsword"], "players_may_adjust": False}
    set_campaign_rules(campaign=campaign, house_rules=rules, by=organiser)
    define(library=band.warband.revision.library, kind=KINDS["items"], values={"name": "Storm Lamp"})
    band.adjust(by=organiser, add_item="Storm Lamp")

    copy = copy_of(band)
    theirs = copy.warband.rules
    assert (theirs.xp_per_level, theirs.books, theirs.players_may_adjust) == (50, ("Sellsword",), True)
    assert copy.warband.has_own_rules
    assert not copy.warband.enrolments.exists()
    assert copy.vault == ["Storm Lamp"]
    assert copy.state.catalogue.items.on_offer("Storm Lamp")
    assert "Copied from The Pale Hand" in words(web.get(copy.url("journal")))


def custom_prices(band):
    return {kind.name: kind.price for kind in band.state.catalogue.soldiers if kind.library_id}


def define_soldier(library, name, price, entry=None):
    return define(library=library, kind=KINDS["soldiers"], values={"name": name, "price": price}, entry=entry)


def test_a_copy_is_offered_just_what_its_campaign_offers_whatever_its_player_has(band, campaign, owner):
    lone, theirs = found(owner, name="Alone"), band.warband.revision.library
    for name in ("Ogre", "Yeti"):
        define_soldier(library_of(owner, 1), name, 5)
    ogre = define_soldier(theirs, "Ogre", 70)
    define_soldier(theirs, "Gnoll", 20)
    first = copy_of(band)
    define_soldier(theirs, "Ogre", 90, ogre)
    second = copy_of(band)
    assert custom_prices(first) == custom_prices(copy_of(first)) == {"Ogre": 70, "Gnoll": 20}
    assert custom_prices(second) == custom_prices(band) == {"Ogre": 90, "Gnoll": 20}
    assert custom_prices(lone) == {"Ogre": 5, "Yeti": 5}


def test_a_campaigns_content_goes_with_the_last_copy_that_uses_it(band, campaign, owner):
    define_soldier(band.warband.revision.library, "Gnoll", 20)
    first = copy_of(band)
    second = copy_of(first)
    first.do(delete_warband)
    assert custom_prices(second) == {"Gnoll": 20}
    second.do(dismiss, figure=second.card("Thug").id)
    second.adjust(gold=20)
    second.do(hire_soldier, kind="Gnoll")
    second.do(delete_warband)
    assert not Library.objects.filter(is_for_a_copy=True).exists()
    copy_of(band)
    delete_account(user=owner)
    assert not Library.objects.filter(is_for_a_copy=True).exists()


def test_an_organiser_is_told_that_a_joiner_is_a_copy_and_what_it_brings(band, organiser):
    band.play(100)
    band.adjust(gold=500)
    campaign = create_campaign(name="Spring", by=organiser)
    assert join_campaign(campaign=campaign, warband=copy_of(band).warband, by=band.by).flags == [
        "It brings 100 experience from outside the campaign.",
        "Its owner has made 1 adjustment.",
        "It is a copy of The Pale Hand. Each copy rolls its own dice.",
    ]


def test_a_copy_forgets_the_name_of_an_organiser_who_deletes_their_account(band, organiser):
    band.adjust(by=organiser, gold=5)
    copy = copy_of(band)
    assert copy.warband.entries.get(gold=5).author == "organiser"
    delete_account(user=organiser)
    assert copy.warband.entries.get(gold=5).author.startswith("former-player")


def test_each_copy_has_a_name_of_its_own_that_undo_leaves_alone(band):
    band.do(edit_warband, name="W" * NAME_LENGTH)
    band.do(set_archived, archived=True)
    first = copy_of(band)
    first.undo()  # the renaming
    names = [each.warband.name for each in (first, copy_of(first))]
    assert names == [f"{'W' * (NAME_LENGTH - 7)} (copy)", f"{'W' * (NAME_LENGTH - 9)} (copy 2)"]
    assert band.warband.archived
    assert not first.warband.archived


def test_a_double_tap_makes_one_copy_and_lands_on_it(band, web):
    form = {"csrfmiddlewaretoken": "one drawing"}
    landings = {web.post(band.url("copy"), form).url for _ in range(2)}
    assert landings == {Warband.objects.exclude(pk=band.id).get().get_absolute_url()}


@pytest.mark.parametrize(
    ("limit", "most", "reason"),
    [("QUOTA_WARBANDS", 1, "can have 1 warband"), ("QUOTA_MB", 0, "no room left")],
)
def test_a_copy_counts_against_the_quotas(band, web, settings, limit, most, reason):
    setattr(settings, limit, most)
    assert reason in words(web.post(band.url("copy"), follow=True))
    assert Warband.objects.count() == 1
