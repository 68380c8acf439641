from warbands.models.catalogue import ItemKind, ItemType, SoldierType
from warbands.models.figures import Advance, Departure, Figure, Injury, Role
from warbands.models.games import Report, Treasure
from warbands.models.journal import Action, Entry, Line
from warbands.models.possessions import Item, KnownSpell
from warbands.models.warband import RulesRevision, Warband, WarbandRow

__all__ = [
    "Action",
    "Advance",
    "Departure",
    "Entry",
    "Figure",
    "Injury",
    "Item",
    "ItemKind",
    "ItemType",
    "KnownSpell",
    "Line",
    "Report",
    "Role",
    "RulesRevision",
    "SoldierType",
    "Treasure",
    "Warband",
    "WarbandRow",
]
