"""No input gives a 500: seeded junk in every field of every page and API route.

Wild junk is mostly turned away at the door. So each route must also accept a sound request, which is then
sent again with one value spoiled at a time.
"""

import re
from copy import deepcopy
from itertools import islice
from random import Random
from urllib.parse import urlencode

import pytest
from django.contrib import messages
from django.core.files import File
from django.db import connection, transaction
from django.test import Client

from common.once import RefusedRedirect
from tests.frostledger.routes import body_schema, every_call, every_page, openapi, route_ids, standing_cast
from tests.frostledger.sound import body_fields, set_scene, sound_body, sound_posts
from tests.support import Api, signed_in, words

TEXT = [
    "",
    " ",
    "\x00",
    "-1",
    "0",
    "1",
    "3",
    "9" * 30,
    "1e9",
    "NaN",
    "x" * 5000,
    "<b>'\"%s{}",
    "Ведьма",
    "²",
    "Thug",
]
JSON = [*TEXT, "\ud800", None, True, -1, 0, 1, 10**30, 1.5, [], {}, [None], {"\x00": 1}]


SPOILED = 10
MOST_BUTTONS = 12
# Any request may write to these, so they do not show that it was accepted.
BOOKKEEPING = ("django_session", "common_visits", "axes_")

# Pages that book nothing when posted to, and why.
BOOK_NOTHING = {
    "accounts:account": "it shows the new token, instead of leading on",
    "accounts:forgotten": "this site sends no mail",
    "accounts:reset": "its link is not a real one",
    "admin": "it is the index",
    "armies:sheet": "it answers with a PDF",
    "campaigns:join-kingdoms": "it leads on to kingdoms:found",
    "campaigns:list": "its form only looks up a code",
}
# These draw no page and book no form, so only their answer to junk is checked.
NO_WAY_IN = {
    "accounts:sign_out": 302,
    "accounts:delete_warbands": 302,
    "no_such_route": 404,
    "warbands:taps": 422,
    "table:log": 422,
}


@pytest.fixture(scope="module")
def cast(module_site):
    return standing_cast()


@pytest.fixture(scope="module")
def ids(cast):
    cast.band.play(300, treasure=[None], down={"Tracker": [1]})
    return route_ids(cast.band, cast.campaign)


def undone(send, *arguments):
    """Send a request and roll it back, so that each meets the same site."""
    with transaction.atomic():
        response = send(*arguments)
        transaction.set_rollback(True)
    return response


def offered(page):
    """Each field on a page, with the values that the page itself offers for it."""
    fields = {}
    for tag in re.findall(r"<(?:input|button|textarea)[^>]*>|<select.*?</select>", page, re.DOTALL):
        if name := re.search(r' name="([^"]+)"', tag):
            fields.setdefault(name[1], []).extend(re.findall(r' value="([^"]*)"', tag) or [""])
    return fields


class Visitor:
    """Sends each request with the same cookies, and checks that it gives no 500."""

    def __init__(self, user, url):
        self.client, self.url = signed_in(user), url
        self.cookies = self.client.cookies

    def send(self, method, data=None):
        self.client.cookies = deepcopy(self.cookies)
        for value in (data or {}).values():
            if isinstance(value, File):
                value.seek(0)
        response = undone(getattr(self.client, method), self.url, data)
        assert response.status_code < 500, (self.url, data)
        return response

    def is_booked(self, data):
        """Whether the post changes something, and leads on without complaint."""
        writes = []

        def watch(execute, sql, *arguments):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and not any(
                name in sql for name in BOOKKEEPING
            ):
                writes.append(sql)
            return execute(sql, *arguments)

        with connection.execute_wrapper(watch):
            response = self.send("post", data)
        levels = {note.level for note in messages.get_messages(response.wsgi_request)}
        if response.status_code != 302 or isinstance(response, RefusedRedirect) or messages.ERROR in levels:
            return False
        return bool(writes) or messages.SUCCESS in levels  # an import on SQLite writes past Django


def is_let_in(response):
    return response.status_code < 400 and "/sign-in/" not in response.get("Location", "")


