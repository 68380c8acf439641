"""Every page and API route, tried as each kind of person. A route with no entry here fails the test."""

import pytest
from django.db import transaction

from tests.frostledger.routes import (
    api_routes,
    body_schema,
    every_call,
    every_page,
    openapi,
    page_routes,
    route_ids,
    standing_cast,
)
from tests.support import Api, signed_in

# What the owner, a clubmate, an organiser, a stranger and a visitor each meet.
ANYONE = ("yes", "yes", "yes", "yes", "yes")
SIGNED_IN = ("yes", "yes", "yes", "yes", "sign in")
MEMBERS = ("yes", "yes", "yes", 404, "sign in")
EDITORS = ("yes", 403, "yes", 404, "sign in")
ORGANISERS = (403, 403, "yes", 404, "sign in")
LIBRARIANS = (404, 404, "yes", 404, "sign in")
ITS_OWNER = ("yes", 403, 403, 404, "sign in")
OWNER_ALONE = ("yes", 404, 404, 404, "sign in")
LONE_WARBANDS = (403, 403, 403, 404, "sign in")
SITE_STAFF = ("sign in",) * 5
NOBODY = (404,) * 5

PAGES = {
    ANYONE: """
        odds home healthz robots converter spells:browse accounts:sign_in accounts:sign_up accounts:sign_out
        shared:roster shared:sheet shared:photo public:standings public:embed public:csv public:calendar
        campaigns:join campaigns:claim kingdoms:claim armies:list armies:new armies:sheet
        public:picture public:crest help:index help:chapter
        warbands:found warbands:from_file warbands:from_paper accounts:delete_warbands
        shared:print shared:figure_cards shared:cards shared:reference public:pdf warbands:blank_sheet
        reference:browse reference:books reference:book reference:entry accounts:forgotten accounts:reset
        offline:manifest offline:worker public:atom public:results public:roster public:roster_photo""",
    SIGNED_IN: """
        accounts:account accounts:password accounts:revoke_token warbands:list
        campaigns:import
        campaigns:list campaigns:create campaigns:found kingdoms:create kingdoms:found
        accounts:email accounts:export accounts:delete campaigns:removals campaigns:whose_numbers
        table:join offline:list""",
    MEMBERS: """
        warbands:roster warbands:sheet warbands:photo warbands:vault warbands:journal warbands:game
        warbands:rules campaigns:standings campaigns:csv campaigns:season campaigns:games campaigns:add_game
        campaigns:gallery campaigns:picture
        campaigns:game campaigns:rounds campaigns:club campaigns:entrant campaigns:rules
        kingdoms:province
        kingdoms:map_pdf
        kingdoms:lists kingdoms:board kingdoms:kingdom kingdoms:battles kingdoms:add_battle kingdoms:battle
        campaigns:gazettes campaigns:gazette campaigns:gazette_pdf campaigns:yearbook
        kingdoms:table kingdoms:sheet campaigns:appointment warbands:fallen table:watch table:log
        campaigns:hall_of_fame campaigns:season_invitation
        warbands:print warbands:cards warbands:reference campaigns:pdf campaigns:reference
        warbands:figure_cards
        campaigns:table campaigns:news campaigns:tonight campaigns:night campaigns:attendance
        campaigns:join_reports""",
    EDITORS: """
        warbands:experience
        warbands:story warbands:take_down_photo campaigns:portrait campaigns:remove_account
        campaigns:take_down
        warbands:play warbands:taps warbands:discard_play warbands:play_worker warbands:export
        warbands:free_spell warbands:hire warbands:hire_captain warbands:figure warbands:dismiss
        warbands:reorder warbands:item warbands:shop warbands:base warbands:before_game warbands:post_game
        warbands:treasure warbands:levels warbands:succession warbands:fresh_start warbands:heir
        warbands:undo warbands:manage warbands:share warbands:archive campaigns:edit_game campaigns:leave
        kingdoms:build kingdoms:pay kingdoms:undo kingdoms:manage kingdoms:edit_battle kingdoms:agree
        kingdoms:aim
        kingdoms:report kingdoms:muster campaigns:remove warbands:between_games warbands:rite""",
    ORGANISERS: """
        campaigns:next_season campaigns:season_players
        campaigns:crest
        warbands:updates campaigns:sheet
        campaigns:gazette_leader campaigns:post_gazette
        warbands:adjust warbands:correct campaigns:void_game campaigns:add_round campaigns:edit_round
        campaigns:new_code campaigns:organisers campaigns:keep campaigns:manage_entrant campaigns:edit_rules
        campaigns:settings campaigns:scoring campaigns:end kingdoms:rules kingdoms:add_faction
        kingdoms:faction kingdoms:add_building kingdoms:building kingdoms:add_territory kingdoms:territory
        kingdoms:roll_map
        kingdoms:adjust kingdoms:add_round kingdoms:edit_round kingdoms:run_round kingdoms:reinstate
        campaigns:print_round campaigns:pack campaigns:export campaigns:keeping campaigns:lift_bar
        campaigns:numbers campaigns:books campaigns:reinstate_game
        campaigns:chat campaigns:chat_posts campaigns:chat_test campaigns:chat_disconnect
        campaigns:organise campaigns:pair campaigns:take_down_notice""",
    ITS_OWNER: "campaigns:public_roster campaigns:account warbands:copy warbands:delete",
    OWNER_ALONE: "armies:edit armies:archive offline:roster",
    LIBRARIANS: "library:contents library:add library:edit library:export library:import library:swap",
    LONE_WARBANDS: "warbands:numbers warbands:books warbands:edit_rules",
    SITE_STAFF: "admin",
    NOBODY: "no_such_route public:gazette public:gazette_pdf",
}

