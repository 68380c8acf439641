import pytest

from tests.support import found, throw, words
from warbands.services.captains import advance_captain, hire_captain
from warbands.services.items import choose_gear
from warbands.services.treasure import roll_oldest_treasure


@pytest.fixture
def company(owner, web):
    band = found(owner, house_rules={"books": ["Sellsword"]}, soldiers=[])
    web.post(band.url("hire_captain"), {"name": "Sten", "bonus": "health", "tricks": ["Brace", "Dodge"]})
    return band


def test_hiring(company, owner):
    assert (company.stats("captain"), company.warband.gold, company.roster.places.taken) == (
        (6, 2, 1, 11, 3, 14),
        200,
        1,
    )
    with company.refused("already has a captain"):
        company.do(hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
    company.undo()
    with company.refused("2 different tricks"):
        company.do(hire_captain, bonus="fight", tricks=["Brace", "brace"])
    with company.refused("starts with a bonus to"):
        company.do(hire_captain, bonus="armour", tricks=["Brace", "Dodge"])
    company.house_rules()
    with company.refused("not switched on"):
        company.do(hire_captain, bonus="fight", tricks=["Brace", "Dodge"])


def test_a_captains_armour_counts(company):
    gear = ["Hand Weapon", "Shield", "Mail Armour"]
    assert company.do(choose_gear, figure=company.card("captain").id, gear=gear).gold == -10
    company.give("Mail Armour (+1 Armour)", to="captain")
    assert company.stats("captain")[:4] == (5, 2, 1, 14)
    with company.refused("one suit of armour"):
        company.do(choose_gear, figure=company.card("captain").id, gear=[*gear, "Leather Armour"])


def test_experience_and_share(company):
    entry = company.play(captain_kills=2, captain_caster_kills=1, treasure=[(1, 15), None])
    assert (company.card("captain").xp, entry.xp, entry.gold) == (60, 100, 135)
    company.play(down={"captain": [5]})
    assert company.play(treasure=[(1, 15)]).gold == 150
    assert company.card("captain").xp == 70
    assert company.do(roll_oldest_treasure, throw=throw(1, 10)).gold == 90


def test_levels(company, web):
    with company.refused("Sten has 0"):
        company.do(advance_captain, choice="Will")
    company.adjust(captain_xp=450)
    assert "A level for the captain" in words(web.get(company.url("roster")))
    for choice in ("Will", "Health", "Sprint"):
        web.post(company.url("levels"), {"captain": choice})
    for choice, reason in (
        ("Will", "cannot go any higher"),
        ("Brace", "already knows"),
        ("Fight", "level buys"),
    ):
        with company.refused(reason):
            company.do(advance_captain, choice=choice)
    card = company.card("captain")
    assert (card.level, card.xp, list(card.tricks), company.stats("captain")[4:]) == (
        3,
        150,
        ["Brace", "Dodge", "Sprint"],
        (4, 15),
    )
    company.house_rules(captain_max_level=3)
    with company.refused("highest level"):
        company.do(advance_captain, choice="Health")


def test_a_captains_jaw_is_smashed_only_once(company):
    for _ in range(2):
        company.play(down={"captain": [3, 19, 8]})
    assert [injury.effect for injury in company.card("captain").injuries] == [
        "cannot lead a group activation",
        "−1 Fight",
    ]
