"""A campaign's accounts, photos, banners and crest in its file, for either kind."""

from typing import Any

from campaigns.models import Campaign, GameAccount, Picture, Portrait
from campaigns.season._portraits import crests, kept_portraits
from campaigns.services._accounts import MOST_PHOTOS_OF_A_CAMPAIGN
from common._portraits import copy_of
from common.transfer import columns
from common.transfer._pictures import (
    Story,
    fit_pictures,
    restore_pictures,
    restore_portrait,
    write_pictures,
    write_portraits,
)
from common.transfer.columns import Links, Ref
from common.transfer.documents import Node
from common.transfer.tables import Table, refusing_clashes
from common.users import User
from warbands.models import WarbandPortrait

STORY_PARTS = ("stories", "pictures", "portraits", "crest")
_MOST_PORTRAITS = 1000


class _Game(Ref):
    """An account outlasts its game, so an id that the file lacks is of one that was removed."""

    def read(self, node: Node, links: Links) -> Any:
        kind = self.kind if links.knows(self.kind, node) else "removed game"
        return links.find(kind, node) if links.knows(kind, node) else links.declare(kind, node)


def _tables(campaign: Campaign) -> tuple[Table[GameAccount], Table[Picture]]:
    kind = campaign.its_kind
    game, member = _Game(kind.game_word), Ref(kind.member_word)
    return (
        Table(GameAccount, "game_title changed", limit=100_000, game=game, member=member, text=Story()),
        Table(
            Picture,
            "caption is_public created",
            limit=MOST_PHOTOS_OF_A_CAMPAIGN,
            game=game,
            member=member,
            jpeg=columns.Picture(),
        ),
    )


def write_stories(campaign: Campaign, links: Links) -> dict[str, Any]:
    """Call it last, with the links that wrote the warbands, since it sizes their pictures too."""
    accounts, pictures = _tables(campaign)
    parts = {
        "stories": accounts.write(campaign.accounts.all(), links),
        "pictures": write_pictures(pictures, campaign.pictures.all(), links),
        "portraits": write_portraits(kept_portraits(campaign).order_by("pk"), links, by_id="member"),
        "crest": next(iter(write_portraits(crests().filter(campaign=campaign.pk), links)), None),
    }
    fit_pictures(links)
    return parts


def restore_stories(campaign: Campaign, document: Node, links: Links, by: User) -> None:
    """They count towards the importer's quota, but are not `by`'s own, and outlast that account."""
    accounts, pictures = _tables(campaign)
    accounts.restore(document.get("stories", []), links, campaign=campaign)
    restore_pictures(pictures, document.get("pictures", []), links, campaign=campaign)
    # A photo is shown with its account, so one that a file leaves out is begun.
    sides = campaign.pictures.values_list("game", "member")
    for game, member in set(sides) - set(campaign.accounts.values_list("game", "member")):
        if game and member:
            campaign.accounts.create(game=game, member=member)
    portraits = document.get("portraits", [])
    with refusing_clashes(portraits):
        for node in portraits.each(_MOST_PORTRAITS):
            member = links.find(campaign.its_kind.member_word, node["member"])
            restore_portrait(row := Portrait(campaign=campaign, member=member), node, links, also=["member"])
            # A warband that has finished travels without its own, and plays on with this one.
            if campaign.enrolments.filter(warband=member).exists():
                WarbandPortrait.objects.get_or_create(warband_id=member, defaults=copy_of(row))
    if document.get("crest").value is not None:
        restore_portrait(Portrait(campaign=campaign), document["crest"], links)
