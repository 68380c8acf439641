"""What each line says to code. Every database test also ends by checking its lines against their kinds."""

import pytest

from campaigns.services import membership
from tests.support import EXAMPLE, GRIMOIRE_OF_IMP, Band, attempt, found, picture, throw, words
from tests.warbands.moving.support import describe
from warbands.services import (
    bases,
    captains,
    consumables,
    figures,
    founding,
    items,
    photos,
    preparation,
    settings,
    succession,
    treasure,
)
from warbands.services.overruling import overruling

# The example warband's figures, by number.
WIZARD, APPRENTICE, HOUND, THUG, TRACKER = 1, 2, 3, 4, 9


def said(entry):
    return [(line.kind, line.facts) for line in entry.lines]


def facts(entry, kind):
    return [line.facts for line in entry.lines if line.kind == kind]


def test_founding(band):
    assert said(band.warband.entries.get())[:4] == [
        ("starting_kit", {"items": []}),
        ("new_wizard", {"figure": WIZARD, "school": "Necromancer", "spells": EXAMPLE.spells}),
        ("hired", {"figure": APPRENTICE, "role": "apprentice", "type": "Apprentice"}),
        ("hired", {"figure": HOUND, "role": "soldier", "type": "War Hound"}),
    ]
    picked = band.do(founding.take_free_spell, spell="Elemental Bolt")
    assert said(picked) == [("spell_picked", {"figure": WIZARD, "spell": "Elemental Bolt"})]


@pytest.mark.parametrize(
    ("rolls", "more"),
    [
        ([1], {"fate": "dead"}),
        ([3, 8], {"fate": "injured", "injuries": ["Crushed Arm"]}),
        ([5], {"fate": "badly_wounded", "misses_game": 2}),
        ([5, "pay_fee"], {"fate": "badly_wounded"}),
        ([7], {"fate": "close_call", "items": ["Ring of Will"]}),
        ([20], {"fate": "recovered"}),
    ],
)
def test_a_survival_roll(band, rolls, more):
    band.adjust(gold=100)
    band.give("Ring of Will", to="apprentice")
    entry = band.play(down={"apprentice": rolls})
    assert facts(entry, "survival") == [{"figure": APPRENTICE, "role": "apprentice", **more}]
    lost = [{"figure": APPRENTICE, "items": ["Ring of Will"]}]
    assert facts(entry, "lost") == (lost if more["fate"] == "dead" else [])


def test_a_fatal_injury_is_a_death_and_its_cure_a_revival(band):
    band.teach("Miraculous Cure")
    band.play(down={"wizard": [3, 20]})
    entry = band.play(down={"wizard": [3, 20]}, spells=[attempt("Miraculous Cure", 20, caster="apprentice")])
    eye = {"injuries": ["Lost Eye"]}
    assert said(entry) == [
        ("survival", {"figure": WIZARD, "role": "wizard", "fate": "dead", **eye}),
        (
            "cast",
            {"figure": APPRENTICE, "spell": "Miraculous Cure", "effect": "revived", "target": WIZARD, **eye},
        ),
    ]


def test_experience_and_treasure(band):
    band.house_rules(xp_cap_per_game=150)
    entry = band.play(100, spell_cast=3, treasure=[GRIMOIRE_OF_IMP, None])
    assert said(entry) == [
        ("tally", {"tally": "spell_cast", "count": 3}),
        ("tally", {"tally": "treasure_recovered", "count": 2}),
        ("award", {"name": "Scenario"}),
        ("capped", {"amount": 150}),
        ("treasure", {"token": 1, "items": ["Grimoire of Imp"]}),
        ("treasure_waiting", {"count": 1}),
    ]
    later = band.do(treasure.roll_oldest_treasure, throw=throw(*GRIMOIRE_OF_IMP))
    assert said(later) == [("treasure", {"token": 2, "items": ["Grimoire of Imp"]})]


def test_a_scenarios_award_has_its_own_name_and_a_count(band):
    scenario, award = next(
        (scenario, award)
        for scenario in band.state.catalogue.scenarios
        for award in scenario.effects.awards
        if award.most > 1
    )
    entry = band.play(10, scenario=scenario.name, scenario_awards={award.label: 2})
    assert facts(entry, "award") == [{"name": award.label, "count": 2}, {"name": "Scenario"}]


def test_the_black_market(band):
    band.house_rules(black_market_rolls=1)
    band.adjust(gold=1000)
    entry = band.play(market=[throw(13, 4, 7)])
    (offer,) = band.state.market_offers
    assert facts(entry, "market") == [{"items": ["Grimoire of Imp"], "prices": [offer.price]}]
    bought = band.do(items.buy_offer, offer=offer.pk)
    assert said(bought) == [("bought", {"item": "Grimoire of Imp", "black_market": True})]