@pytest.mark.slow
@pytest.mark.parametrize("page", list(every_page()), ids=str)
def test_pages(db, cast, ids, page):
    scene, typed = set_scene(page.name, cast, ids)
    random, visitor = Random(str(page)), Visitor(scene.user, page.url(scene.ids) + scene.query)
    drawn = visitor.send("get")
    text = drawn.content.decode(errors="ignore")
    fields = offered(text) | {"page": ["1"], "next": ["/"], "step": ["Preview"]}
    answers = []
    for attempt in range(8):
        junk = 0.15 if attempt % 2 else 0.7
        data = {
            name: random.choice(TEXT if random.random() < junk else good) for name, good in fields.items()
        }
        answers.append(visitor.send("post" if attempt > 1 else "get", data))

    if page.name in NO_WAY_IN:
        assert answers[-1].status_code == NO_WAY_IN[page.name]
        return
    if answers[-1].status_code == 405 or str(page) in BOOK_NOTHING:
        assert is_let_in(drawn)
        return
    booked = [
        (names, data)
        for names, data in islice(sound_posts(text, visitor.url, typed), MOST_BUTTONS)
        if visitor.is_booked(data)
    ]
    assert booked, "No post got through. Say in sound.py what this page needs."
    for _ in range(SPOILED):
        names, data = random.choice(booked)
        visitor.send("post", data | {random.choice([*names, *data, "next"]): random.choice(TEXT)})


def sample(schema, schemas, random):
    if "$ref" in schema:
        return sample(schemas[schema["$ref"].rpartition("/")[2]], schemas, random)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return sample(random.choice(options), schemas, random)
    if (values := schema.get("enum") or ("const" in schema and [schema["const"]])) and random.random() < 0.9:
        return random.choice(values)
    if random.random() < 0.1:
        return random.choice(JSON)
    if "properties" in schema:
        wanted = [
            name
            for name in schema["properties"]
            if name in schema.get("required", []) or random.random() < 0.3
        ]
        return {name: sample(schema["properties"][name], schemas, random) for name in wanted}
    if schema.get("type") == "array":
        return [sample(schema["items"], schemas, random) for _ in range(random.randint(0, 2))]
    if schema.get("type") == "object":
        return {random.choice([*TEXT, "xp", "spell_cast", "stat_caps"]): random.choice(JSON)}
    return random.choice(
        {"integer": [-1, 0, 1, 2, 10**30], "string": [*TEXT, "\ud800"]}.get(schema.get("type"), JSON)
    )


def spoil(value, random):
    """Return a copy with junk in one place, at any depth."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.3:
        return random.choice(JSON)
    place = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    spoiled = value.copy()
    spoiled[place] = spoil(value[place], random)
    return spoiled


@pytest.mark.slow
@pytest.mark.parametrize(("method", "path"), every_call())
def test_api(db, cast, ids, method, path):
    scene, typed = set_scene(f"{method} {path}", cast, ids)
    random, api, url = Random(method + path), Api(scene.user), scene.ids.fill(path)
    schema, schemas = body_schema(method, path), openapi()["components"]["schemas"]

    def send(body=None, query=None):
        response = undone(api.send, f"{url}?{urlencode(query or {})}", body, method)
        assert response.status_code in (200, 403, 404, 422), (body, query)
        return response

    for _ in range(15 if schema else 1):
        body = sample(schema, schemas, random) if schema else None
        send(body)
    if "{" in path:
        assert api.send(re.sub(r"{\w+}", "%00x", path), body, method).status_code in (404, 422)

    sound = None if method == "GET" else sound_body(method, path, typed)
    answer = send(sound, typed if method == "GET" else None)
    assert answer.status_code == 200, f"Say in sound.py what this route needs: {answer.json()}"
    fields = body_fields(method, path).get("properties", {})
    for _ in range(SPOILED if fields else 0):
        name = random.choice(list(fields))
        value = sound[name] if name in sound else sample(fields[name], schemas, random)
        send(sound | {name: spoil(value, random)})
    for parameter in openapi()["paths"][path][method.lower()].get("parameters", []):
        if parameter["in"] == "query":
            for junk in random.sample(TEXT, 5):
                send(sound, {parameter["name"]: junk})


def test_error_pages_are_in_the_sites_style(site, client, monkeypatch):
    assert "Lost in the snow" in words(client.get("/nowhere/"))
    assert "has expired" in words(Client(enforce_csrf_checks=True).post("/accounts/sign-in/"))
    monkeypatch.setattr("frostledger.views.school_shelf", lambda: 1 / 0)
    broken = Client(raise_request_exception=False).get("/")
    assert broken.status_code == 500
    assert "The spell misfired" in words(broken)
