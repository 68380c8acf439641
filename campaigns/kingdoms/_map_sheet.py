"""The map on one page. Everything is worded here; templates/print/map.typ only lays it out."""

from typing import Any

from campaigns.kingdoms._atlas import Atlas, Plate
from campaigns.kingdoms._map_picture import MapPicture, svg_file
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.realm import Realm
from common.pdf import masthead, render_pdf
from common.refusals import Refusal
from common.text import counted

MOST_LISTED = 24  # of the battles, and of the territories beside the map


def map_sheet(campaign: KingdomsCampaign, *, round_number: int | None = None, paper: str) -> bytes:
    atlas = Atlas(Realm(campaign))
    number = atlas.round_shown(round_number)
    plate = atlas.after(number)
    if plate.survey is None:
        raise Refusal(f"{campaign.name} has no map to print.")
    picture = MapPicture(plate)
    data: dict[str, Any] = {
        **masthead(campaign.name, "The map", atlas.when(number), emblem="territory"),
        "map": picture.as_file(),
        "holders": [
            (svg_file("swatch", arms=holding.arms), holding.name, counted(len(holding.drawn), "province"))
            for holding in plate.holdings
            if holding.drawn
        ],
        "legend": [(svg_file("sign", mark=mark), meaning) for mark, meaning in picture.legend],
        "lists": [
            ("Battles", _few([(clash.title, clash.summary) for clash in plate.clashes])),
            (
                "Beyond the map",
                _few([(land.name, land.holder.name if land.holder else "Unclaimed") for land in plate.tiles]),
            ),
        ],
    }
    return render_pdf("print/map.typ", data, paper=paper)


def typed_on(campaign: KingdomsCampaign, plate: Plate) -> list[str]:
    """Return the players' own words that get printed, which may lack a font."""
    names = [each.name for each in plate.lands] + [each.name for each in plate.holdings]
    return [campaign.name, *names, *(clash.title for clash in plate.clashes)]


def _few(entries: list[tuple[str, str]]) -> list[tuple[str, str]]:
    more = len(entries) - MOST_LISTED
    return entries[:MOST_LISTED] + [("", f"And {more} more, on the site.")] * (more > 0)
