"""Every page and API route of the site, and ids to fill them in with."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import pytest
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from campaigns.access import member_in
from campaigns.kingdoms.models import COLOURS, Army
from campaigns.kingdoms.rules.armies import Trait
from campaigns.kingdoms.services.armies import save_army
from campaigns.models import Campaign
from campaigns.services import games, removals, rounds, setup
from campaigns.services._notices import post_notice
from campaigns.services._public_rosters import show_roster
from campaigns.services.membership import found_in_campaign
from frostledger.accounts.models import User
from frostledger.api import api
from tests.campaigns.kingdoms.support import HOST, War, pts
from tests.stories.support import story_ids
from tests.support import EXAMPLE, PASSWORD, Band, found, picture, winter_league
from warbands.services.library import KINDS, define
from warbands.services.photos import set_photo
from warbands.services.play import start_play
from warbands.services.settings import share


def page_routes(patterns=None, prefix="/", namespace=""):
    """Each page's name and path, with its parameters in braces. Django's admin counts as one."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(pattern.pattern))
        if not isinstance(pattern, URLResolver):
            yield f"{namespace}{pattern.name}", path
        elif pattern.namespace == "admin":
            yield "admin", path
        elif pattern.namespace != "api":
            yield from page_routes(
                pattern.url_patterns, path, f"{pattern.namespace}:" if pattern.namespace else namespace
            )


@cache
def openapi():
    return api.get_openapi_schema(path_prefix="")


def body_schema(method, path):
    content = openapi()["paths"][path][method.lower()].get("requestBody", {}).get("content", {})
    return content.get("application/json", {}).get("schema")


def api_routes():
    for path, methods in openapi()["paths"].items():
        for method in methods:
            yield method.upper(), path


# The addresses that serve both kinds of campaign.
SHARED_PAGES = {
    *(
        f"campaigns:{name}"
        for name in ("standings", "csv", "pdf", "club", "join", "new_code", "organisers", "settings", "end")
    ),
    "campaigns:export",
    "campaigns:appointment",
    "campaigns:remove",
    "campaigns:keeping",
    *(f"campaigns:{name}" for name in ("next_season", "season_invitation", "season_players", "hall_of_fame")),
    *(
        f"campaigns:{name}"
        for name in ["gallery", "crest", "portrait", "account", "remove_account", "picture", "take_down"]
    ),
    "campaigns:chat",
    *(f"campaigns:{name}" for name in ("table", "organise", "news", "take_down_notice", "public_roster")),
    *(f"campaigns:{name}" for name in ("tonight", "night", "attendance", "pair")),
    *(f"public:{name}" for name in ("standings", "embed", "csv", "pdf", "calendar")),
    *(f"public:{name}" for name in ("atom", "results", "roster")),
}


@dataclass(frozen=True)
class Page:
    name: str
    path: str
    kingdoms: bool
    label: str  # unlike a name, it is never shared

    def __str__(self):
        return self.label

    def url(self, ids):
        return ids.fill(self.path, kingdoms=self.kingdoms)


def every_page():
    """Each page, and a shared one for each kind of campaign."""
    seen = Counter()
    for name, path in page_routes():
        seen[name] += 1
        label = name if seen[name] == 1 else f"{name}-{seen[name]}"
        yield Page(name, path, kingdoms=name.startswith("kingdoms:"), label=label)
        if name in SHARED_PAGES:
            yield Page(name, path, kingdoms=True, label=f"{label}-kingdoms")


def every_call():
    """Each API route as a test's `method` and `path`."""
    return [pytest.param(method, path, id=f"{method}:{path}") for method, path in api_routes()]


class Ids(dict):
    def fill(self, path, *, kingdoms=False):
        """Several routes have a token, each of its own kind."""
        ids = self | self["kingdoms"] if kingdoms or path.startswith("/kingdom-campaigns") else self
        return path.format(**ids, token=ids["tokens"].get(path.split("/{token}")[0]))

    def pages(self):
        """Each page's name and address, and a shared one's for each kind of campaign."""
        for page in every_page():
            yield page.name, page.url(self)


@dataclass
class Cast:
    """What the fixtures of the same names give, for a world that outlasts one test."""

    owner: User
    clubmate: User
    organiser: User
    stranger: User
    band: Band
    campaign: Campaign


def standing_cast():
    names = ("owner", "clubmate", "organiser", "stranger")
    owner, clubmate, organiser, stranger = (
        User.objects.create_user(name, password=PASSWORD) for name in names
    )
    band = found(owner)
    return Cast(owner, clubmate, organiser, stranger, band, winter_league(band, organiser, clubmate))


