import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command
from django.urls import reverse

from campaigns.season._results import settle
from campaigns.services.membership import set_organiser
from campaigns.services.setup import create_campaign
from tests.frostledger.routes import every_page, route_ids, standing_cast
from tests.support import GRIMOIRE_OF_IMP, audit_everything, ensure_catalogue, found, found_second
from warbands.services.figures import edit_figure
from warbands.services.settings import edit_warband

pytestmark = [pytest.mark.browser, pytest.mark.slow]

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
STEPS_OVERFLOW = "all => all.some((li) => li.offsetTop > all[0].offsetTop || li.scrollWidth > li.clientWidth)"
NOT_OUR_PAGES = ("admin", "healthz", "no_such_route", "warbands:experience")
PAGES = [page for page in every_page() if "." not in page.path and page.name not in NOT_OUR_PAGES]
POST_GAME = "?down=1&survival-1=20&tally-treasure_recovered=2&award-0=Well&step="
# Each is filled in with the addresses that the `urls` fixture makes.
OTHER_PAGES = {
    **{
        f"warbands:post_game-{step}": "{post_game}" + POST_GAME + step
        for step in ("Items", "Experience", "Spells", "Treasure", "Preview")
    },
    "warbands:succession-bereft": "{succession}",
    "warbands:edit_rules-preset": "{edit_rules}?preset=book",
    "warbands:base-bereft": "{base}",
    "warbands:between_games-with-books": "{between_games}",
    "warbands:rite-with-books": "{between_games}1-the-grimoire-of-fin-dalka/",
    "campaigns:appointment-asked": "{appointment}",
    "spells:browse-search": "/spells/?school=witch&q=dart",
    "reference:browse-search": "/reference/?q=lich&edition=2",
    "reference:entry-table": "/reference/1/tables/treasure/",
    "warbands:numbers-book": "{numbers}?book=thaw",
    "warbands:numbers-entry": "{numbers}?shelf=scenarios&entry=the-keep",
    "converter-amount": "/convert/?amount=1600",
    "warbands:found-example": "/warbands/new/?fill=example",
    "armies:new-drafted": (
        "/armies/new/?drafted=1&budget=1600&count-blades=1&count-hero=3&general=blades-0&barred=god"
    ),
    "nowhere": "/nowhere/",
}


@pytest.fixture(scope="module")
def cast(django_db_setup, django_db_blocker):
    """Committed, so that the live server sees it."""
    with django_db_blocker.unblock():
        ensure_catalogue()
        try:
            yield standing_cast()
            audit_everything()
        finally:
            call_command("flush", interactive=False)


@pytest.fixture
def transactional_db(cast):
    """Stands in for the one that `live_server` asks for, which would empty the site after each page."""


@pytest.fixture(scope="module")
def urls(cast):
    band, campaign, organiser = cast.band, cast.campaign, cast.organiser
    band.play(
        250, down={"wizard": [3, 8], "Tracker": [5], "Thief": [1]}, treasure=[GRIMOIRE_OF_IMP, (4,), None]
    )
    band.do(edit_warband, name="W" * 60, notes="W" * 200)
    band.do(edit_figure, figure=band.card("Thug").id, name="W" * 60)
    ids = route_ids(band, campaign)
    campaign.games.get(pk=ids["game_id"]).sides.exclude(warband=band.id).update(warband=None, guest="A guest")
    settle(campaign)
    for change in ({"add_spell": "Write Scroll"}, {"add_item": "Library"}):
        band.adjust(by=organiser, **change)
    band.carry(band.item("Elixir of Life"), "wizard")
    band.give("Potion of Healing", to="apprentice")  # so that the post-game has all six steps
    bereft = found(organiser)
    bereft.play(down={"wizard": [1]})
    reader = found_second(organiser, house_rules={"books": ["Blood Legacy", "Forgotten Pacts"]})
    reader.adjust(gold=500, add_item="The Grimoire of Fin Dalka")
    offered = create_campaign(name="W" * 60, by=cast.stranger)
    set_organiser(campaign=offered, username=organiser.username, organises=True)
    addresses = {
        "post_game": band.url("post_game"),
        "between_games": reader.url("between_games"),
        "appointment": reverse("campaigns:appointment", args=[offered.pk]),
        **{name: bereft.url(name) for name in ("succession", "edit_rules", "numbers", "base")},
    }
    others = {name: url.format(**addresses) for name, url in OTHER_PAGES.items()}
    return {str(page): page.url(ids) for page in PAGES} | others


@pytest.fixture(scope="module")
def screens(cast, module_phone):
    return {
        scheme: module_phone(cast.organiser, width=360, color_scheme=scheme) for scheme in ("light", "dark")
    }


@pytest.fixture
def faults(module_phone):
    """Emptied after each test, so that a fault fails only the page that had it."""
    yield module_phone.faults
    module_phone.faults.clear()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", [*map(str, PAGES), *OTHER_PAGES])
def test_a_page_is_accessible_and_fits_a_small_phone(urls, screens, faults, name, scheme):
    page, url = screens[scheme], urls[name]
    if page.request.head(url, max_redirects=0).status in (302, 405):
        assert name not in OTHER_PAGES
        return
    page.goto(url)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append(f"{url} scrolls sideways")
    if page.locator(".steps li").evaluate_all(STEPS_OVERFLOW):
        faults.append(f"{url} wraps or cuts its steps")
    for violation in Axe().run(page, options=WCAG).response["violations"]:
        faults.append(f"{url} {violation['id']} {violation['nodes'][0]['html'][:200]}")
    assert faults == []
