"""Choosing books, and what founding and succession offer with them on and off."""

from dataclasses import asdict
from random import Random

import pytest

from campaigns.models import Campaign
from campaigns.services.membership import end_campaign
from common.books import books_for
from common.editions import EDITIONS
from tests.support import EXAMPLE, Band, found, found_second, signed_in, words
from tests.warbands.test_founding import FORM
from warbands.catalogue import Catalogue
from warbands.forms.founding import FoundingForm, initial_from
from warbands.models import RulesRevision, Warband
from warbands.roster._starting import open_schools
from warbands.roster.spells import free_picks
from warbands.rules._options import options_for
from warbands.rules.rulebook import load_rules
from warbands.services.figures import dismiss
from warbands.services.founding import found_warband, random_plan, take_free_spell
from warbands.services.house_rules import library_of, new_revision
from warbands.services.succession import replace_wizard

THAW, MALCOR = "Thaw of the Lich Lord", "The Maze of Malcor"
PENTANGLE = {"books": [MALCOR], "options": ["Pentangle wizards"]}
SHAMANS = {"books": ["Spellcaster Magazine"], "options": ["Rangifer shamans"]}
SHAMAN = {"school": "Rangifer", "spells": ["Antler Shard", "Briar", "Darkness", "Fire Spice"]}
ASTROMANCER = {
    "school": "Astromancer",
    "spells": ["Alignment", "Starfall", "Meteor Strike", "Wall", "Push", "Fog", "Leap", "Heal"],
}


def everything(edition):
    return {
        "books": [book.name for book in books_for(edition)],
        "options": [option.name for option in options_for(edition)],
    }


def redrawn(web, **choices):
    return words(web.post("/warbands/new/", FORM | choices | {"refresh": ""}))


def test_founding_with_a_book_is_one_step(web):
    web.post("/warbands/new/", FORM | {"books": [THAW], "hire-bard": "1"})
    warband = Warband.objects.get()
    assert (warband.revision.house_rules, warband.gold, warband.entries.count()) == (
        {"books": [THAW]},
        160,
        1,
    )


def test_a_books_soldiers_show_their_book_rules_and_why_they_are_closed(web):
    assert "Bard" not in redrawn(web)
    text = redrawn(web, books=[THAW]).partition("Soldiers")[2]
    assert text.index(THAW) < text.index("Bard") < text.index("The warband needs: Book of the Rangifer.")
    assert "Hate Undead" in text


def test_a_soldier_whose_book_has_gone_off_is_not_dropped_in_silence(web):
    response = web.post("/warbands/new/", FORM | {"hire-bard": "1"})
    assert "A soldier that you chose is not on offer" in words(response)
    assert not Warband.objects.exists()


@pytest.mark.parametrize(
    ("book", "reason"), [("Atlas", "There is no book called “Atlas”"), ("The Red King", "is for the second")]
)
def test_a_book_that_will_not_do_is_named(web, book, reason):
    assert reason in words(web.post("/warbands/new/", FORM | {"books": [book]}))
    assert reason in words(web.post("/campaigns/new/", {"name": "Ours", "edition": 1, "books": [book]}))
    assert not RulesRevision.objects.exists()


def test_the_links_that_fill_the_form_keep_the_books(web):
    page = web.get("/warbands/new/", {"books": THAW, "next": "/campaigns/"}).content.decode()
    assert "?edition=1&amp;books=Thaw+of+the+Lich+Lord&amp;next=%2Fcampaigns%2F&amp;fill=random" in page


@pytest.mark.parametrize(
    ("rules", "change", "reason"),
    [
        ({}, ASTROMANCER, f"Astromancer is from {MALCOR}, which the house rules have not switched on"),
        ({"books": [MALCOR]}, ASTROMANCER, "Astromancer: Needs the optional rule “Pentangle wizards”"),
        (
            {"books": ["Into the Breeding Pits"]},
            {"school": "Beastcrafter"},
            "No wizard starts in the Beastcrafter",
        ),
        ({}, {"spells": ["Revenant", *EXAMPLE.spells[1:]]}, f"Revenant is from {THAW}"),
        ({"books": [THAW]}, {"spells": ["Revenant", *EXAMPLE.spells[1:]]}, "learned from a grimoire"),
        (PENTANGLE, {"spells": [*EXAMPLE.spells, "Starfall"]}, "Starfall is learned from a grimoire"),
        ({}, {"soldiers": ["Bard"]}, f"Bard is from {THAW}"),
        ({"books": [THAW]}, {"soldiers": ["Rangifer"]}, "needs: Book of the Rangifer"),
        (SHAMANS, SHAMAN | {"spells": [*SHAMAN["spells"], "Leap"]}, "Leap can be neither learned nor cast"),
        (SHAMANS, SHAMAN | {"soldiers": ["Thug"] * 6, "apprentice": None}, "may have 5 soldiers"),
    ],
)
def test_founding_goes_through_the_gate(api, rules, change, reason):
    assert reason in api.refusal("/warbands", asdict(EXAMPLE) | change | {"house_rules": rules})
    assert not Warband.objects.exists()


def test_the_page_offers_a_school_only_with_its_book_and_rule(web):
    assert "Astromancer" not in redrawn(web)
    assert "and Spiritualist. Needs the optional rule" in redrawn(web, books=[MALCOR])
    assert "Starfall" not in redrawn(web, **PENTANGLE)
    text = redrawn(web, school="astromancer", **PENTANGLE)
    assert "Starfall" in text
    assert "Whiplash" not in text


def test_a_lost_school(owner):
    band = found(owner, PENTANGLE, **ASTROMANCER)
    assert (band.spells["Starfall"], band.spells["Wall"], band.spells["Leap"]) == (12, 12, 12)


