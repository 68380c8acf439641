"""Every page and API route that takes a warband or campaign, with its ids filled in."""

import re
from functools import cache

from django.urls import get_resolver

from frostledger.api import api
from tests.support import picture
from warbands.services.library import KINDS, define
from warbands.services.photos import set_photo


def page_routes():
    resolver = get_resolver()
    for namespace in ("warbands", "campaigns", "library"):
        prefix, included = resolver.namespace_dict[namespace]
        for name in included.reverse_dict:
            if isinstance(name, str):
                for ((pattern, _),), *_ in included.reverse_dict.getlist(name):
                    yield (
                        f"{namespace}:{name}",
                        "/" + re.sub(r"\(\?P<(\w+)>.*?\)", r"%(\1)s", prefix) + pattern,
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


def route_ids(band, campaign):
    """Gives the warband and campaign one of each thing that a route can name."""
    thug, library = band.card("Thug").id, campaign.revision.library
    band.do(set_photo, figure=thug, picture=picture())
    band.play(treasure=[(4, 1, 1, 20)])
    entry = define(library=library, kind=KINDS["items"], values={"name": "Lantern"})
    return {
        "item_id": band.item("Elixir of Life").pk,
        "photo_id": band.card("Thug").photo,
        "library_id": library.pk,
        "shelf": "items",
        "key": entry.key,
        "warband_id": band.id,
        "entrant_id": band.id,
        "campaign_id": campaign.pk,
        "figure_id": thug,
        "code": campaign.join_code,
        "number": 1,
        "kind": "stat",
    }
