from warbands.models.catalogue import (
    ATTACHED,
    HOLDINGS,
    INTANGIBLE,
    Creature,
    DiceTable,
    ItemKind,
    ItemType,
    RiteType,
    Scenario,
    SoldierType,
)
from warbands.models.figures import Advance, Departure, Figure, Injury, Photo, Role
from warbands.models.games import Mark, Marker, Report, Treasure
from warbands.models.journal import Action, Entry, Line, Variant
from warbands.models.play import Match, Play, PlayTap, Seat
from warbands.models.possessions import Item, KnownSpell, MarketOffer
from warbands.models.warband import RulesRevision, Warband, WarbandPortrait, WarbandRow

__all__ = [
    "ATTACHED",
    "HOLDINGS",
    "INTANGIBLE",
    "Action",
    "Advance",
    "Creature",
    "Departure",
    "DiceTable",
    "Entry",
    "Figure",
    "Injury",
    "Item",
    "ItemKind",
    "ItemType",
    "KnownSpell",
    "Line",
    "Mark",
    "Marker",
    "MarketOffer",
    "Match",
    "Photo",
    "Play",
    "PlayTap",
    "Report",
    "RiteType",
    "Role",
    "RulesRevision",
    "Scenario",
    "Seat",
    "SoldierType",
    "Treasure",
    "Variant",
    "Warband",
    "WarbandPortrait",
    "WarbandRow",
]
