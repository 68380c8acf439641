import pytest

from tests.support import found, found_second, words
from warbands.services.figures import dismiss, edit_figure, hire_apprentice, hire_soldier, reorder_soldiers
from warbands.services.settings import set_archived


def test_every_page_agrees_on_the_gold(owner, web):
    band = found(owner, apprentice=None, soldiers=[])
    web.post(band.url("hire"), {"apprentice": "", "name": "Wren"})
    web.post(band.url("hire"), {"type": "tracker"})
    assert band.json["gold"] == 220
    assert "Gold 220" in words(web.get(band.url("roster")))
    assert "220 gc" in words(web.get(band.url("hire")))


def test_a_late_apprentice_costs_more_and_follows_the_wizard(owner):
    band = found(owner, apprentice=None, soldiers=[])
    band.play(100)
    band.level(stat="shoot")
    band.do(hire_apprentice)
    assert (band.warband.gold, band.stats("apprentice")) == (290, (6, 0, -1, 10, 2, 10))
    with band.refused("already has an apprentice"):
        band.do(hire_apprentice)


def test_a_ninth_soldier_has_the_apprentices_place(owner):
    band = found(owner, apprentice=None, soldiers=["Thug"] * 9)
    with band.refused("Dismiss one first"):
        band.do(hire_apprentice)


def test_dismissal_frees_a_place_and_refunds_nothing(band, web):
    web.post(band.url("dismiss", band.card("Tracker").id))
    assert (len(band.roster.soldiers), band.warband.gold) == (7, 0)
    assert band.roster.departed[0].epitaph == "dismissed before game 1"
    with band.refused("costs 20 gc, and the warband has 0 gc"):
        band.do(hire_soldier, kind="Thug")
    with band.refused("wizard cannot be dismissed"):
        band.do(dismiss, figure=band.card("wizard").id)


@pytest.mark.parametrize("name", ["   ", "\u200b"])
def test_a_blank_name_is_a_field_error_on_renaming(band, web, name):
    for url in (band.url("manage"), band.url("figure", band.card("wizard").id)):
        response = web.post(url, {"name": name, "notes": "Kept", "gear": "Staff"})
        assert list(response.context["form"].errors) == ["name"]
        assert "Kept" in words(response)


def test_saving_nothing_new_journals_nothing(band):
    band.do(edit_figure, figure=band.card("wizard").id, name="Morwen", notes="")
    assert band.warband.entries.count() == 1


def test_reordering(band, web):
    order = [str(card.id) for card in band.roster.soldiers]
    moved = web.post(band.url("reorder"), {"order": order, "down": order[0]}).context["soldiers"]
    web.post(band.url("reorder"), {"order": [soldier.pk for soldier in moved], "save": ""})
    assert [str(card.id) for card in band.roster.soldiers] == [order[1], order[0], *order[2:]]
    with band.refused("each soldier once"):
        band.do(reorder_soldiers, order=order[:1] * 8)


def test_an_archived_warband_is_kept_unchanged_until_restored(band, web):
    web.post(band.url("archive"))
    assert "Archived The Pale Hand" in words(web.get("/warbands/"))
    with band.refused("is archived"):
        band.play()
    band.do(set_archived, archived=False)
    assert band.play().game == 1


def test_the_second_edition_has_four_specialists(owner):
    band = found_second(owner, apprentice=None, soldiers=["Archer"] * 4)
    assert band.stats("wizard")[1] == 2
    with band.refused("may have 4 specialists"):
        band.do(hire_soldier, kind="Archer")
    assert band.do(hire_soldier, kind="Man-at-Arms").gold == -75


def test_supplement_soldiers_need_their_book_and_their_conditions(owner):
    band = found(owner, soldiers=[])
    with band.refused("Forgotten Pacts, which the house rules have not switched on"):
        band.do(hire_soldier, kind="Demon Hunter")
    with band.refused("only a spell adds one"):
        band.do(hire_soldier, kind="Bear")
    band.house_rules(books=["forgotten pacts", "Thaw of the Lich Lord"])
    band.adjust(gold=1000, add_spell="Imp")
    assert band.do(hire_soldier, kind="Demon Hunter").gold == -125
    band.give("Crow Roost")
    band.do(hire_soldier, kind="Crow Master")
    with band.refused("needs a Crow Roost"):
        band.do(hire_soldier, kind="Crow Master")
    with band.refused("must know the spell"):
        band.do(hire_soldier, kind="Demonic Servant")
