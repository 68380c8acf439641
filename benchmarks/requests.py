"""The requests that are timed. Each is for another warband, so that nothing is warm but the code."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch, reverse

from benchmarks.site import CAMPAIGN
from campaigns.models import Campaign
from frostledger.accounts.models import User
from warbands.models import Warband
from warbands.services.play import start_play
from warbands.state import State

_CSRF = "x" * 32
_FORM = "application/x-www-form-urlencoded"

# A path and, for a post, its body.
Request = tuple[str, str | None]


def _post_game(warband: Warband) -> tuple[str, str]:
    casualties = [figure.number for figure in State(warband).fielded if not figure.is_leader][:2]
    report = {
        "number": warband.games_played + 1,
        "step": "Preview",
        "go": "next",
        "down": casualties,
        "tally-spell_cast": 5,
        "tally-treasure_recovered": 3,
    }
    path, query = reverse("warbands:post_game", args=[warband.pk]), urlencode(report, doseq=True)
    # As a browser would, send back which dice and questions the preview has shown.
    preview = signed_in(warband.owner)[0].get(f"{path}?{query}").content.decode()
    return path, "&".join([query, *(f"{name}=1" for name in re.findall(r'name="([^"]+-step)"', preview))])


def _standings_of(campaign: Campaign) -> str:
    try:
        return reverse("campaigns:table", args=[campaign.pk])
    except NoReverseMatch:  # in the first release, which can be measured too
        return campaign.get_absolute_url()


REQUESTS: dict[str, Callable[[Warband], Request]] = {
    "Roster page": lambda warband: (warband.get_absolute_url(), None),
    "Roster PDF": lambda warband: (reverse("warbands:sheet", args=[warband.pk]), None),
    "Standings": lambda warband: (_standings_of(warband.enrolments.get().campaign), None),
    "Confirming a post-game": _post_game,
}


def veterans() -> list[Warband]:
    campaign = Campaign.objects.get(name=CAMPAIGN)
    return list(Warband.objects.filter(enrolments__campaign=campaign, name__startswith="Veteran"))


def signed_in(user: User) -> tuple[Client, dict[str, str]]:
    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    cookies = f"sessionid={client.cookies['sessionid'].value}; csrftoken={_CSRF}"
    return client, {"Cookie": cookies, "X-CSRFToken": _CSRF, "Content-Type": _FORM}


def queries_for(user: User, request: Request) -> int:
    client, (path, body) = signed_in(user)[0], request
    with CaptureQueriesContext(connection) as queries:
        response = client.get(path) if body is None else client.post(path, body, _FORM)
    if response.status_code != (200 if body is None else 302):
        raise RuntimeError(f"{path} answered {response.status_code}.")
    return len(queries)


def prepared(name: str) -> dict[str, Any]:
    """The requests of one kind for the server, and the queries of one more that is made here."""
    counted, *timed = veterans()
    return {
        "queries": queries_for(counted.owner, REQUESTS[name](counted)),
        "requests": [(*REQUESTS[name](warband), signed_in(warband.owner)[1]) for warband in timed],
    }


def phones(tables: int = 6) -> list[dict[str, Any]]:
    """Starts the games, each between two veterans."""
    sides = veterans()[: 2 * tables]
    plays = [start_play(warband=side, rival=sides[number ^ 1].pk) for number, side in enumerate(sides)]
    return [
        {
            "number": number,
            "play": str(play.pk),
            "place": play.seat.place,
            "log": reverse("table:log", args=[play.seat.match_id]),
            "roster": play.warband.get_absolute_url(),
            "headers": signed_in(play.warband.owner)[1],
        }
        for number, play in enumerate(plays)
    ]
