from django.contrib import admin
from django.http import HttpRequest

from common.catalogue import CatalogueAdmin
from spells.models import School, Spell


@admin.register(School)
class SchoolAdmin(CatalogueAdmin):
    exclude = ["book", "traits"]
    list_display = ["name", "summary", "book", "retired"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # the ten schools' relations form a closed ring


@admin.register(Spell)
class SpellAdmin(CatalogueAdmin):
    exclude = ["book", "traits"]
    list_display = ["name", "edition", "school", "casting_number", "book", "retired", "edited"]
    list_filter = ["edition", "school", "retired"]