# W is a warband's path, C a campaign's, K a Kingdoms campaign's, B a battle's, R a kingdom's and L a
# library's; _ is any other id.
API = {
    ANYONE: """
        GET/books GET/reference GET/reference/_/_
        GET/convert GET/spells GET/armies/elements POST/armies/check POST/resolve/shot POST/resolve/fight""",
    SIGNED_IN: """
        POST/imports POST/imports/paper POST/campaigns/imports
        GET/campaigns/removals DELETE/campaigns/removals GET/campaigns/invitations
        GET/warbands POST/warbands GET/campaigns POST/campaigns POST:C/warbands POST:C/claims GET/armies
        POST/armies POST/kingdom-campaigns POST:K/kingdoms POST:K/claims GET/warbands/sheets/blank.pdf""",
    OWNER_ALONE: "GET/armies/_ PUT/armies/_ DELETE/armies/_ GET/armies/_/sheet.pdf",
    MEMBERS: """
        GET:W GET:W/sheet.pdf GET:W/figures/_/photo GET:W/levels GET:W/journal GET:W/shop GET:W/items/_
        GET:W/before-game GET:W/rules GET:W/scenarios GET:C GET:C/rules GET:C/standings GET:C/charts
        GET:C/series GET:C/hall-of-fame GET:C/invitations POST:C/invitations/_ DELETE:C/invitations/_
        GET:W/story GET:W/banner GET:C/stories GET:C/pictures GET:C/pictures/_ GET:C/crest
        GET:C/members/_/story GET:C/members/_/banner
        GET:C/gazette GET:C/gazette/_ GET:C/gazette/_/gazette.pdf GET:C/yearbook.pdf
        GET:C/members GET:C/scenarios GET:W/rites GET:W/careers
        GET:C/entries GET:C/games POST:C/games GET:C/games/_ GET:C/rounds GET:K/rules GET:K/factions
        GET:K/buildings GET:K/territories GET:K/standings GET:K/kingdoms GET:R GET:R/journal GET:K/rounds
        GET:K/battles POST:K/battles GET:B GET:B/table GET:B/armies/_/sheet.pdf
        GET:W/spell-cards.pdf GET:W/reference.pdf GET:C/standings.pdf GET:C/reference.pdf
        GET:W/figure-cards.pdf
        GET:K/map.pdf
        GET:B/aims GET:K/standings.pdf GET:C/events GET:C/rounds/_/attendance POST:C/joined-reports""",
    ITS_OWNER: """
        PUT:C/members/_/public-roster
        PUT:C/games/_/stories/_ POST:C/games/_/stories/_/move POST:C/games/_/stories/_/photo
        PATCH:C/pictures/_ POST:W/copy GET:W/removal DELETE:W""",
    EDITORS: """
        GET:W/export GET:C/members/_/removal POST:C/members/_/removal POST:W/base/preview
        PATCH:W POST:W/free-spell POST:W/soldiers POST:W/apprentice PATCH:W/figures/_ DELETE:W/figures/_
        PUT:W/figures/_/photo DELETE:W/figures/_/photo POST:W/order POST:W/archive DELETE:W/archive
        POST:W/share DELETE:W/share POST:W/games POST:W/games/preview POST:W/treasure POST:W/levels
        POST:W/undo POST:W/purchases POST:W/sales DELETE:W/items/_ POST:W/carry POST:W/gear POST:W/uses
        POST:W/spent POST:W/base POST:W/casts POST:W/fees POST:W/reserve POST:W/captain
        POST:W/captain/levels POST:W/promotion POST:W/wizard POST:C/entries DELETE:C/entries/_
        PUT:W/story PUT:W/banner DELETE:W/banner POST:W/figures/_/photo/take-down DELETE:C/pictures/_
        PUT:C/members/_/story PUT:C/members/_/banner DELETE:C/members/_/banner DELETE:C/games/_/stories/_
        GET:W/updates POST:W/sheets POST:W/rites POST:W/levels/lost
        PUT:C/games/_ DELETE:C/games/_ POST:C/games/_/reports PATCH:R DELETE:R POST:R/buildings
        POST:R/payments POST:R/undo PUT:B DELETE:B POST:B/agreement PUT:B/armies/_ POST:B/report
        PATCH:B/table POST:B/table POST:B/table/undo POST:B/preview GET:B/removal
        POST:C/rounds/_/attendance PUT:B/aims/_""",
    ORGANISERS: """
        POST:C/next-season PATCH:C/series
        POST:W/updates PUT:C/crest DELETE:C/crest
        GET:C/chat PUT:C/chat PATCH:C/chat DELETE:C/chat POST:C/chat/test GET:C/chat/removal
        POST:W/adjustments POST:W/corrections POST:W/corrections/preview PATCH:C POST:C/code POST:C/end
        PUT:C/gazette/_/leader POST:C/gazette/_/post DELETE:C/gazette/_/post
        GET:C/code GET:C/end PATCH:C/members/_ GET:C/bars DELETE:C/bars/_
        DELETE:C/end PUT:C/rules DELETE:C/entries/_/flags POST:C/entries/_/honours
        DELETE:C/entries/_/honours/_ POST:C/organisers GET:C/games/_/void POST:C/games/_/void
        DELETE:C/games/_/void POST:C/rounds PUT:C/rounds/_ DELETE:C/rounds/_ PUT:K/rules POST:K/factions
        PUT:K/factions/_ DELETE:K/factions/_ POST:K/buildings PUT:K/buildings/_ DELETE:K/buildings/_
        POST:K/territories PUT:K/territories/_ DELETE:K/territories/_ POST:R/return POST:R/adjustments
        POST:K/rounds PUT:K/rounds/_ DELETE:K/rounds/_ POST:K/rounds/_/income DELETE:K/rounds/_/income
        GET:K/rounds/_/removal POST:B/corrections/preview GET:B/reinstatement POST:B/reinstatement
        POST:K/rounds/_/pairings POST:B/corrections GET:C/rounds/_/pack.pdf GET:C/export
        GET:C/games/_/void/preview GET:C/games/_/reinstatement/preview GET:C/rounds/_/removal
        POST:C/rounds/_/pairings POST:C/notices DELETE:C/notices/_
        POST:K/map DELETE:K/map GET:K/map/removal""",
    LIBRARIANS: "GET:L POST:L/_ PUT:L/_/_ DELETE:L/_/_ GET:L/pack POST:L/pack GET:L/_/_/swap POST:L/_/_/swap",
    LONE_WARBANDS: "PUT:W/rules",
}


