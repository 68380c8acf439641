import pytest
from django.urls import reverse

from campaigns.services.membership import leave_campaign
from campaigns.services.setup import set_campaign_rules
from tests.frostledger.sound import Forms
from tests.support import found, signed_in, words

THAW = "Thaw of the Lich Lord"
THUG = "?shelf=soldiers&entry=thug"
KEEP = "?shelf=scenarios&entry=the-keep"


class Tab:
    """A form as it was drawn, filled in by its labels."""

    def __init__(self, client, url):
        page = client.get(url)
        self.client, self.url, self.values = client, url, Forms(page.content.decode()).forms[0].values
        self.names = {field.label: field.name for field in reversed(list(page.context["form"]))}

    def save(self, typed):
        typed = {self.names[label]: value for label, value in typed.items()}
        return self.client.post(self.url, self.values | typed, follow=True)


def numbers(band):
    return band.warband.revision.house_rules.get("amendments", {})


def test_an_organiser_goes_from_a_books_page_to_its_unknown_numbers(band, campaign, organiser, web):
    set_campaign_rules(campaign=campaign, house_rules={"books": [THAW]}, by=organiser)
    lacking = web.get(band.url("rules")).context["unknown_numbers"]
    client = signed_in(organiser)
    [(url, _)] = client.get("/campaigns/numbers/?book=thaw-of-the-lich-lord", follow=True).redirect_chain
    saved = Tab(client, url).save({"The wizard was on the table for the full eclipse: experience": "25"})
    assert f"{THAW} {lacking - 1} to enter" in words(saved)
    rules = words(web.get(band.url("rules")))
    assert f"The site is missing {lacking - 1} numbers from the books in play. An organiser can" in rules
    assert "full eclipse: experience Default: Unknown 25" in rules


def test_a_player_is_asked_whose_numbers_they_mean(band, second, owner, web):
    other = found(owner, name="The Others")
    page = web.get("/campaigns/numbers/" + THUG + "&edition=1")
    assert {url for *_, url in page.context["places"]} == {band.url("numbers"), other.url("numbers")}


def test_a_player_in_a_campaign_is_sent_to_the_organiser(campaign, web):
    assert "ask its organiser" in words(web.get("/campaigns/numbers/" + THUG))


def test_an_entry_is_found_changed_and_put_back(band, web):
    url = band.url("numbers")
    assert "shelf=soldiers&amp;entry=thug" in web.get(url, {"q": "thugs"}).content.decode()
    assert "Thug Price: 35" in words(Tab(web, url + THUG).save({"Price": "35 gc"}))
    Tab(web, url + THUG).save({"Price": ""})
    assert numbers(band) == {}


def test_an_old_tab_changes_only_what_was_typed_in_it(band, web):
    old, new = (Tab(web, band.url("numbers") + THUG) for _ in range(2))
    new.save({"Price": "35"})
    old.save({"Fight": "+3"})
    entries = band.warband.entries.count()
    old.save({"Fight": "+3"})
    assert (numbers(band), band.warband.entries.count()) == (
        {"soldiers": {"thug": {"price": 35, "fight": 3}}},
        entries,
    )


def test_an_award_is_added_and_removed(band, web):
    url = band.url("numbers") + KEEP
    Tab(web, url).save({"Awarded for": " Rang  <the> bell ", "XP": "15"})
    assert band.state.catalogue.scenarios.find("The Keep").effects.awards[-1].label == "Rang <the> bell"
    assert "Rang <the> bell: experience Your own award" in words(web.get(url))
    Tab(web, url).save({"Rang <the> bell: experience": ""})
    assert numbers(band) == {}


@pytest.mark.parametrize(
    ("entry", "typed", "said"),
    [
        (THUG, {"Health": "0", "Price": "35"}, "This must be from 1 to 99."),
        (KEEP, {"XP": "35"}, "Say what this award is for."),
        (KEEP, {"Awarded for": "35"}, "Give this award some experience or gold."),
        (KEEP, {"Awarded for": "35" * 40, "Gold": "5"}, "The name can be 60 characters at most"),
    ],
)
def test_a_slip_is_named_and_nothing_typed_is_lost(band, web, entry, typed, said):
    page = Tab(web, band.url("numbers") + entry).save(typed)
    assert (said in words(page), b'value="35' in page.content, numbers(band)) == (True, True, {})


@pytest.mark.parametrize("query", ["?shelf=soldiers&entry=nobody", "?book=almanac", "?book=red-king"])
def test_an_address_that_names_nothing_is_not_found(band, web, query):
    assert web.get(band.url("numbers") + query).status_code == 404


@pytest.mark.parametrize("preset", ["", "?preset=book"])
def test_the_rules_form_keeps_the_numbers(band, web, preset):
    Tab(web, band.url("numbers") + THUG).save({"Price": "35"})
    assert "The rules are saved" in words(
        Tab(web, band.url("edit_rules") + preset).save({"Starting gold": "600"})
    )
    assert numbers(band) == {"soldiers": {"thug": {"price": 35}}}


def test_a_campaigns_numbers_stay_with_it(band, campaign, organiser):
    Tab(signed_in(organiser), reverse("campaigns:numbers", args=[campaign.pk]) + THUG).save({"Price": "35"})
    assert (band.state.catalogue.soldiers.find("Thug").price, band.warband.rules.players_may_adjust) == (
        35,
        False,
    )
    leave_campaign(campaign=campaign, warband=band.warband, by=band.by)
    assert band.state.catalogue.soldiers.find("Thug").price == 20


def test_an_award_is_not_added_twice(band, web):
    typed = {"Awarded for": "Painted", "Gold": "5"}
    Tab(web, band.url("numbers") + KEEP).save(typed)
    page = Tab(web, band.url("numbers") + KEEP).save(typed)
    assert "already has an award of that name" in words(page)
