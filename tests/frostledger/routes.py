"""Every page and API route that takes a warband or campaign, with its ids filled in."""

import re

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


def api_routes():
    for path, methods in api.get_openapi_schema(path_prefix="")["paths"].items():
        for method in methods:
            yield method.upper(), path


def route_ids(band, campaign):
    return {
        "warband_id": band.id,
        "campaign_id": campaign.pk,
        "figure_id": band.card("Thug").id,
        "code": campaign.join_code,
        "number": 1,
        "kind": "stat",
    }