def by_route(table):
    return {route: expected for expected, routes in table.items() for route in routes.split()}


def short_name(method, path):
    for prefix, letter in (
        ("/warbands/{warband_id}", "W"),
        ("/campaigns/{campaign_id}", "C"),
        ("/kingdom-campaigns/{campaign_id}/battles/{battle_id}", "B"),
        ("/kingdom-campaigns/{campaign_id}/kingdoms/{kingdom_id}", "R"),
        ("/kingdom-campaigns/{campaign_id}", "K"),
        ("/libraries/{library_id}", "L"),
    ):
        path = path.replace(prefix, f":{letter}")
    return method + "/".join("_" if part.startswith("{") else part for part in path.split("/"))


def least_body(method, path, ids):
    """The required fields, so that the request gets as far as the rights check."""
    if "$ref" not in (schema := body_schema(method, path) or {}):
        return {}
    model = openapi()["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    known = {
        "warband": str(ids["warband_id"]),
        "join_code": ids.fill("{code}", kingdoms=path.startswith("/kingdom")),
        **({"game": str(ids["game_id"])} if path.endswith("/move") else {}),
        "starts_on": "2026-01-01",
        "coming": True,
        "action": {"do": "settle"},
        **dict.fromkeys(("amount", "budget", "size"), 1500),
    }
    samples = {"array": [], "integer": 1, "boolean": True}
    return {
        name: known.get(name, samples.get(model["properties"][name].get("type"), "x"))
        for name in model.get("required", [])
    }


