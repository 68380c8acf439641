from tests.limits import check_between, check_least, check_most, refused
from tests.support import found
from warbands.services.captains import hire_captain
from warbands.services.overruling import overruling


def test_totals_and_the_reason_stay_in_their_ranges(band):
    check_between(
        lambda n: band.adjust(gold=n), -100_000, 100_000, "The gold must be from −100,000 to 100,000."
    )
    check_most(lambda n: band.adjust(xp=n), 100_000, "The experience must be from −100,000 to 100,000.")
    band.adjust(xp=30)
    check_least(lambda n: band.adjust(xp=n), -30, "Only 30 experience has been earned.")
    check_most(
        lambda n: band.adjust(gold=1, reason="x" * n),
        200,
        "The reason can be 200 characters at most, and has 201.",
    )


def test_stats_and_casting_numbers_stay_in_their_ranges(owner):
    band = found(owner, apprentice=None, soldiers=[])
    for stat, now, least, written in (("Health", 14, 1, "1"), ("Fight", 2, -99, "−99")):
        check_between(
            lambda n, stat=stat, now=now: band.adjust(stat=stat, stat_by=n - now),
            least,
            99,
            f"The new {stat} must be from {written} to 99.",
        )
    check_between(
        lambda n: band.adjust(spell="Bone Dart", spell_by=n - 8),
        1,
        40,
        "The new casting number must be from 1 to 40.",
    )


def test_the_apprentice_keeps_a_point_of_health(band):
    check_least(
        lambda n: band.adjust(stat="health", stat_by=n - 10),
        1,
        "That would take the apprentice's Health below 1.",
    )


def test_a_captains_experience_stays_in_its_range(owner):
    band = found(owner, {"books": ["Sellsword"]}, soldiers=[])
    band.do(hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
    band.adjust(captain_xp=50)
    check_between(
        lambda n: band.adjust(captain_xp=n - 50),
        0,
        100_000,
        "The captain's experience must be from 0 to 100,000.",
    )


def test_an_adjustment_that_makes_no_sense_is_refused_whole(band):
    band.adjust(add_injury="Lost Eye", add_item="Inn")
    for _ in range(2):
        band.adjust(add_injury="Lost Toes")
    for changes, words in [
        ({"captain_xp": 5}, "The warband has no captain."),
        ({"remove_injury": "Crushed Arm"}, "Morwen does not have that injury."),
        ({"add_injury": "Gout"}, "There is no injury called “Gout”."),
        ({"add_injury": "Lost Eye"}, "Morwen cannot live with Lost Eye again."),
        ({"add_injury": "Lost Toes"}, "Morwen cannot live with Lost Toes again."),
        ({"stat": "will"}, "Say by how much Will changes."),
        ({"spell": "Fog"}, "Say by how much Fog changes."),
        ({"remove_spell": "Imp"}, "The wizard does not know “Imp”."),
        ({"add_spell": "Fog"}, "Fog is already known."),
        ({"add_spell": "Teleprot"}, "There is no spell called “Teleprot”. Did you mean Teleport?"),
        ({"add_item": "Scroll", "item_spell": ""}, "Name the spell for this Scroll."),
        ({"add_item": "Fate Stone", "item_spell": "Fog"}, "Fate Stone is not for any one spell."),
        ({"add_item": "Crypt"}, "The warband already has a base, the Inn."),
        ({"remove_item": "nothing"}, "The warband does not have that."),
        ({"figure": "nobody", "add_injury": "Lost Eye"}, "That figure is not in this warband."),
    ]:
        with refused(words):
            band.adjust(gold=5, **changes)
    with refused("That adjustment would change nothing."):
        band.adjust(misses_next_game=False)


def test_even_overruling_cannot_take_a_spell_below_one(band):
    band.adjust(spell="Bone Dart", spell_by=-6)
    with overruling("A gift", warband=band.warband, by=band.by):
        band.level(improve="Bone Dart")
        with refused("Bone Dart is cast on any roll already."):
            band.level(improve="Bone Dart")
    assert band.spells["Bone Dart"] == 1
