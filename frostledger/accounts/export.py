"""Everything that the site holds for one player, as a zip of JSON files and pictures."""

import io
import json
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.text import slugify

from campaigns.kingdoms.models import Army, Kingdom
from campaigns.models import Campaign
from campaigns.services._authorship import stories_of
from campaigns.transfer import export_campaign
from common.heavy import FILES
from common.models import Library
from common.pictures import full_size
from frostledger.accounts.models import User
from warbands.models import Warband
from warbands.services.library import KINDS
from warbands.transfer.own import export_warband

_PICTURES_AT_ONCE = 20


@FILES.turn()
def export_account(user: User) -> bytes:
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, content in _files(user):
            archive.writestr(name, content)
    return output.getvalue()


def _files(user: User) -> Iterator[tuple[str, bytes]]:
    yield "account.json", _json(_account(user))
    for warband in user.warbands.all():
        yield _name("warbands", warband), export_warband(warband)
    for library in Library.objects.filter(owner=user, is_for_a_copy=False):  # a copy's is in its own file
        if content := _content(library):
            yield f"library/edition-{library.edition}.json", _json(content)
    for army in user.armies.select_related("kingdom"):
        yield _name("armies", army), _json(_army(army))
    for kingdom in user.kingdoms.select_related("campaign", "faction"):
        yield _name("kingdoms", kingdom), _json(_kingdom(kingdom))
    for campaign in Campaign.objects.filter(organisers=user).exclude(appointees=user):
        yield _name("campaigns", campaign), export_campaign(campaign)
    yield from _stories(user)


def _stories(user: User) -> Iterator[tuple[str, bytes]]:
    """What the player has written and sent in campaigns, with each picture at full size."""
    theirs = stories_of(user)
    accounts = [
        {"campaign": row.campaign.name, "game": row.game_title, "text": row.text, "changed": row.changed}
        for row in theirs.accounts.select_related("campaign")
    ]
    photos, portraits = [], []
    for picture in theirs.pictures.select_related("campaign").iterator(_PICTURES_AT_ONCE):
        name = f"pictures/{picture.pk}.jpg"
        yield name, full_size(picture)
        details = {"caption": picture.caption, "is_public": picture.is_public, "sent": picture.created}
        photos.append({"campaign": picture.campaign.name, "file": name, **details})
    for portrait in theirs.portraits.select_related("campaign").iterator(_PICTURES_AT_ONCE):
        name = f"pictures/{portrait.picture_id}.jpg" if portrait.picture_id else ""
        if name:
            yield name, full_size(portrait)
        portraits.append({"campaign": portrait.campaign.name, "story": portrait.story, "file": name or None})
    if accounts or photos or portraits:
        yield "stories.json", _json({"stories": accounts, "photos": photos, "portraits": portraits})


def _name(folder: str, row: Warband | Army | Kingdom | Campaign) -> str:
    """With part of the id, since names need not be unique."""
    return f"{folder}/{slugify(row.name, allow_unicode=True) or 'unnamed'}-{row.pk.hex[:8]}.json"


def _json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode()


def _account(user: User) -> dict[str, Any]:
    return {
        "username": user.username,
        "name": user.get_full_name(),
        "email": user.email,
        "joined": user.date_joined,
        "last_signed_in": user.last_login,
        "api_tokens": list(user.tokens.values("label", "created")),
        "campaigns": list(Campaign.objects.with_member(user).values_list("name", flat=True)),
    }


def _content(library: Library) -> dict[str, Any]:
    return {
        shelf: [{"name": row.name, "retired": row.retired, "definition": row.definition} for row in rows]
        for shelf, kind in KINDS.items()
        if (rows := kind.entries(library))
    }


def _army(army: Army) -> dict[str, Any]:
    return {
        "name": army.name,
        "kingdom": army.kingdom.name if army.kingdom else None,
        "budget": army.budget.typed,
        "barred": army.barred,
        "elements": army.element_values,
        "archived": army.archived,
        "changed": army.changed,
    }


def _kingdom(kingdom: Kingdom) -> dict[str, Any]:
    return {
        "name": kingdom.name,
        "campaign": kingdom.campaign.name,
        "faction": kingdom.faction.name,
        "stronghold": kingdom.stronghold,
        "founded": kingdom.founded,
        "has_left": kingdom.has_left,
        "journal": [
            {
                "at": entry.created,
                "by": entry.author,
                "round": entry.round_number,
                "cause": entry.cause,
                "summary": entry.summary,
                "amount": entry.amount.typed,
                "land": entry.land,
            }
            for entry in kingdom.entries.select_related("by")
        ],
    }