def verdict(send, *arguments):
    """Whatever an allowed request does is rolled back, so that each meets the same site."""
    with transaction.atomic():
        response = send(*arguments)
        transaction.set_rollback(True)
    assert response.status_code < 500
    location = response.get("Location", "")
    if response.status_code == 401 or location.startswith(("/accounts/sign-in/", "/admin/login/")):
        return "sign in"
    return response.status_code if response.status_code in (403, 404, 405) else "yes"


@pytest.fixture(scope="module")
def cast(module_site):
    return standing_cast()


@pytest.fixture(scope="module")
def ids(cast):
    return route_ids(cast.band, cast.campaign)


@pytest.fixture(scope="module")
def people(cast):
    return cast.owner, cast.clubmate, cast.organiser, cast.stranger, None


@pytest.fixture(scope="module")
def browsers(people):
    return list(map(signed_in, people))


@pytest.fixture(scope="module")
def callers(people):
    return list(map(Api, people))


def test_every_route_has_an_entry():
    assert {name for name, _ in page_routes()} == set(by_route(PAGES))
    assert {short_name(*route) for route in api_routes()} == set(by_route(API))


# Signing out changes a cookie, which would outlast the rollback; the accounts tests cover it.
@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in every_page() if page.name != "accounts:sign_out"], ids=str)
def test_a_page_as_everyone(db, ids, browsers, page):
    url, reading = page.url(ids), by_route(PAGES)[page.name]
    form = {"warband": ids["warband_id"], "link": f"{ids['warband_id']}/1"}
    # These two are open to read, but what they post names a warband.
    posting = {"campaigns:join": ("yes", 403, "yes", 404, "yes"), "campaigns:game": EDITORS}.get(
        page.name, reading
    )
    if page.name in ("kingdoms:table", "table:join"):
        posting = EDITORS
    elif ids["kingdoms"]["code"] in url:
        posting = reading
    for method, data, expected in (("get", None, reading), ("post", form, posting)):
        met = tuple(verdict(getattr(client, method), url, data) for client in browsers)
        assert all(seen in (wanted, 405) for seen, wanted in zip(met, expected, strict=True)), (method, met)


@pytest.mark.slow
@pytest.mark.parametrize(("method", "path"), every_call())
def test_an_api_route_as_everyone(db, ids, callers, method, path):
    url, body = ids.fill(path), least_body(method, path, ids)
    met = tuple(verdict(api.send, url, body, method) for api in callers)
    assert met == by_route(API)[short_name(method, path)]
