"""A campaign of either kind with one game, and short ways to write about it."""

import io
from html.parser import HTMLParser
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.access import member_in
from campaigns.kingdoms.services.battles import delete_battle
from campaigns.season._portraits import crest_row
from campaigns.services import _accounts as accounts
from campaigns.services import _portraits as portraits
from campaigns.services import games
from campaigns.services.membership import found_in_campaign
from campaigns.services.setup import create_campaign
from common.pictures import prepare
from tests.campaigns.kingdoms.support import War
from tests.support import EXAMPLE, picture


def photo(number=0, size=(40, 30)):
    """Each number gives a different one."""
    return prepare(picture((size[0] + number, size[1])))


def noise(size, seed=0):
    output = io.BytesIO()
    Image.frombytes("RGB", size, Random(seed).randbytes(3 * size[0] * size[1])).save(output, "JPEG")
    return output.getvalue()


def upload(name="a.jpg", data=None):
    return SimpleUploadedFile(name, picture() if data is None else data)


def size_of(response):
    assert response.status_code == 200
    return Image.open(io.BytesIO(response.content)).size


def story_ids(campaign, game, member_id, organiser):
    """Give a campaign one of each thing that a route can name."""
    member = member_in(campaign, member_id)
    portraits.set_crest(campaign=campaign, picture=photo(), by=organiser)
    portraits.set_banner(member=member, picture=photo(), by=member.owner)
    portraits.write_story(member=member, text="# Us\n\nWe are *many*.", by=member.owner)
    accounts.write_account(member=member, game=game, text="# Dawn\n\nWe *won*.", by=member.owner)
    added = accounts.add_photo(member=member, game=game, picture=photo(), is_public=True, by=member.owner)
    return {"picture_id": added.pk, "crest_id": crest_row(campaign).picture_id}


class _Fields(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values, self._area = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "textarea":
            self._area, self.values[attrs["name"]] = attrs["name"], ""
        elif tag == "input" and "checked" in attrs:
            self.values[attrs["name"]] = attrs.get("value", "on")
        elif tag == "input" and attrs["type"] not in ("checkbox", "file"):
            self.values[attrs["name"]] = attrs.get("value", "")

    def handle_data(self, data):
        if self._area:
            self.values[self._area] += data

    def handle_endtag(self, tag):
        self._area = None


class Tab:
    """A form as a browser has drawn it."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self._draw(client.get(url))

    def _draw(self, response):
        assert response.status_code == 200
        self.values = _Fields(response.content.decode()).values

    def save(self, **typed):
        response = self.client.post(self.url, self.values | typed)
        if response.status_code == 200:
            self._draw(response)
        return response


class Season:
    """`ours` is the owner's side and `theirs` the clubmate's."""

    def __init__(self, kind, organiser, owner, clubmate):
        self.organiser = organiser
        self.war = War(organiser, owner, clubmate) if kind == "kingdoms" else None
        if self.war:
            self.campaign, sides = self.war.campaign, (self.war.north, self.war.south)
        else:
            self.campaign = create_campaign(name="Winter League", by=organiser)
            sides = self._found(owner, "North"), self._found(clubmate, "South")
        self.ours, self.theirs = (member_in(self.campaign, side.pk) for side in sides)
        self.game = self.arrange(self.ours, self.theirs)

    def _found(self, by, name, **details):
        if self.war:
            return self.war.found(by, name, **details)
        plan = type(EXAMPLE)(**vars(EXAMPLE) | {"name": name, "soldiers": []})
        return found_in_campaign(campaign=self.campaign, plan=plan, by=by, **details)

    def keep(self):
        return member_in(self.campaign, self._found(self.organiser, "East", kept_for="Pat").pk)

    def arrange(self, *sides):
        if self.war:
            return self.war.battle(*(side.id for side in sides), choices=None)
        details = games.GameDetails(warbands=[side.id for side in sides])
        return games.create_game(campaign=self.campaign, details=details, by=self.organiser)

    def remove_game(self):
        game = type(self.game).objects.get(pk=self.game.pk)
        if self.war:
            delete_battle(battle=game, by=self.organiser)
        else:
            games.delete_game(game=game, by=self.organiser)

    def url(self, name, *args):
        return reverse(f"campaigns:{name}", args=[self.campaign.pk, *args])

    def editor(self, member=None, game=None):
        return self.url("account", (game or self.game).pk, (member or self.ours).id)

    def _about(self, member, game, by):
        member = member or self.ours
        return {"member": member, "game": (game or self.game).pk, "by": by or member.owner}

    def write(self, text, member=None, game=None, by=None, **details):
        return accounts.write_account(text=text, **self._about(member, game, by), **details)

    def add(self, picture=None, member=None, game=None, by=None, **details):
        return accounts.add_photo(picture=picture or photo(), **self._about(member, game, by), **details)

    def portray(self, text="We are **many**.", member=None, by=None, picture=None):
        member = member or self.ours
        portraits.write_story(member=member, text=text, by=by or member.owner)
        portraits.set_banner(member=member, picture=picture or photo(), by=by or member.owner)

    def texts(self):
        return list(self.campaign.accounts.values_list("text", flat=True))