def test_a_shaman_starts_with_its_own_stats_gold_and_status(owner):
    band = found(owner, SHAMANS, **SHAMAN, apprentice=None, soldiers=[])
    assert (band.stats("wizard"), band.warband.gold) == ((7, 2, 0, 12, 3, 12), 200)
    assert band.json["wizard"]["statuses"] == ["Rangifer Shaman"]
    assert free_picks(band.state) == 0


def test_the_free_spell_is_never_a_books(owner, web):
    band = found(owner, PENTANGLE)
    assert "Starfall" not in words(web.get(band.url("free_spell")))
    with band.refused("learned from a grimoire"):
        band.do(take_free_spell, spell="Starfall")


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_books_school_can_be_founded_from_the_page(owner, edition):
    revision = new_revision(library_of(owner, edition), everything(edition))
    catalogue = Catalogue(revision.rules)
    schools = [school.name for school in open_schools(catalogue) if school.book]
    assert len(schools) >= 6
    for seed, school in enumerate(schools):
        plan = random_plan(revision.rules, Random(seed), school=school)
        typed = {name: value for name, value in initial_from(plan, catalogue).items() if value}
        form = FoundingForm(typed, catalogue=catalogue)
        assert form.is_valid(), form.errors
        band = Band(found_warband(plan=form.plan(), revision=revision, by=owner), owner)
        assert (band.warband.school.name, free_picks(band.state)) == (school, 0)


@pytest.mark.parametrize("edition", EDITIONS)
def test_with_no_book_on_the_page_names_nothing_from_one(site, edition):
    form = FoundingForm(initial={"school": "witch"}, catalogue=Catalogue(load_rules(edition)))
    spells = [row.spell for picks in form.spell_picks() for row, _ in picks.rows]
    offered = [*form.schools, *spells, *(recruit.kind for recruit in form.recruits())]
    assert (len(form.schools), len(spells), form.closed_schools) == (10, 80, [])
    assert {entry.book for entry in offered} == {""}


def test_a_successor_goes_through_the_gate(band, web):
    band.play(down={"wizard": [1]})
    assert "Rangifer" not in words(web.get(band.url("fresh_start")))
    with band.refused("which the house rules have not switched on"):
        band.do(replace_wizard, wizard="Ash", **SHAMAN)
    band.house_rules(**SHAMANS)
    band.adjust(counter="Debt markers", counter_by=2)
    keys = ["antler-shard", "briar", "darkness", "fire-spice"]
    web.post(band.url("fresh_start"), {"wizard": "Ash", "school": "rangifer", "spells": keys})
    assert (band.warband.gold, band.json["wizard"]["statuses"]) == (200, ["Rangifer Shaman"])
    assert not band.state.counters
    band.undo()
    assert (band.warband.school.name, band.state.counters) == ("Necromancer", {"Debt markers": 2})


def test_a_lich_is_not_inherited(owner):
    band = found(owner, {"books": [THAW], "wizard_death": "heir"})
    band.adjust(add_attachment="Lich")
    band.play(down={"wizard": [1]})
    band.do(replace_wizard, wizard="Ash", school=EXAMPLE.school, spells=EXAMPLE.spells, inherit=True)
    assert band.state.rules.xp_per_level == 100


def test_books_can_be_changed_later_and_the_other_rules_stay(band, web):
    band.house_rules(starting_gold=600)
    for _ in range(2):
        web.post(band.url("books"), PENTANGLE)
    assert band.warband.revision.house_rules == {"starting_gold": 600} | PENTANGLE
    assert band.warband.entries.count() == 3
    web.post(band.url("books"), PENTANGLE | {"books": [THAW]})
    assert band.warband.revision.house_rules == {"starting_gold": 600, "books": [THAW]}
    assert "There is no book called" in words(web.post(band.url("books"), {"books": ["Atlas"]}))


def test_a_campaign_starts_with_books_and_can_change_them(organiser, band):
    web = signed_in(organiser)
    web.post("/campaigns/new/", {"name": "Ours", "edition": 1, **PENTANGLE})
    campaign = Campaign.objects.get()
    assert campaign.revision.house_rules == {"players_may_adjust": False} | PENTANGLE
    player = signed_in(band.by)
    assert "Astromancer" in words(player.get(f"/campaigns/join/{campaign.join_code}/found/"))
    player.post(f"/campaigns/join/{campaign.join_code}/", {"warband": band.id})
    web.post(f"/campaigns/{campaign.pk}/books/", {"books": [THAW]})
    assert (band.warband.rules.books, band.warband.rules.players_may_adjust) == ((THAW,), False)
    end_campaign(campaign=campaign, by=organiser)
    web.post(f"/campaigns/{campaign.pk}/books/", PENTANGLE)
    assert Campaign.objects.get().revision.rules.books == (THAW,)


def test_a_vampire_inherits_only_a_warband_with_no_apprentice(owner):
    rules = {"books": ["Blood Legacy"], "options": ["Vampire wizards"], "wizard_death": "heir"}
    band = found_second(owner, house_rules=rules)
    band.play(down={"wizard": [1]})
    spells = random_plan(band.warband.rules, Random(1), school="Vampire").spells
    heir = {"wizard": "Ash", "school": "Vampire", "spells": spells, "inherit": True}
    with band.refused("has no apprentice. Dismiss Tam first"):
        band.do(replace_wizard, **heir)
    band.do(dismiss, figure=band.card("apprentice").id)
    band.do(replace_wizard, **heir)
    assert (band.json["wizard"]["statuses"], band.state.rules.xp_per_level) == (["Vampire"], 120)
