"""The catalogue only. Warbands are left out on purpose: every change to one goes through its journal."""

from django.contrib import admin

from common.catalogue import CatalogueAdmin
from warbands.models import Creature, DiceTable, ItemType, RiteType, Scenario, SoldierType


@admin.register(SoldierType)
class SoldierTypeAdmin(CatalogueAdmin):
    list_display = ["name", "edition", "price", "book", "retired", "edited"]
    list_filter = ["edition", "book", "retired"]


@admin.register(ItemType)
class ItemTypeAdmin(CatalogueAdmin):
    list_display = ["name", "edition", "kind", "price", "sale_price", "book", "retired", "edited"]
    list_filter = ["edition", "kind", "book", "retired"]


@admin.register(Scenario, Creature, DiceTable, RiteType)
class ScenarioAdmin(CatalogueAdmin):
    """Also for the other entries whose traits say nearly everything."""

    exclude = ["book"]
    list_display = ["name", "edition", "book", "retired", "edited"]
    list_filter = ["edition", "book", "retired"]
