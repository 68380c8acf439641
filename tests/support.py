"""Short ways to play through the real services."""

import html
import io
import json
import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader

from campaigns.models import Campaign
from campaigns.services.audit import audit_campaign
from campaigns.services.membership import join_campaign
from campaigns.services.setup import create_campaign
from common.dice import Dice, Throw
from common.refusals import Refusal
from frostledger.accounts.tokens import issue_token
from spells.models import School
from warbands.api.answers import roster_out
from warbands.models import Figure, Warband
from warbands.roster.build import roster_of
from warbands.rules.experience import Award
from warbands.rules.lines import fault_in, figures_in
from warbands.services import adjustments, founding, games, items, levels, preparation, undo
from warbands.services.audit import audit
from warbands.services.house_rules import library_of, new_revision, set_house_rules
from warbands.services.spellcraft import Attempt
from warbands.state import State

PASSWORD = "a long test password"
EXAMPLE = founding.Plan(
    name="The Pale Hand",
    school="Necromancer",
    wizard="Morwen",
    apprentice="Tam",
    spells=["Bone Dart", "Bones of the Earth", "Raise Zombie", "Fog", "Fleet Feet", "Leap", "Teleport"],
    soldiers=["War Hound", "Thug", "Thug", "Thief", "Thief", "Crossbowman", "Tracker", "Treasure Hunter"],
)
GRIMOIRE_OF_IMP = (13, 4, 7)


def ensure_catalogue():
    if not School.objects.exists():  # a test with real transactions empties every table
        call_command("load_catalogue")


def audit_everything():
    faults = [fault for warband in Warband.objects.all() for fault in audit(warband)]
    faults += [fault for warband in Warband.objects.all() for fault in faults_in_lines(warband)]
    faults += [fault for campaign in Campaign.objects.all() for fault in audit_campaign(campaign)]
    assert faults == [], faults


def faults_in_lines(warband):
    """Each line that its own file would be refused for."""
    numbers = set(Figure.objects.filter(warband=warband).values_list("number", flat=True))
    for details, undone in warband.entries.values_list("details", "undone_by"):
        for line in details:
            facts = line.get("facts", {})
            if fault := fault_in(line.get("kind", ""), facts):
                yield f"{line['text']}: {fault}"
            elif not undone and not figures_in(facts) <= numbers:
                yield f"{line['text']}: it names a figure that is not there"


def throw(*values):
    """Numbers are rolls, and strings are the questions answered yes."""
    rolls = tuple(value for value in values if not isinstance(value, str))
    return Throw(rolls, frozenset(value for value in values if isinstance(value, str)))


def dice(*values):
    return Dice("seed", throw(*values))


def found(by, house_rules=None, **changes):
    plan = replace(EXAMPLE, **changes)
    revision = new_revision(library_of(by, plan.edition), house_rules)
    return Band(founding.found_warband(plan=plan, revision=revision, by=by, dice_seed="seed"), by)


def found_second(by, **changes):
    """A second-edition warband with two thugs, an archer and 225 gc."""
    second = {
        "edition": 2,
        "spells": [*EXAMPLE.spells, "Elemental Bolt"],
        "soldiers": ["Thug", "Thug", "Archer"],
    }
    return found(by, **second | changes)


def winter_league(band, organiser, clubmate):
    campaign = create_campaign(name="Winter League", by=organiser)
    for member in (band, found(clubmate, name="The Rivals")):
        join_campaign(campaign=campaign, warband=member.warband, by=member.by)
    return campaign


def attempt(spell, *rolls, caster="wizard", choice=""):
    return Attempt(spell=spell, caster=caster, choice=choice, throw=throw(*rolls))


