import pytest

from tests.books.articles import attached, do, hire, reader
from tests.support import attempt, found
from warbands.roster.places import roster_places
from warbands.services import figures, items

BOOK = "Blood Legacy"
GRIMOIRE = "The Grimoire of Fin Dalka"
VAMPIRE = ["Thralldom", "Mist Form", "Lifedrain", "Slow", "Bone Dart", "Awareness", "Leap", "Fog"]
GIANT = ["Comet", "Enflame", "Raze", "Wall", "Strength", "Awareness", "Leap", "Fog"]


@pytest.fixture
def band(owner):
    return reader(owner, BOOK, options=["Vampire wizards", "Spending experience"])


@pytest.fixture
def vampire(owner):
    return reader(owner, BOOK, options=["Vampire wizards"], school="Vampire", spells=VAMPIRE, apprentice=None)


def health(band):
    return band.stats("wizard")[-1]


def test_a_vampire_has_nine_soldiers_no_apprentice_and_dearer_levels(vampire):
    assert roster_places(vampire.state).limit == 9
    with vampire.refused("Vampire"):
        vampire.do(figures.hire_apprentice)
    vampire.play(400)
    vampire.level(stat="will")
    assert vampire.warband.xp_banked == 300 - 120
    vampire.give("Grimoire of Heal")
    vampire.play()
    with vampire.refused("Will"):
        vampire.level(stat="will")
    with vampire.refused("neither learned nor cast"):
        vampire.level(learn="Heal")


def test_a_thrall_is_free_weaker_of_will_and_easily_lost(vampire):
    assert vampire.play(spells=[attempt("Thralldom", 8, choice="Knight")]).gold == 0
    assert vampire.stats("Knight") == (5, 4, 0, 13, 0, 12)
    vampire.play(down={"Knight": [11]})
    vampire.play(down={"Knight": [10], "Thug": [10]})
    assert [soldier.type_name for soldier in vampire.state.soldiers] == ["Thug"]


def test_a_vampire_pays_or_feeds_to_win_back_health(vampire):
    do(vampire, "Vampire: Note a point of Health lost in a game", times=6)
    assert health(vampire) == 8
    assert do(vampire, "Lost Health: Buy back a point", times=2).gold == -10
    assert health(vampire) == 10
    potion = vampire.give("Potion of Healing", to="Thug")
    do(vampire, "Lost Health: Feed on a soldier", who="Thug")
    assert (health(vampire), vampire.state.soldiers, vampire.vault) == (14, [], [potion.name])
    assert roster_places(vampire.state).limit == 8
    vampire.play()
    assert roster_places(vampire.state).limit == 9


def test_becoming_a_vampire_costs_spells_will_levels_and_the_apprentice(band):
    band.give("Grimoire of Heal")
    for advance in (
        {"stat": "will"},
        {"stat": "will"},
        {"stat": "health"},
        {"learn": "Heal"},
        {"improve": "Heal"},
    ):
        band.play(100)
        band.level(**advance)
    before, was = band.spells, band.json
    do(band, "Become a vampire")
    assert band.spells == {name: number + 1 for name, number in before.items() if name != "Heal"}
    assert (band.warband.school.name, band.warband.level, band.state.apprentice) == ("Vampire", 2, None)
    assert band.stats("wizard")[-2:] == (5, 15)
    band.undo()
    assert (band.json["wizard"], band.warband.school.name, band.spells) == (
        was["wizard"],
        "Necromancer",
        before,
    )


def test_only_a_vampire_learns_its_spells(band):
    band.give("Grimoire of Mist Form")
    band.play(100)
    with band.refused("Vampire school"):
        band.level(learn="Mist Form")


def test_a_fire_giant_starts_big_and_learns_slowly(owner):
    rules = {"books": [BOOK], "options": ["Fire giant wizards"]}
    giant = found(owner, rules, edition=2, school="Fire Giant", spells=GIANT, apprentice=None, soldiers=[])
    assert giant.stats("wizard") == (6, 4, 0, 14, 4, 22)
    giant.play(500)
    giant.level(stat="health")
    assert (giant.warband.xp_banked, health(giant), giant.state.rules.health_to_empower) == (200, 23, 2)


def test_one_new_soldier_may_be_giant_blooded(band):
    band.play()
    hire(band, "Thief")
    hire(band, "Knight")
    with band.refused("cannot choose that figure"):
        do(band, "Make a new soldier giant-blooded", who="Thug")
    assert do(band, "Make a new soldier giant-blooded", who="Knight").gold == -50
    assert band.stats("Knight") == (4, 4, 0, 13, -1, 14)
    with band.refused("Giant-blooded"):
        do(band, "Make a new soldier giant-blooded", who="Thief")


def test_each_failure_helps_to_decipher_a_spell_and_learning_it_lowers_the_price(band):
    grimoire = band.give(GRIMOIRE)
    band.play(100)
    assert do(band, f"{GRIMOIRE}: Decipher Comet", 15).gold == -100
    with band.refused("rimoire"):
        band.level(learn="Comet")
    do(band, f"{GRIMOIRE}: Decipher Comet", 15)
    band.level(learn="Comet")
    assert band.spells["Comet"] == 14 + 4
    do(band, f"{GRIMOIRE}: Decipher Raze", 1)
    assert attached(band, "wizard") == ["Beyond reach: Raze", "Deciphered: Comet"]
    with band.refused("Beyond reach"):
        do(band, f"{GRIMOIRE}: Decipher Raze", 20)
    do(band, f"{GRIMOIRE}: Decipher Enflame", 16)
    assert band.do(items.sell, item=grimoire.pk).gold == 900
    band.play(100)
    with band.refused("rimoire"):
        band.level(learn="Enflame")


def test_experience_buys_gold_and_a_bonus_for_one_casting(band):
    band.play(260)
    assert do(band, "Trade experience for gold").gold == 100
    with band.refused("no higher than 5"):
        do(band, "Trade experience for focus", times=6)
    do(band, "Trade experience for focus", times=5)
    band.cast("Raise Zombie", 5)
    assert band.card("Zombie")
    assert (band.warband.xp_banked, band.warband.level, band.state.counters) == (100, 0, {})


@pytest.mark.parametrize(
    ("level", "limits"), [(19, (4, 5, 21, 5)), (30, (5, 6, 23, 5)), (70, (7, 7, 27, 5)), (120, (8, 7, 30, 4))]
)
def test_limits_grow_with_level(owner, level, limits):
    options = [f"More {what} at high levels" for what in ("specialists", "item slots", "Health")]
    state = reader(owner, BOOK, options=[*options, "Easier spells at level 100"]).state
    state.levels_gained = level
    rules = state.rules
    assert (
        rules.max_specialists,
        rules.wizard_slots,
        rules.stat_caps["health"],
        rules.min_casting_number,
    ) == limits


def test_a_ring_sabre_allows_a_second_ring_but_no_third(band):
    for name in ("Ring Sabre", "Ring of Will", "Ring of Slow Fall"):
        band.give(name, to="wizard")
    third = band.give("Ring of Foresight")
    with band.refused("already has a magic Ring"):
        band.carry(third, "wizard")
