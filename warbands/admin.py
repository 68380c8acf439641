"""The catalogue only. Warbands are left out on purpose: every change to one goes through its journal."""

from django.contrib import admin

from common.catalogue import CatalogueAdmin
from warbands.models import ItemType, Scenario, SoldierType


@admin.register(SoldierType)
class SoldierTypeAdmin(CatalogueAdmin):
    list_display = ["name", "edition", "price", "retired", "edited"]
    list_filter = ["edition", "retired"]


@admin.register(ItemType)
class ItemTypeAdmin(CatalogueAdmin):
    list_display = ["name", "edition", "kind", "price", "sale_price", "retired", "edited"]
    list_filter = ["edition", "kind", "retired"]


@admin.register(Scenario)
class ScenarioAdmin(CatalogueAdmin):
    exclude = ["book"]
    list_display = ["name", "edition", "retired", "edited"]
    list_filter = ["edition", "retired"]
