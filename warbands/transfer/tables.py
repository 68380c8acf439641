"""The fields of a warband that travel. Not its dice seed, or a copy would foretell the original's rolls."""

from typing import Annotated, Any

from pydantic import Field

from common.api import Whole
from common.transfer.columns import EmptyObject, Json, Keyed, Links, Picture, Ref, Refs, Typed, choice_of
from common.transfer.documents import Node
from common.transfer.tables import Table
from spells.casting import Relation
from spells.models import School, Spell
from warbands import models
from warbands.rules._entered import Entered
from warbands.rules.experience import MAX_AWARDS, MAX_TALLY, Award
from warbands.rules.rituals import Ritual
from warbands.rules.stats import Stat
from warbands.rules.traits import Boon, ItemTraits, SoldierTraits
from warbands.rules.treasure import Perks
from warbands.transfer import _lines

MOST_BOOKED = _lines.MOST_BOOKED
Tally = Annotated[Whole, Field(ge=0, le=MAX_TALLY)]
RITUAL = Json(Ritual | EmptyObject, sparse=True)


class Meeting(Ref):
    """A warband that travels without its campaign leaves its arranged games behind."""

    def read(self, node: Node, links: Links) -> Any:
        return links.find(self.kind, node) if links.knows(self.kind, node) else None


class _Entered(Json):
    def __init__(self) -> None:
        super().__init__(Entered, sparse=True)

    def read(self, node: Node, links: Links) -> Any:
        entered = super().read(node, links)
        if used := entered.get("used"):
            ids = (links.find("item", Node(key, (*node.path, "used"))) for key in used)
            entered["used"] = dict(zip(map(str, ids), used.values(), strict=True))
        return entered


WARBAND = Table(
    models.Warband,
    "name notes archived created catch_up_levels gold xp_earned xp_banked level games_played",
    kind="warband",
    school=Keyed(School),
    revision=Ref("set of rules"),
)
PHOTOS = Table(models.Photo, kind="photo", limit=1000, jpeg=Picture())

# In an order in which each can be saved, under its name in the file.
ROWS: dict[str, Table[Any]] = {
    "figures": Table(
        models.Figure,
        "number role name notes order type_name gear summary item_slots paid called_with level xp "
        "joined_after_game misses_game departure left_after_game preserved_until",
        kind="figure",
        limit=5000,
        source=Keyed(models.SoldierType),
        profile=Json(dict[Stat, Annotated[Whole, Field(ge=-999, le=999)]]),
        traits=Json(SoldierTraits, sparse=True),
        tricks=Json(Annotated[list[str], Field(max_length=50)]),
        photo=Ref("photo"),
        called_by=Ref("figure"),
    ),
    "injuries": Table(models.Injury, "name game cured withdrawn", kind="injury", figure=Ref("figure")),
    "spells": Table(
        models.KnownSpell,
        "name base_number learned_after_game forgotten",
        kind="known spell",
        source=Keyed(Spell),
        relation=Typed(choice_of(*map(str, Relation))),
        traits=RITUAL,
    ),
    "advances": Table(
        models.Advance,
        "number amount after_game reason",
        kind="advance",
        stat=Typed(choice_of("", *map(str, Stat))),
        figure=Ref("figure"),
        spell=Ref("known spell"),
    ),
    "items": Table(
        models.Item,
        "name kind summary source_key spell_name sale_price charges gained_after_game "
        "found_in_game found_by_dice gone amount unlocked",
        kind="item",
        source=Keyed(models.ItemType),
        spell=Keyed(Spell),
        traits=Json(ItemTraits, sparse=True),
        carrier=Ref("figure"),
    ),
    "reports": Table(
        models.Report,
        "number played_on scenario wizard_played xp_booked xp_extra voided",
        kind="report",
        revision=Ref("set of rules"),
        tallies=Json(Annotated[dict[str, Tally], Field(max_length=50)]),
        awards=Json(Annotated[list[Award], Field(max_length=2 * MAX_AWARDS)]),
        treasures=Typed(Tally),
        tokens=Typed(Annotated[Whole, Field(ge=0, le=5 * MAX_TALLY)]),
        casualties=Refs("figure"),
        meeting=Meeting("game"),
        entered=_Entered(),
        corrected_lines=_lines.Lines(),
    ),
    "treasure": Table(models.Treasure, "game token rolled", kind="treasure", perks=Json(Perks, sparse=True)),
    "markers": Table(
        models.Marker,
        "game mark name lifted",
        kind="marker",
        figure=Ref("figure"),
        traits=Json(Boon, sparse=True),
    ),
    "market": Table(
        models.MarketOffer,
        "name price game taken withdrawn",
        kind="offer",
        source=Keyed(models.ItemType),
        spell=Keyed(Spell),
    ),
}


ENTRIES = Table(
    models.Entry,
    "position game action variant summary by_name overruled created gold xp xp_spent levels games",
    kind="entry",
    limit=50_000,
    details=_lines.Lines(),
    undoes=Ref("entry"),
)
