"""For each route, a request that the site accepts, so that junk can be carried past the door in it.

A new route needs an entry here only if its form as drawn, or its required fields, are not enough.
"""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.kingdoms.forms.builder import as_typed
from campaigns.kingdoms.models import Battle, Kingdom
from campaigns.services.membership import set_organiser
from campaigns.transfer import export_campaign
from common.catalogue import key_of
from frostledger.accounts.models import User
from tests.campaigns.gazette.support import round_with_a_result
from tests.campaigns.kingdoms.support import HOST
from tests.frostledger.routes import Ids, body_schema, openapi
from tests.support import EXAMPLE, PASSWORD, Api, Band, attempt, found, found_second, picture
from warbands.roster._lost_levels import forfeits
from warbands.services import captains
from warbands.services.library import KINDS, define

ELEMENTS = [{"type": choice.type, "general": choice.general} for choice in HOST]
SPELL_KEYS = [key_of(name) for name in EXAMPLE.spells]
PACK = b'{"format": "frostledger", "version": 2, "kind": "pack", "edition": 1, "items": [{"name": "Ash"}]}'
ACCOUNT = "/campaigns/{campaign_id}/games/{game_id}/stories/{member_id}"
NEW_PASSWORD = "another long password"


@dataclass
class Form:
    """What a browser would send from a form that nobody has touched."""

    action: str
    values: dict = field(default_factory=dict)
    names: list = field(default_factory=list)
    buttons: list = field(default_factory=list)


class Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms, self._form, self._select = [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self._form = Form(attrs.get("action") or "")
            self.forms.append(self._form)
        elif self._form is None or "disabled" in attrs:
            return
        elif tag == "option" and self._select:
            if "selected" in attrs or self._select not in self._form.values:
                self._form.values[self._select] = [value]
        elif tag == "button":
            self._form.buttons.append({name: value} if name else {})
        elif tag in ("input", "select", "textarea") and name and name != "csrfmiddlewaretoken":
            self._form.names.append(name)
            if tag == "select":
                self._select = None if "multiple" in attrs else name
            elif attrs.get("type") not in ("checkbox", "radio", "file"):
                self._form.values.setdefault(name, []).append(value)
            elif "checked" in attrs:
                self._form.values.setdefault(name, []).append(value or "on")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


class Scene:
    """The shared world as one route needs it. Its test's rollback takes the changes away."""

    def __init__(self, cast, ids):
        self.cast, self.band, self.ids, self.user = cast, cast.band, Ids(ids), cast.organiser
        self.ids["kingdoms"] = self.war = dict(ids["kingdoms"])
        self.query = ""  # after a page's address

    def act_as(self, user):
        self.user = user

    def call(self, method, path, body=None):
        """Arrange something through the API, and return its answer."""
        return Api(self.cast.organiser).ok(self.ids.fill(path), body, method)

    def figure(self, who):
        return str(self.band.card(who).id)

    def soldiers(self):
        return [str(figure.pk) for figure in self.band.state.soldiers]

    def kingdom(self, name):
        return Kingdom.objects.get(name=name)

    def give(self, item):
        return str(self.band.give(item).pk)

    def changed_item(self):
        """The key of an item that the warband has as it was before its library changed it."""
        own = {"library": self.band.warband.revision.library, "kind": KINDS["items"]}
        lamp = define(**own, values={"name": "Storm Lamp"})
        self.band.give(lamp.name)
        return define(**own, values={"name": lamp.name, "will": 1}, entry=lamp).key

    def lone_warband(self, **changes):
        self.band = found(self.user, **changes)
        self.ids["warband_id"] = self.band.id
        return str(self.band.id)

    def find_fin_dalka(self):
        self.band = found_second(self.user, house_rules={"books": ["Blood Legacy"]})
        self.ids["warband_id"] = self.band.id
        self.band.adjust(gold=500, add_item="The Grimoire of Fin Dalka")
        self.ids["key"] = "1-the-grimoire-of-fin-dalka"

    def lose_a_level(self):
        self.lone_warband(house_rules={"books": ["Thaw of the Lich Lord"]})
        self.band.play(100)
        self.band.level(stat="fight")
        self.band.teach("Lichdom")
        self.band.play(spells=[attempt("Lichdom", 16)])

    def choose_an_entry(self):
        self.lone_warband()
        self.query = "?shelf=scenarios&entry=the-keep"

    def lose_the_wizard(self, **house_rules):
        self.lone_warband(house_rules=house_rules)
        self.band.adjust(xp=1000)
        for spell in (*EXAMPLE.spells, *EXAMPLE.spells[:3]):
            self.band.play()
            self.band.level(improve=spell)
        self.band.play(down={"wizard": [1]})

    def owe_a_fee(self):
        self.band.adjust(gold=100, figure=self.figure("wizard"), add_injury="Niggling Injury")

    def unreported_game(self):
        self.band.play()
        self.new_game()

    def pay(self):
        self.call("POST", f"{R}/payments", {"amount": 1, "reason": "Feast"})

    def before_any_battle(self):
        self.war["campaign_id"] = self.call("POST", "/kingdom-campaigns", {"name": "Isle", "starter_for": 2})[
            "id"
        ]

    def conquest(self):
        Battle.objects.filter(pk=self.war["battle_id"]).update(is_conquest=True)
        home = {"name": "Home", "holder": "North", "neighbours": ["Vale"]}
        self.call("POST", f"{K}/territories", home)

    def make_staff(self):
        self.user = User.objects.create_superuser("host")

    def allow_captains(self):
        self.lone_warband(house_rules={"books": ["Sellsword"]}, soldiers=[])
        self.band.adjust(gold=1000)

    def hire_captain(self):
        self.allow_captains()
        self.band.do(captains.hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
        self.band.adjust(captain_xp=100)

    def appoint(self):
        self.user = self.cast.clubmate
        for campaign in (self.cast.campaign, self.kingdom("North").campaign):
            set_organiser(campaign=campaign, username=self.user.username, organises=True)

    def new_battle(self):
        terms = {"attacker": "North", "defender": "South", "size": 1500}
        self.war["battle_id"] = self.call("POST", f"{K}/battles", terms)["id"]

    def reported_battle(self):
        self.war["battle_id"] = Battle.objects.exclude(outcome="").get().pk

    def withdrawn_battle(self):
        self.reported_battle()
        self.call("POST", f"{B}/corrections", {"reason": "A slip", "withdraw": True})

    def new_game(self):
        sides = {"warbands": [str(self.band.id)], "guests": [{"name": "A guest"}]}
        self.ids["game_id"] = self.call("POST", f"{C}/games", sides)["id"]

    def separate_reports(self):
        rival = Band(
            self.cast.clubmate.warbands.get(enrolments__campaign=self.cast.campaign), self.cast.clubmate
        )
        return [{"warband": str(band.id), "game": band.play().game} for band in (self.band, rival)]

    def post_gazette(self):
        self.ids["round_number"] = round_with_a_result(self.cast.campaign, self.band).number
        self.call("POST", f"{C}/gazette/{{round_number}}/post")

    def connect_chat(self):
        for campaign_id in (self.ids["campaign_id"], self.war["campaign_id"]):
            self.call("PUT", f"/campaigns/{campaign_id}/chat", {"address": USUAL["address"]})

    def kept_side(self):
        self.ids["member_id"] = self.cast.campaign.enrolments.exclude(kept_for="").get().warband_id
        self.war["member_id"] = Kingdom.objects.exclude(kept_for="").get().pk

    def end_both(self):
        for ids in (self.ids, self.war):
            self.call("POST", f"/campaigns/{ids['campaign_id']}/end")

    def next_seasons(self):
        self.end_both()
        for ids in (self.ids, self.war):
            path = f"/campaigns/{ids['campaign_id']}/next-season"
            ids["campaign_id"] = self.call("POST", path, {"veterans": True})["id"]

    def invited(self):
        self.next_seasons()
        self.user = self.cast.owner

    def warband_file(self):
        return Api(self.user).send(f"/warbands/{self.band.id}/export").content

    def campaign_file(self):
        return export_campaign(self.cast.campaign)


def each(keys, value):
    return dict.fromkeys(keys, value)


W, C, K = "/warbands/{warband_id}", "/campaigns/{campaign_id}", "/kingdom-campaigns/{campaign_id}"
B, R = K + "/battles/{battle_id}", K + "/kingdoms/{kingdom_id}"

# What goes into a field of this name, where a page leaves it blank or the API requires it.
USUAL = {
    **each(("name", "reason", "label", "wizard"), "Ash"),
    **each(("password", "old_password"), PASSWORD),
    **each(("password1", "password2", "new_password1", "new_password2"), NEW_PASSWORD),
    **each(("budget", "size", "bgfw_points"), 1500),
    **each(("amount", "shoot", "fight"), 1),
    "armour": 10,
    "address": "https://chat.invalid/api/webhooks/1/key",
    "username": "stranger",
    "email": "ash@example.org",
    "starts_on": "2026-01-01",
    "school": EXAMPLE.school,
    "spells": EXAMPLE.spells,
    "elements": ELEMENTS,
    "attacker": "North",
    "defender": "South",
    "faction": "Orc Army",
}
WIZARD = {"school": key_of(EXAMPLE.school), "spells": SPELL_KEYS}


def upload(content):
    return SimpleUploadedFile("file", content)


# How the world must stand for a route, as methods of `Scene` or functions of one.
ARRANGED = {
    **each(
        (
            *("campaigns:gazette", "campaigns:gazette_pdf", "campaigns:post_gazette"),
            *("public:gazette", "public:gazette_pdf", f"GET {C}/gazette/{{round_number}}"),
            *(f"GET {C}/gazette/{{round_number}}/gazette.pdf", f"POST {C}/gazette/{{round_number}}/post"),
        ),
        Scene.post_gazette,
    ),
    **each(("campaigns:yearbook", f"GET {C}/yearbook.pdf"), lambda scene: scene.call("POST", f"{C}/end")),
    **each(("warbands:numbers", "campaigns:numbers"), Scene.choose_an_entry),
    **each(("armies:edit", "armies:archive", "offline:roster"), lambda scene: scene.act_as(scene.cast.owner)),
    **each(
        (
            "GET /armies/{army_id}",
            "PUT /armies/{army_id}",
            "DELETE /armies/{army_id}",
            "GET /armies/{army_id}/sheet.pdf",
        ),
        lambda scene: scene.act_as(scene.cast.owner),
    ),
    **each(("accounts:sign_in", "accounts:sign_up"), lambda scene: scene.act_as(None)),
    **each(("warbands:books", "warbands:edit_rules", "campaigns:join", f"PUT {W}/rules"), Scene.lone_warband),
    **each(
        ("warbands:copy", "warbands:delete", f"POST {W}/copy", f"GET {W}/removal", f"DELETE {W}"),
        Scene.lone_warband,
    ),
    **each(("warbands:hire", f"POST {W}/soldiers"), lambda scene: scene.lone_warband(soldiers=[])),
    **each(("warbands:hire_captain", f"POST {W}/captain"), Scene.allow_captains),
    **each(
        (
            "warbands:succession",
            "warbands:fresh_start",
            f"POST {W}/promotion",
            f"POST {W}/wizard",
        ),
        Scene.lose_the_wizard,
    ),
    **each(
        (
            "kingdoms:edit_battle",
            "kingdoms:agree",
            "kingdoms:muster",
            f"PUT {B}",
            f"DELETE {B}",
            f"POST {B}/preview",
            f"POST {B}/agreement",
            f"PUT {B}/armies/{{role}}",
        ),
        Scene.new_battle,
    ),
    **each(
        (
            "campaigns:claim",
            "kingdoms:claim",
            "kingdoms:found",
            "accounts:delete",
            f"POST {C}/claims",
            f"POST {K}/claims",
            f"POST {K}/kingdoms",
        ),
        lambda scene: scene.act_as(scene.cast.stranger),
    ),
    **each(("warbands:free_spell", f"POST {W}/free-spell"), Scene.lone_warband),
    **each(("warbands:shop", f"POST {W}/purchases"), lambda scene: scene.band.adjust(gold=500)),
    **each(("campaigns:game", f"POST {C}/games/{{game_id}}/reports"), Scene.unreported_game),
    **each(("kingdoms:undo", f"POST {R}/undo"), Scene.pay),
    **each(
        (
            "campaigns:account",
            f"PUT {ACCOUNT}",
            f"POST {ACCOUNT}/move",
            f"POST {ACCOUNT}/photo",
            f"PATCH {C}/pictures/{{picture_id}}",
        ),
        lambda scene: scene.act_as(scene.cast.owner),
    ),
    "warbands:undo": lambda scene: scene.band.adjust(gold=5),
    "campaigns:appointment": Scene.appoint,
    **each(("campaigns:next_season", f"POST {C}/next-season"), Scene.end_both),
    **each(("campaigns:season_players", f"PATCH {C}/series"), Scene.next_seasons),
    **each(
        (
            "campaigns:season_invitation",
            *(f"{verb} {C}/invitations/{{member_id}}" for verb in ("POST", "DELETE")),
        ),
        Scene.invited,
    ),
    "campaigns:sheet": Scene.new_game,
    **each(
        ("campaigns:public_roster", f"PUT {C}/members/{{member_id}}/public-roster"),
        lambda scene: scene.act_as(scene.cast.owner),
    ),
    **each(("campaigns:chat_posts", "campaigns:chat_test", "campaigns:chat_disconnect"), Scene.connect_chat),
    **each((f"PATCH {C}/chat", f"POST {C}/chat/test", f"GET {C}/chat/removal"), Scene.connect_chat),
    **each(("campaigns:keeping", f"PATCH {C}/members/{{member_id}}"), Scene.kept_side),
    f"POST {B}/table": lambda scene: scene.act_as(scene.cast.owner),
    f"POST {W}/uses": lambda scene: scene.band.play(down={"Thief": [1]}),
    "warbands:heir": lambda scene: scene.lose_the_wizard(wizard_death="heir"),
    **each(("warbands:rite", f"POST {W}/rites"), Scene.find_fin_dalka),
    f"POST {W}/levels/lost": Scene.lose_a_level,
    "admin": Scene.make_staff,
    f"POST {W}/fees": Scene.owe_a_fee,
    f"DELETE {K}/factions/{{faction_id}}": lambda scene: scene.war.update(
        faction_id=scene.call("POST", f"{K}/factions", {"name": "Ash"})["id"]
    ),
    f"POST {K}/rounds/{{round_number}}/income": lambda scene: scene.call("DELETE", f"{K}/rounds/1/income"),
    f"POST {W}/apprentice": lambda scene: scene.lone_warband(apprentice=None, soldiers=[]),
    f"POST {W}/captain/levels": Scene.hire_captain,
    **each((f"POST {B}/corrections", f"POST {B}/corrections/preview"), Scene.reported_battle),
    **each(
        ("kingdoms:reinstate", f"GET {B}/reinstatement", f"POST {B}/reinstatement"), Scene.withdrawn_battle
    ),
    f"DELETE {C}/games/{{game_id}}": Scene.new_game,
    **each(
        ("kingdoms:roll_map", f"POST {K}/map", f"DELETE {K}/map", f"GET {K}/map/removal"),
        Scene.before_any_battle,
    ),
    **each(("kingdoms:map_pdf", f"GET {K}/map.pdf"), Scene.before_any_battle),
    **each(("kingdoms:aim", f"PUT {B}/aims/{{role}}"), Scene.conquest),
}

# What is sent besides, as values or a function of the `Scene`. Bytes are the whole body.
TYPED = {
    **each(
        ("warbands:found", "campaigns:found", "campaigns:keep", "warbands:fresh_start", "warbands:heir"),
        WIZARD,
    ),
    "warbands:from_file": lambda scene: {"file": upload(scene.warband_file()), "confirm": 1},
    "campaigns:import": lambda scene: {"file": upload(scene.campaign_file())},
    "library:import": lambda scene: {"file": upload(PACK)},
    "POST /libraries/{library_id}/pack": PACK,
    "accounts:sign_up": {"username": "newcomer"},
    **each(("warbands:updates", f"POST {W}/updates"), lambda scene: {"key": scene.changed_item()}),
    "warbands:adjust": {"gold": 5, "stat_by": 1},
    "warbands:from_paper": {"school": EXAMPLE.school, "spell1_name": "Leap", "confirm": 1},
    "warbands:free_spell": {"spell": "Elemental Bolt"},
    "warbands:hire_captain": {"bonus": "fight", "tricks": ["Brace", "Dodge"]},
    "warbands:shop": {"item": key_of("Potion of Healing")},
    "warbands:post_game": {"step": "Preview", "go": "confirm"},
    "campaigns:sheet": {"tally-spell_cast": 1, "save": 1},
    "warbands:reorder": lambda scene: {"order": scene.soldiers()[::-1], "save": 1},
    "warbands:correct": lambda scene: {
        "step": "Preview",
        "reason": "A slip",
        "tally-spell_cast": 1,
        "confirm": scene.band.warband.entries.count(),
    },
    "warbands:undo": lambda scene: {"position": scene.band.warband.entries.count()},
    "warbands:manage": {"name": "Ash"},
    f"PATCH {C}/series": {"veterans": True},
    **each(("campaigns:organise", f"POST {C}/notices"), {"text": "Ash"}),
    f"PUT {C}/members/{{member_id}}/public-roster": {"shown": True},
    f"POST {C}/rounds/{{round_number}}/attendance": lambda scene: {
        "warband": str(scene.band.id),
        "coming": True,
    },
    "campaigns:join_reports": lambda scene: {
        "reports": " ".join(f"{one['warband']}/{one['game']}" for one in scene.separate_reports())
    },
    f"POST {C}/joined-reports": lambda scene: {"reports": scene.separate_reports()},
    "campaigns:add_game": lambda scene: {"warbands": scene.band.id, "guest-0": "A guest"},
    "campaigns:game": lambda scene: {"link": f"{scene.band.id}/{scene.band.warband.games_played}"},
    "kingdoms:found": lambda scene: {"faction": scene.war["faction_id"]},
    "kingdoms:undo": lambda scene: {"entry": scene.kingdom("North").entries.latest("pk").pk},
    "kingdoms:add_battle": lambda scene: {
        "attacker": scene.kingdom("North").pk,
        "defender": scene.kingdom("South").pk,
    },
    "kingdoms:report": {"outcome": "defender", "ending": "other", "attacker": [], "defender": []},
    **each(("armies:new", "armies:edit", "kingdoms:muster"), {**as_typed(HOST), "save": 1}),
    f"PUT {C}/gazette/{{round_number}}/leader": {"leader": "Ash"},
    "kingdoms:run_round": {"do": "pair"},
    "kingdoms:build": lambda scene: {"building": scene.war["building_id"]},
    "POST /imports": Scene.warband_file,
    "POST /campaigns/imports": Scene.campaign_file,
    "POST /imports/paper": {"spells": [{"name": "Leap"}]},
    "GET /convert": {"bgfw": 1500},
    f"PUT {W}/figures/{{figure_id}}/photo": picture(),
    **each(
        (
            f"PUT {W}/banner",
            f"PUT {C}/crest",
            f"PUT {C}/members/{{member_id}}/banner",
            f"POST {ACCOUNT}/photo",
        ),
        picture(),
    ),
    **each((f"PUT {W}/story", f"PUT {C}/members/{{member_id}}/story", f"PUT {ACCOUNT}"), {"text": "Ash"}),
    f"POST {ACCOUNT}/move": lambda scene: {"game": str(scene.ids["game_id"])},
    f"POST {W}/free-spell": {"spell": "Elemental Bolt"},
    f"POST {W}/soldiers": {"type": "Thug"},
    f"POST {W}/order": lambda scene: {"soldiers": scene.soldiers()[::-1]},
    f"POST {W}/levels": {"stat": "fight"},
    f"POST {W}/levels/lost": lambda scene: {"advance": forfeits(scene.band.state)[0].name},
    f"POST {W}/rites": lambda scene: {"rite": scene.ids["key"]},
    f"POST {W}/adjustments": {"gold": 5},
    f"POST {W}/purchases": {"item": "Potion of Healing"},
    f"POST {W}/sales": lambda scene: {"item": str(scene.ids["item_id"])},
    f"POST {W}/carry": lambda scene: {"item": str(scene.ids["item_id"]), "figure": scene.figure("wizard")},
    f"POST {W}/gear": lambda scene: {"figure": scene.figure("wizard"), "gear": ["Staff"]},
    f"POST {W}/uses": lambda scene: {"item": scene.give("Elixir of Life")},
    f"POST {W}/spent": lambda scene: {"item": scene.give("Potion of Healing")},
    **each((f"POST {W}/base", f"POST {W}/base/preview"), {"location": "Inn"}),
    f"POST {W}/casts": {"spell": "Raise Zombie"},
    f"POST {W}/fees": lambda scene: {"figure": scene.figure("wizard")},
    f"POST {W}/reserve": lambda scene: {"figure": scene.figure("Thug")},
    f"POST {W}/captain": {"bonus": "fight", "tricks": ["Brace", "Dodge"]},
    f"POST {W}/captain/levels": {"choice": "Will"},
    **each(
        (f"POST {W}/corrections", f"POST {W}/corrections/preview"), {"game": 1, "tallies": {"spell_cast": 1}}
    ),
    **each(
        ("POST /libraries/{library_id}/{shelf}", "PUT /libraries/{library_id}/{shelf}/{key}"), {"name": "Ash"}
    ),
    f"PATCH {C}/chat": {"kinds": ["result"]},
    f"POST {C}/entries": lambda scene: {"warband": scene.lone_warband(), "join_code": scene.ids["code"]},
    f"POST {C}/warbands": lambda scene: {"join_code": scene.ids["code"]},
    f"POST {C}/claims": lambda scene: {"token": scene.ids["tokens"]["/campaigns/claim"]},
    f"POST {C}/entries/{{entrant_id}}/honours": {"points": 1},
    **each(
        (f"POST {C}/games", f"PUT {C}/games/{{game_id}}"),
        lambda scene: {"warbands": [str(scene.band.id)], "guests": [{"name": "A guest"}]},
    ),
    f"POST {C}/games/{{game_id}}/reports": lambda scene: {
        "warband": str(scene.band.id),
        "game": scene.band.warband.games_played,
    },
    "POST /resolve/fight": each(("attacker", "defender"), {"fight": 1, "armour": 10}),
    "POST /armies/check": {"elements": {"blades": 6}, "general": "blades"},
    f"POST {K}/kingdoms": lambda scene: {"join_code": scene.war["code"]},
    f"POST {K}/claims": lambda scene: {"token": scene.war["tokens"]["/campaigns/claim/kingdom"]},
    f"POST {R}/buildings": {"building": "Stables"},
    **each((f"POST {K}/battles", f"PUT {B}", f"POST {B}/preview"), {"size": 1500}),
    **each(
        (f"POST {B}/report", f"POST {B}/corrections", f"POST {B}/corrections/preview"),
        {"outcome": "defender", "ending": "other"},
    ),
    **each(("kingdoms:roll_map", f"POST {K}/map"), {"players": 2}),
    **each(("kingdoms:aim", f"PUT {B}/aims/{{role}}"), {"territory": "Vale"}),
    f"PATCH {B}/table": {"one_phone": True},
    f"POST {B}/table": {"action": {"do": "end_bound", "side": "attacker"}},
}


def set_scene(route, cast, ids):
    """Return the world as the route needs it, and the values that must be typed for it."""
    scene = Scene(cast, ids)
    if route in ARRANGED:
        ARRANGED[route](scene)
    typed = TYPED.get(route, {})
    return scene, typed(scene) if callable(typed) else typed


def sound_posts(page, url, typed):
    """Yield the names in each form that leads to this address, with what each of its buttons would send."""
    forms = [form for form in Forms(page).forms if form.action.partition("?")[0] in ("", url)]
    for form in forms or [Form(url)]:
        blanks = [name for name in form.names if name in USUAL and not any(form.values.get(name, []))]
        values = form.values | {name: USUAL[name] for name in blanks}
        for button in form.buttons or [{}]:
            yield form.names, values | button | typed


def body_fields(method, path):
    """Return the schema of a route's body, looked up if it is a reference."""
    schema = body_schema(method, path) or {}
    return openapi()["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], schema)


def sound_body(method, path, typed):
    if isinstance(typed, bytes):
        return typed
    return {name: USUAL.get(name) for name in body_fields(method, path).get("required", [])} | typed