def test_levels(band):
    band.play(300, treasure=[GRIMOIRE_OF_IMP])
    wizard = {"figure": WIZARD, "role": "wizard"}
    assert said(band.level(stat="fight")) == [("level", wizard | {"level": 1, "stat": "fight"})]
    assert said(band.level(improve="Fog")) == [("level", wizard | {"level": 2, "spell": "Fog"})]
    assert facts(band.level(learn="Imp"), "level") == [wizard | {"level": 3, "spell": "Imp", "learned": True}]


def test_a_captain(owner):
    band = found(owner, {"books": ["Sellsword"]}, soldiers=[])
    captain = {"figure": 3, "role": "captain"}
    hired = band.do(captains.hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
    assert said(hired) == [
        ("hired", captain | {"type": "Captain", "stat": "fight", "tricks": ["Brace", "Dodge"]})
    ]
    (earned,) = facts(band.play(captain_kills=2), "captain_xp")
    assert earned == {"figure": 3, "amount": band.state.captain.xp, "kills": 2, "caster_kills": 0}
    band.adjust(captain_xp=100)
    advanced = band.do(captains.advance_captain, choice="Sprint")
    assert said(advanced) == [("level", captain | {"level": 1, "tricks": ["Sprint"]})]


def test_spells_before_a_game(band):
    band.teach("Brew Potion", "Familiar", "Summon Demon", "Bind Demon")
    band.give("Summoning Circle")

    def cast(spell, *rolls, **details):
        (line,) = band.cast(spell, *rolls, **details).lines
        return line.kind, line.facts

    assert cast("Summon Demon", 20, 11) == (
        "cast_failed",
        {"figure": WIZARD, "spell": "Bind Demon", "roll": 11, "needs": 12},
    )
    assert cast("Raise Zombie", 20) == (
        "cast",
        {"figure": WIZARD, "spell": "Raise Zombie", "effect": "summoned", "target": 11},
    )
    assert cast("Familiar", 20, caster="apprentice") == (
        "cast",
        {"figure": APPRENTICE, "spell": "Familiar", "effect": "boon", "target": APPRENTICE, "for_game": 1},
    )
    assert cast("Brew Potion", 20, choice="Demon in a Bottle") == (
        "cast",
        {"figure": WIZARD, "spell": "Brew Potion", "effect": "made", "items": ["Demon in a Bottle"]},
    )


def test_potions_and_scrolls(band):
    scroll, elixir = band.give("Scroll of Fog", to="wizard"), band.give("Elixir of Life")
    entry = band.play(used={str(scroll.pk): 1}, down={"Tracker": [1]})
    assert facts(entry, "used") == [{"figure": WIZARD, "item": "Scroll of Fog", "spell": "Fog", "count": 1}]
    assert said(band.do(consumables.use_item, item=elixir.pk)) == [
        ("used", {"item": "Elixir of Life", "count": 1, "effect": "revived", "target": TRACKER})
    ]


def test_an_item_changes_hands(band):
    ring, name = band.give("Ring of Will"), "Ring of Will"
    assert said(band.carry(ring, "Tracker")) == [("carried", {"figure": TRACKER, "item": name})]
    returned = ("returned", {"figure": TRACKER, "items": [name]})
    assert said(band.carry(ring, None)) == [returned]
    band.undo()
    dismissed = band.do(figures.dismiss, figure=band.card("Tracker").id)
    assert said(dismissed) == [("dismissed", {"figure": TRACKER, "role": "soldier"}), returned]
    assert said(band.do(items.sell, item=ring.pk)) == [("sold", {"item": name})]
    band.undo()
    assert said(band.do(items.discard, item=ring.pk)) == [("discarded", {"item": name})]


def test_a_base(band):
    band.play()
    assert said(band.do(bases.move_to_base, location="Treasury")) == [("moved", {"item": "Treasury"})]
    assert said(band.play()) == [("income", {"item": "Treasury", "declined": True})]
    trapped = band.play(base=throw(1, "roll", f"victim={band.card('War Hound').id}"))
    assert said(trapped) == [("income", {"item": "Treasury", "items": [], "figure": HOUND, "misses_game": 4})]


def test_looking_after_figures(band):
    tracker, who = band.card("Tracker"), {"figure": TRACKER}
    assert said(band.do(figures.edit_figure, figure=tracker.id, name="Wren", notes="Red hat")) == [
        ("renamed", who | {"was": tracker.name, "now": "Wren"}),
        ("edited", who | {"part": "notes"}),
    ]
    assert said(band.do(photos.set_photo, figure=tracker.id, picture=picture())) == [
        ("edited", who | {"part": "photo"})
    ]
    for stays, kind in ((True, "stays_behind"), (False, "comes_along")):
        entry = band.do(preparation.leave_behind, figure=tracker.id, stays=stays)
        assert said(entry) == [(kind, who | {"for_game": 1})]
    assert said(band.do(settings.edit_warband, name="Grey")) == [
        ("renamed", {"was": EXAMPLE.name, "now": "Grey"})
    ]


def test_succession(band):
    band.house_rules(promotion_min_level=0)
    band.play(down={"wizard": [1]})
    assert said(band.do(succession.promote_apprentice)) == [("promoted", {"figure": APPRENTICE, "level": 0})]
    band.undo()
    band.give("Ring of Will")
    entry = band.do(succession.replace_wizard, wizard="Ash", school=EXAMPLE.school, spells=EXAMPLE.spells)
    assert said(entry)[:2] == [
        ("disbanded", {"figures": list(range(2, 11))}),
        ("lost", {"items": ["Ring of Will"]}),
    ]
    assert facts(entry, "new_wizard")[0]["figure"] == 11


def test_an_adjustment_keeps_a_line_for_each_part(band):
    entry = band.adjust(gold=-5, xp=20, stat="will", stat_by=2, add_item="Ring of Will", remove_spell="Fog")
    assert [(line.gold, line.xp) for line in entry.lines] == [(-5, 0), (0, 20), (0, 0), (0, 0), (0, 0)]
    assert facts(entry, "adjusted") == [
        {"reason": "Agreed", **part}
        for part in (
            {"part": "gold", "amount": -5},
            {"part": "xp", "amount": 20},
            {"part": "stat", "amount": 2, "figure": WIZARD, "stat": "will"},
            {"part": "spell", "amount": -1, "spell": "Fog"},
            {"part": "item", "amount": 1, "item": "Ring of Will"},
        )
    ]


def test_the_journal_page_does_not_repeat_a_summary(band, web):
    band.adjust(gold=777)
    with overruling("A gift", warband=band.warband, by=band.by):
        entry = band.level(stat="fight")
    assert [line.kind for line in entry.further_lines] == ["overruled"]
    assert facts(entry, "overruled")[0]["reason"] == "A gift"
    page = words(web.get(band.url("journal")))
    assert (page.count("gold by +777"), page.count(entry.summary)) == (1, 2)  # and once above Undo


def test_coming_and_going(band, campaign, owner, organiser):
    for by in (owner, organiser):
        membership.leave_campaign(campaign=campaign, warband=band.warband, by=by)
        membership.join_campaign(campaign=campaign, warband=band.warband, by=owner)
    membership.end_campaign(campaign=campaign, by=organiser)
    firsts = [(entry.summary, *said(entry)[0]) for entry in band.warband.entries.filter(action="membership")]
    name = {"name": "Winter League"}
    joined = ("Joined Winter League", "joined", name)
    assert firsts == [
        joined,
        ("Left Winter League", "left", name),
        joined,
        ("Removed from Winter League", "removed", name),
        joined,
        ("Winter League ended", "finished", name),
    ]
    assert {line.kind for line in band.warband.entries.last().further_lines} <= {"rule_changed"}


def test_a_claim(campaign, organiser, stranger):
    kept = membership.found_in_campaign(campaign=campaign, plan=EXAMPLE, kept_for="Ann", by=organiser)
    membership.claim_warband(token=kept.enrolments.get().claim_token, by=stranger)
    claim = Band(kept, stranger).warband.entries.last()
    assert said(claim) == [("claimed", {"player": "stranger", "kept_for": "Ann"})]


def test_moving_in(owner):
    band = describe(owner, level=0, games_played=2, gold=-5)
    assert said(band.warband.entries.get()) == [
        ("brought_in", {"level": 0, "count": 2}),
        ("remark", {"topic": "rules"}),
    ]


def test_the_api_gives_kinds_and_facts(band, api):
    thug = band.card("Thug")
    body = {"casualties": [{"figure": str(thug.id), "rolls": [1]}]}
    (previewed,) = api.ok(f"/warbands/{band.id}/games/preview", body)["lines"]
    api.ok(f"/warbands/{band.id}/games", body)
    assert api.ok(f"/warbands/{band.id}/journal")[-1]["lines"] == [previewed]
    assert previewed == {
        "text": f"{thug.name} (Thug) is dead",
        "section": "Casualties",
        "gold": 0,
        "xp": 0,
        "dice": "survival-4",
        "rolls": [{"label": "Survival", "value": 1, "typed": True}],
        "game": 1,
        "kind": "survival",
        "facts": {"figure": THUG, "role": "soldier", "fate": "dead"},
        "in_summary": False,
    }
    roster = api.ok(f"/warbands/{band.id}")
    assert (roster["departed"][0]["number"], roster["apprentice"]["number"]) == (THUG, APPRENTICE)
    voiding = {"game": 1, "reason": "A slip", "void": True}
    assert api.ok(f"/warbands/{band.id}/corrections/preview", voiding)["lines"][0].keys() == previewed.keys()
