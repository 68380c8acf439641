"""Every page and API route that takes a warband or campaign, with its ids filled in."""

import re
from functools import cache

from django.urls import get_resolver

from frostledger.api import api


def page_routes():
    resolver = get_resolver()
    for namespace in ("warbands", "campaigns"):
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
    return {
        "warband_id": band.id,
        "entrant_id": band.id,
        "campaign_id": campaign.pk,
        "figure_id": band.card("Thug").id,
        "code": campaign.join_code,
        "number": 1,
        "kind": "stat",
    }
