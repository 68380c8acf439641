import pytest
from axe_playwright_python.base import AXE_SCRIPT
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
# The dark scheme changes only colours, and these are axe's rules that read them.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# The browser keeps this and reuses its compiled code, where `evaluate` would send axe to each page.
AXE = f"""
window.violationsOf = async (runOnly) => {{
  if (!window.axe) {{ {AXE_SCRIPT}\n}}
  const found = await axe.run({{ runOnly, reporter: "no-passes", selectors: false }});
  return found.violations.map((rule) => `${{rule.id}} ${{rule.nodes[0].html.slice(0, 200)}}`);
}};
"""
# What sticks out of the screen, a panel or a button, unless it is in a box that scrolls or ends in "…".
TOO_WIDE = """(textSize) => {
  const root = document.documentElement;
  root.style.fontSize = textSize;
  const culprit = (box, edge) => {
    const { overflowX, textOverflow } = getComputedStyle(box);
    const { right, width } = box.getBoundingClientRect();
    if (width > 1 && right > edge + 1) return box;
    if (box.matches(".btn, .chip") && box.scrollWidth > box.clientWidth + 1) return box;
    if (box instanceof SVGElement || box.matches("select, .visually-hidden")) return null;
    if (overflowX === "auto" || textOverflow === "ellipsis") return null;
    for (const part of box.matches("details:not([open])") ? [box.firstElementChild] : box.children) {
      const found = culprit(part, width && box.matches(".panel.flush") ? right : edge);
      if (found) return found;
    }
  };
  const scrolls = root.scrollWidth > root.clientWidth;
  const box = culprit(document.body, root.clientWidth) ?? (scrolls && document.body);
  root.style.fontSize = "";
  return box ? box.outerHTML.slice(0, 200) : "";
}"""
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
    "help:chapter-code": "/help/api/",
    "nowhere": "/nowhere/",
}
# These show something else to someone who is not signed in.
VISITED = ["home", "campaigns:join", "campaigns:join-kingdoms", "campaigns:claim"]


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
    # Without motion, a button does not fade from one scheme's colours to the other's while axe reads them.
    pages = {
        who: module_phone(user, width=360, reduced_motion="reduce")
        for who, user in (("organiser", cast.organiser), ("visitor", None))
    }
    for page in pages.values():
        page.add_init_script(AXE)
    return pages


@pytest.fixture
def faults(module_phone):
    """Emptied after each test, so that a fault fails only the page that had it."""
    yield module_phone.faults
    module_phone.faults.clear()


def faults_of(page):
    """Look at a loaded page in both colour schemes, and then with its text at 200%."""
    if page.locator(".steps li").evaluate_all(STEPS_OVERFLOW):
        yield "wraps or cuts its steps"
    for scheme, rules in (("light", WCAG["runOnly"]), ("dark", COLOUR_RULES)):
        page.emulate_media(color_scheme=scheme)
        for violation in page.evaluate("rules => violationsOf(rules)", rules):
            yield f"in the {scheme}: {violation}"
    page.emulate_media(color_scheme="light")
    for width, text_size in ((390, "200%"), (360, "200%"), (360, "100%")):
        page.set_viewport_size({"width": width, "height": 844})
        if box := page.evaluate(TOO_WIDE, text_size):
            yield f"is wider than {width} px with text at {text_size}: {box}"


@pytest.mark.parametrize(
    ("name", "who"),
    [(name, "organiser") for name in (*map(str, PAGES), *OTHER_PAGES)]
    + [(name, "visitor") for name in VISITED],
)
def test_a_page_is_accessible_and_fits_a_small_phone(urls, screens, faults, name, who):
    page, url = screens[who], urls[name]
    if page.request.head(url, max_redirects=0).status in (302, 405):
        assert name not in OTHER_PAGES
        assert who == "organiser"
        return
    page.goto(url)
    faults.extend(f"{url} {fault}" for fault in faults_of(page))
    assert faults == []


def test_the_sweep_notices_each_kind_of_fault(screens):
    page = screens["visitor"]
    page.goto("/accounts/sign-in/")
    page.locator("h1").evaluate("""(heading) => {
      heading.after(Object.assign(new Image(), { src: document.querySelector("[rel=icon]").href }));
      Object.assign(heading.style, { color: "black", width: "15rem" });
    }""")
    assert [" ".join(fault.split()[:4]) for fault in faults_of(page)] == [
        "in the light: image-alt",
        "in the dark: color-contrast",
        "is wider than 390",
        "is wider than 360",
    ]
