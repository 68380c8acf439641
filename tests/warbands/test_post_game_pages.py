"""The flow as a browser without scripts sees it: each request carries the fields of the page before."""

from html.parser import HTMLParser

import pytest

from tests.support import words


class Fields(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.values = {}
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        if tag == "option" and "selected" in attrs:
            self.values.setdefault(self.select, []).append(attrs["value"])
        if tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(
                attrs.get("value", "on" if "checked" in attrs else "")
            )


class Flow:
    def __init__(self, web, url):
        self.web, self.url, self.page = web, url, web.get(url)

    @property
    def step(self):
        return self.page.context["step"]

    def send(self, typed=None, go="next"):
        method = (
            self.web.post if "csrfmiddlewaretoken" in (fields := Fields(self.page).values) else self.web.get
        )
        self.page = method(self.url, fields | {"go": go} | (typed or {}))
        return self


@pytest.fixture
def flow(web, band):
    return Flow(web, band.url("post_game"))


def test_a_step_with_nothing_to_ask_does_not_appear(flow, band):
    assert flow.send().send({"tally-spell_cast": "3"}).step == "Preview"
    assert band.warband.games_played == 0
    assert flow.send().page.url == band.url("game", 1)
    assert band.warband.xp_earned == 30


def test_each_typed_roll_brings_the_next_box(flow, band):
    flow.send().send({"tally-treasure_recovered": "1"})
    assert flow.send({"treasure-1-1": ["13"]}).step == "Treasure"
    assert flow.send({"treasure-1-1": ["13", "4"]}).step == "Treasure"
    assert flow.send({"treasure-1-1": ["13", "4", "7"]}).step == "Preview"
    flow.send()
    assert band.vault == ["Grimoire of Imp"]


def test_the_flow_stops_for_a_question_that_was_not_yet_shown(flow, band):
    assert flow.send({"down": "1", "survival-1": "5"}).step == "Casualties"
    assert "Pay 100 gc" in words(flow.page)
    flow.send({"survival-1-choice": "pay_fee"}).send().send()
    assert band.warband.gold == -100


def test_bad_values_are_shown_where_they_were_typed(flow, band):
    assert flow.send({"down": "4", "survival-4": "25"}).step == "Casualties"
    assert "A roll must be from 1 to 20." in words(flow.page)
    assert Fields(flow.page).values["survival-4"] == ["25"]
    flow.send({"survival-4": "19"}).send(
        {"tally-spell_cast": "many", "award-0": "The well", "award-0-xp": "100"}
    )
    assert (flow.step, Fields(flow.page).values["award-0"]) == ("Experience", ["The well"])
    assert "“many” is not a number." in words(flow.page)
    flow.send({"tally-spell_cast": "2"}).send()
    assert band.warband.xp_earned == 120


def test_a_second_tab_lands_on_the_result(flow, web, band):
    other = Flow(web, band.url("post_game")).send().send({"tally-spell_cast": "9"})
    flow.send().send({"tally-spell_cast": "3"}).send()
    assert other.send().page.url == band.url("game", 1)
    assert (band.warband.games_played, band.warband.xp_earned) == (1, 30)


def test_treasure_can_be_rolled_later(flow, web, band):
    flow.send().send({"tally-treasure_recovered": "2"}).send(
        {"treasure-1-1": ["1", "3"], "treasure-1-2-later": "on"}
    )
    flow.send()
    assert "1 treasure to roll" in words(web.get(band.url("game", 1)))
    Flow(web, band.url("treasure")).send({"treasure-1-2": ["2", "5"], "confirm": ""})
    assert (band.warband.gold, band.roster.treasure_to_roll) == (130, 0)
    assert "Gold +130" in words(web.get(band.url("game", 1)))


@pytest.mark.parametrize(
    "mistake", [{"played_on": "2999-01-01"}, {"tally-treasure_recovered": "1x"}, {"other_scenario": "x" * 61}]
)
def test_a_mistake_elsewhere_loses_no_dice(flow, mistake):
    dice = {"survival-1": ["3", "7"], "treasure-1-1": ["16", "9", "4"]}
    flow.send(
        {"down": "1", "tally-treasure_recovered": "1", "step": "Experience"} | dice | mistake, go="stay"
    )
    assert flow.send().step == "Experience"
    assert dice.items() <= Fields(flow.page).values.items()


def test_a_report_outlives_the_undoing_of_an_earlier_game(web, band):
    band.play()
    flow = Flow(web, band.url("post_game")).send().send({"tally-treasure_recovered": "1"})
    flow.send({"treasure-2-1": ["1", "3"]}, go="stay").send()
    band.undo()
    Flow(web, flow.send().page.url).send()
    assert (band.warband.games_played, band.warband.gold) == (1, 30)


def test_a_game_can_be_confirmed_again_after_an_undo(flow, band):
    preview = flow.send().send().page
    flow.send()
    band.undo()
    flow.page = preview
    flow.send()
    assert band.warband.games_played == 1


def test_items_spells_base_and_market_each_appear_when_they_have_something_to_ask(web, second):
    second.play()
    second.house_rules(black_market_rolls=1)
    second.teach("Write Scroll")
    second.give("Treasury")
    potion = second.give("Potion of Healing", to="Archer")
    flow = Flow(web, second.url("post_game"))
    assert flow.page.context["steps"] == [
        "Casualties",
        "Items",
        "Experience",
        "Spells",
        "Treasure",
        "Preview",
    ]
    flow.send().send({f"used-{potion.pk}": "on"})
    assert flow.send({"scenario": "the-keep"}).step == "Experience"  # its awards had not been shown
    flow.send({"claim-thewizardtravelledbetweendiscs": "on"})
    name = "cast-1-write-scroll-0"
    flow.send({"cast": name, f"{name}-with": "fog", name: "20"})
    flow.send({"base": "12", "market-1": ["11", "9"]}, go="stay").send().send()
    assert (second.vault, second.card("Archer").items) == (["Scroll of Fog"], [])
    assert (second.warband.xp_earned, second.warband.gold) == (40 + 70, 225 + 12)
    assert "Ring of Will" in words(web.get(second.url("shop")))
