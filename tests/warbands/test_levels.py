from common.numbers import signed
from tests.support import GRIMOIRE_OF_IMP, queries_for, words


def test_earned_banked_and_level_are_three_numbers(band):
    band.play(280)
    band.level(stat="fight")
    band.level(improve="leap")
    warband = band.warband
    assert (warband.xp_earned, warband.xp_banked, warband.level) == (280, 80, 2)
    with band.refused("costs 100 experience, and 80 is banked"):
        band.level(stat="will")


def test_the_limits_start_afresh_with_each_game(band):
    for _ in range(2):
        band.play(400)
        for choice in ({"stat": "fight"}, {"improve": "Fog"}):
            band.level(**choice)
            with band.refused("already"):
                band.level(**choice)
    assert (band.stats("wizard")[1], band.stats("apprentice")[1], band.spells["Fog"]) == (4, 2, 8)


def test_a_spell_at_five_is_refused_and_the_level_kept(band):
    band.adjust(spell="Bone Dart", spell_by=-3, xp=100)
    with band.refused("as easy as a spell can get"):
        band.level(improve="Bone Dart")


def test_learning_keeps_the_grimoire_and_improving_waits_a_game(band):
    band.play(300, treasure=[GRIMOIRE_OF_IMP])
    with band.refused("needs its grimoire"):
        band.level(learn="Mud")
    band.level(learn="Imp")
    assert (band.spells["Imp"], band.vault) == (12, ["Grimoire of Imp"])
    with band.refused("play a game before improving it"):
        band.level(improve="Imp")
    band.play()
    band.level(improve="Imp")
    assert band.spells["Imp"] == 11


def test_caps_ignore_injuries(band):
    band.play(100, down={"wizard": [3, 8]})
    band.adjust(stat="fight", stat_by=3)
    with band.refused("maximum of +5"):
        band.level(stat="fight")


def test_a_level_buys_exactly_one_thing(band):
    band.play(200)
    for choice in ({}, {"stat": "fight", "improve": "Fog"}):
        with band.refused("exactly one thing"):
            band.level(**choice)


def test_the_page_shows_each_effect_or_reason(band, web):
    band.play(200)
    text = words(web.post(band.url("levels"), {"stat": "Fight"}, follow=True))
    assert "Fight has already gone up since game 1." in text
    assert "Leap Casts on 9 (was 10), 60%" in text


def test_the_odds_shown_are_the_wizards_own(band, web):
    band.play(100, down={"wizard": [3, 19]})
    assert f"Leap Casts on 9 (was 10), 55% with {signed(-1)} to the roll" in words(
        web.get(band.url("levels"))
    )


def test_a_refused_form_may_be_sent_again(band, web):
    form = {"stat": "Will", "csrfmiddlewaretoken": "one drawing"}
    web.post(band.url("levels"), form)
    band.play(100)
    web.post(band.url("levels"), form)
    assert band.warband.level == 1


def test_the_second_edition_allows_one_stat_and_one_spell_a_game(second):
    second.adjust(xp=400)
    second.level(stat="fight")
    second.level(improve="Leap")
    for choice in ({"stat": "will"}, {"improve": "Fog"}):
        with second.refused("Only 1"):
            second.level(**choice)


def test_a_second_edition_grimoire_waits_a_game_and_is_used_up(second):
    second.play(100, treasure=[(14, 4, 7)])
    with second.refused("after the next game"):
        second.level(learn="Imp")
    second.play()
    second.level(learn="Imp")
    assert second.vault == []


def test_the_page_words_a_new_spell_and_the_journal_keeps_its_own_wording(band, web):
    band.play(100, treasure=[GRIMOIRE_OF_IMP])
    assert "Imp Casts on 12, 45%" in words(web.get(band.url("levels")))
    assert band.level(improve="Leap").summary == "Level 1: Leap 10 to 9: 55% to 60%"


def test_the_message_after_a_level_is_worded_as_its_button_was(band, web):
    band.play(300, treasure=[GRIMOIRE_OF_IMP])
    for choice, message in (
        ({"improve": "Leap"}, "Level 1: improved Leap. Casts on 9 (was 10), 60%. Undo"),
        ({"learn": "Imp"}, "Level 2: learned Imp. Casts on 12, 45%. Undo"),
        ({"stat": "Will"}, "Level 3: Will +4 to +5. Undo"),
        ({"stat": "Fight"}, "A level costs 100 experience"),
    ):
        assert message in words(web.post(band.url("levels"), choice, follow=True))


def test_the_pages_queries_do_not_grow_with_the_warband(band, web):
    band.play(300, treasure=[GRIMOIRE_OF_IMP])
    few, _ = queries_for(web, band.url("levels"))
    for spell in ("Mud", "Curse", "Heal", "Push", "Imp"):
        band.adjust(add_item=f"Grimoire of {spell}")
    band.level(learn="Heal")
    band.level(improve="Leap")
    many, text = queries_for(web, band.url("levels"))
    assert many == few
    assert all(f"{spell} Casts on" in text for spell in ("Mud", "Curse", "Push"))