def _club_ids(campaign, member_id, organiser):
    """For what both kinds of campaign have."""
    member = member_in(campaign, member_id)
    show_roster(member=member, shown=True, by=member.owner)
    return {"event_id": post_notice(campaign=campaign, text="Bring *dice*.", by=organiser).pk}


def _kingdoms_ids(organiser, owner, clubmate):
    war = War(organiser, owner, clubmate)
    east = war.found(organiser, "E" * 60, kept_for="A visitor")
    war.list_for(
        war.north, barred=["god"], most={"hero": 2}, traits=[Trait(name="Rally", cost=1)], note="Ours"
    )
    for colour in COLOURS:
        war.territory(colour, war.found(organiser, colour, colour=colour).pk)
    war.round(pair_kingdoms=False)
    war.report(war.battle(territory=war.territory("T" * 30).pk, wager=5))
    battle = war.battle("North", east.pk, round=1)
    war.tap(battle, "begin", side="attacker")
    setup.edit_campaign(campaign=war.campaign, published=True)
    return {
        "campaign_id": war.campaign.pk,
        "code": war.campaign.join_code,
        "feed": war.campaign.calendar_token,
        **_club_ids(war.campaign, war.north.pk, organiser),
        "kingdom_id": war.north.pk,
        "member_id": war.north.pk,
        "faction_id": war.north.faction_id,
        "building_id": war.building("Stables", unlocks=["knights"]).pk,
        "territory_id": war.territory("Vale").pk,
        "battle_id": battle.pk,
        "role": "attacker",
        "game_id": battle.pk,
        **story_ids(war.campaign, battle.pk, war.north.pk, organiser),
        "tokens": {"/clubs": war.campaign.public_token, "/campaigns/claim/kingdom": east.claim_token},
    }


def route_ids(band, campaign):
    """Gives the warband and campaign one of each thing that a route can name."""
    thug, library, organiser = band.card("Thug").id, campaign.revision.library, campaign.organisers.get()
    band.do(set_photo, figure=thug, picture=picture())
    kept = found_in_campaign(campaign=campaign, plan=EXAMPLE, kept_for="A visitor", by=organiser)
    game = games.create_game(
        campaign=campaign, details=games.GameDetails(warbands=[band.id, kept.pk]), by=organiser
    )
    band.play(meeting=game.pk, treasure=[(4, 1, 1, 20)])
    rounds.plan_round(campaign=campaign, starts_on=timezone.localdate(), by=organiser)
    setup.edit_campaign(campaign=campaign, published=True, rules_text="# Ours\n\nBe *nice*.")
    honour = setup.give_honour(
        enrolment=campaign.enrolments.get(warband=band.id), reason="Best painted", is_title=True
    )
    outcast = User.objects.create_user("outcast")
    removed = found_in_campaign(campaign=campaign, plan=EXAMPLE, by=outcast)
    removals.remove(member=member_in(campaign, removed.pk), bar=True, by=organiser)
    share(warband=band.warband)
    match = start_play(warband=band.warband, rival=kept.pk).seat.match
    return Ids(
        **_club_ids(campaign, band.id, organiser),
        warband_id=band.id,
        entrant_id=band.id,
        member_id=band.id,
        username=outcast.username,
        figure_id=thug,
        item_id=band.item("Elixir of Life").pk,
        photo_id=band.card("Thug").photo,
        number=1,
        kind="stat",
        campaign_id=campaign.pk,
        code=campaign.join_code,
        feed=campaign.calendar_token,
        game_id=game.pk,
        **story_ids(campaign, game.pk, band.id, organiser),
        match_id=match.pk,
        round_number=1,
        honour_id=honour.pk,
        library_id=library.pk,
        shelf="items",
        key=define(library=library, kind=KINDS["items"], values={"name": "Crystal Rose"}).key,
        book="thaw-of-the-lich-lord",
        edition=1,
        section="soldiers",
        entry="rangifer",
        chapter="players",
        token_id=0,
        uidb64="MA",
        army_id=save_army(army=Army(owner=band.by), name="Host", budget=pts(1500), choices=HOST).pk,
        kingdoms=_kingdoms_ids(organiser, band.by, User.objects.get(username="clubmate")),
        route="v1/nowhere",
        tokens={
            "/shared": band.warband.share_token,
            "/clubs": campaign.public_token,
            "/table/join": match.join_token,
            "/campaigns/claim": kept.enrolments.get().claim_token,
        },
    )