class Band:
    def __init__(self, warband, by):
        self.id, self.by = warband.pk, by

    @property
    def warband(self):
        return Warband.objects.get(pk=self.id)

    @property
    def state(self):
        return State(self.warband)

    @property
    def roster(self):
        return roster_of(self.warband)

    @property
    def json(self):
        return roster_out(self.warband).model_dump(mode="json")

    @property
    def spells(self):
        return {spell.name: spell.casting_number for spell in self.roster.spells}

    @property
    def vault(self):
        return sorted(item.name for item in self.roster.vault)

    def url(self, name, *args):
        return reverse(f"warbands:{name}", args=[self.id, *args])

    def card(self, who):
        """By role, name or type."""
        return next(card for card in self.roster.figures if who in (card.role, card.name, card.type_name))

    def stats(self, who, kind="effective"):
        return tuple(getattr(value, kind) for value in self.card(who).stats)

    def do(self, service, **arguments):
        return service(warband=self.warband, **{"by": self.by, **arguments})

    def play(self, xp=0, down=None, treasure=(), **details):
        tallies = {key: details.pop(key) for key in list(details) if key in self.warband.rules.xp}
        game = games.PostGame(
            tallies={"treasure_recovered": len(treasure), **tallies},
            awards=[Award("Scenario", xp)] if xp else [],
            casualties=[
                games.Casualty(self.card(who).id, throw(*rolls)) for who, rolls in (down or {}).items()
            ],
            treasure=[None if rolls is None else throw(*rolls) for rolls in treasure],
            **details,
        )
        return self.do(games.record_game, game=game)

    def level(self, **choice):
        return self.do(levels.spend_level, **choice)

    def adjust(self, by=None, reason="Agreed", **changes):
        adjustment = adjustments.Adjustment(reason=reason, **changes)
        return self.do(adjustments.adjust, adjustment=adjustment, by=by or self.by)

    def undo(self):
        return self.do(undo.undo)

    def house_rules(self, **changes):
        self.do(set_house_rules, house_rules=changes)

    def item(self, name):
        return next(item for item in self.state.items if item.name == name)

    def give(self, name, to=None):
        """Put an item in the vault, or in someone's hands."""
        before = {item.pk for item in self.state.items}
        self.adjust(add_item=name)
        item = next((item for item in self.state.items if item.pk not in before), None)
        if to:
            self.carry(item, to)
        return item

    def carry(self, item, who):
        return self.do(items.carry, item=item.pk, figure=who and self.card(who).id)

    def teach(self, *spells):
        for spell in spells:
            self.adjust(add_spell=spell)

    def cast(self, spell, *rolls, **details):
        return self.do(preparation.cast_spell, attempt=attempt(spell, *rolls, **details))

    def needs(self, spell):
        line = next(line for line in self.roster.spells if line.name == spell)
        return line.wizard.needs, line.apprentice.needs

    @contextmanager
    def refused(self, words):
        """The block is refused with these words, and changes nothing."""
        before = self.json, self.warband.entries.count()
        with pytest.raises(Refusal, match=re.escape(words)):
            yield
        assert (self.json, self.warband.entries.count()) == before


class Api:
    def __init__(self, user=None):
        headers = {"Authorization": f"Bearer {issue_token(user=user, label='Tests')}"} if user else {}
        self.client = Client(headers=headers)

    def send(self, path, body=None, method=None, **headers):
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        method = method or ("GET" if body is None else "POST")
        return self.client.generic(method, f"/api/v1{path}", data, "application/json", headers=headers)

    def ok(self, *args, **kwargs):
        response = self.send(*args, **kwargs)
        assert response.status_code == 200, response.content
        return response.json()

    def refusal(self, *args, **kwargs):
        response = self.send(*args, **kwargs)
        assert response.status_code == 422, response.content
        return response.json()["detail"]


def signed_in(user):
    client = Client()
    if user:
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def words(response):
    """A page's text, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())


def queries_for(client, url):
    with CaptureQueriesContext(connection) as captured:
        response = client.get(url)
    assert response.status_code == 200
    return len(captured), words(response)


def pdf_pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def pdf_links(pdf):
    """The addresses of a PDF's links. A QR code is also a link to what it encodes."""
    pages = PdfReader(io.BytesIO(pdf)).pages
    return [link.get_object()["/A"]["/URI"] for page in pages for link in page.get("/Annots", [])]


def picture(size=(40, 30), kind="JPEG", **options):
    output = io.BytesIO()
    Image.new("RGB", size, "teal").save(output, kind, **options)
    return output.getvalue()


def confirm(client, page, **options):
    """Press the button of a "what will go" page."""
    hidden = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', page.content.decode())
    fields = {name: html.unescape(value) for name, value in hidden}
    return client.post(page.wsgi_request.get_full_path(), fields | options, follow=True)
