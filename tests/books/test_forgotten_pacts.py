import pytest

from tests.books.articles import after
from tests.books.readers import (
    BOTH_EDITIONS,
    at_level,
    find,
    gains,
    hire,
    marks,
    reader,
    rite,
    types,
)
from tests.support import attempt
from warbands.roster.places import table_places
from warbands.services.consumables import mark_used

PACTS = "Forgotten Pacts"
DEEPEN = "Pact: Add a sacrifice and a boon"


@pytest.fixture(params=BOTH_EDITIONS)
def band(owner, request):
    return reader(owner, request.param, PACTS, "Thaw of the Lich Lord")


def forge(band, sacrifice="Prayer", boon="Twist of Fate", roll=14):
    band.give("True Name")
    at_level(band, 10)
    rite(band, "Forge a pact", roll, choose=[sacrifice, boon])


@pytest.mark.parametrize(
    ("rolls", "item"), [((13,), "Ring of Transference"), ((18,), "True Name"), ((20, 9), "Stunning Arrow")]
)
def test_treasure(band, rolls, item):
    assert find(band, PACTS, *rolls) == [item]


def test_a_pact_needs_level_10_and_a_true_name(band):
    for level, lack in (9, "level 10"), (10, "True Name"):
        at_level(band, level)
        with band.refused(lack):
            rite(band, "Forge a pact", 20, choose=["Blood", "Pentaculum"])


def test_a_failed_forging_costs_1_health_for_a_game(band):
    forge(band, roll=13)
    assert (marks(band), band.stats("wizard")[5]) == ([], 13)
    band.play()
    assert band.stats("wizard")[5] == 14


def test_a_pact_grows_at_25_and_50_and_breaking_it_costs_for_each_sacrifice(band):
    forge(band, "Blood", "Demonic Power")
    rite(band, "Demonic Power: Roll for the attribute", 5)
    assert (band.stats("wizard"), band.card("wizard").statuses) == ((6, 3, 0, 10, 4, 10), ["Pact"])
    for level, choice in (25, ["Prayer", "Pentaculum"]), (50, ["Worship", "Lost Secrets"]):
        at_level(band, level - 1)
        with band.refused("level"):
            rite(band, DEEPEN, choose=choice)
        at_level(band, level)
        rite(band, DEEPEN, choose=choice)
    rite(band, "Pact: Break the pact")
    assert (band.warband.level, band.stats("wizard"), band.vault) == (47, (6, 2, 0, 10, 4, 11), [])
    assert marks(band) == ["Broken vow"] * 3


def test_a_pact_holder_cannot_become_a_lich(band):
    forge(band)
    band.teach("Lichdom")
    with band.refused("Pact"):
        band.play(spells=[attempt("Lichdom", 20)])


def test_one_servant_comes_by_the_spell_with_an_attribute(band):
    forge(band)
    with band.refused("Cast Demonic Servant" if band.state.rules.edition == 1 else "only a spell adds one"):
        hire(band, "Demonic Servant")
    band.cast("Demonic Servant", 12, 1)
    assert band.stats("Demonic Servant") == (6, 1, 0, 11, 4, 10)
    band.play()
    with band.refused("may have 1 Demonic Servant"):
        band.cast("Demonic Servant", 20)


def test_the_demons_leave_when_the_pact_is_broken(band):
    forge(band, boon="Chilopendra Soldier")
    band.cast("Demonic Servant", 12, 1)
    assert hire(band, "Chilopendra") == 0
    rite(band, "Pact: Break the pact")
    assert types(band) == ["Thug", "Thief", "War Hound"]


def test_tithing_takes_a_treasure(band):
    forge(band, "Tithing")
    band.play(treasure_recovered=3)
    assert (len(band.state.open_treasure), band.warband.gold) == (2, 1000)


def test_worship_keeps_one_at_home(band):
    forge(band, "Worship")
    assert table_places(band.state).limit == 2


def test_a_brand_takes_a_soldiers_slot_until_it_is_spent(band):
    band.teach("Mystic Brand")
    thug, fight = band.card("Thug"), band.stats("Thug")[1]
    band.cast("Mystic Brand", 16, choice=f"rite-{thug.number}/mystic-brand-mark-of-the-fang")
    assert band.stats("Thug")[1] == fight + 1
    ring = band.give("Ring of Will")
    with band.refused("1 item slot"):
        band.carry(ring, "Thug")
    rite(band, f"Mark of the Fang: It was spent or dispelled ({thug.name})")
    assert (band.stats("Thug")[1], band.card("Thug").slots_used) == (fight, 0)


def test_golem_flesh_improves_a_construct_for_good(band):
    band.teach("Animate Construct")
    band.cast("Animate Construct", 20, choice="Small Construct")
    band.give("Golem Flesh")
    rite(band, "Golem Flesh: Graft it on")
    assert (gains(band, "Small Construct"), band.vault) == ((1, 1, 0, 1, 0, 0), [])


def test_the_stone_heart_takes_1_from_a_survival_roll(band):
    band.give("Amulet of the Stone Heart", to="Thug")
    band.play(down={"Thug": [5]})
    assert "Thug" not in types(band)


def test_with_no_treasure_the_tithe_is_10_gc(band):
    forge(band, "Tithing")
    assert band.play(further=after(band, "Tithing", "do", who="wizard")).gold == -10


def test_a_demon_in_the_pentaculum_adds_3_to_one_casting(band):
    forge(band, boon="Pentaculum")
    band.play(further=after(band, "Pentaculum", "do", who="wizard"))
    rite(band, "Demon in the Pentaculum: Draw on the demon")
    band.cast("Demonic Servant", 9, 2)
    assert (types(band)[-1], marks(band)) == ("Demonic Servant", ["Pact", "Pentaculum", "Prayer"])


def test_the_soul_shield_costs_40_experience(band):
    band.give("Soul Shield Pendant", to="Thug")
    usual = band.play(100).xp
    used = band.play(100, further=after(band, "Soul Shield Pendant", "do", who="Thug")).xp
    assert (usual - used, band.card("Thug").items) == (40, [])


def test_an_arrow_that_is_shot_frees_its_slot(owner):
    band = reader(owner, 1, "Forgotten Pacts")
    arrow = band.give("Wraith Arrow")
    band.do(mark_used, item=arrow.pk)
    assert band.vault == []
    band.undo()
    assert band.item("Wraith Arrow").charges == 1
