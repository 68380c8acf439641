from django.contrib import admin
from django.core.management import call_command

from frostledger.accounts.models import User
from spells.models import Spell
from tests.support import pdf_pages, signed_in
from warbands.models import Entry, ItemType, SoldierType, Warband, WarbandRow
from warbands.printing.sheet import roster_sheet
from warbands.services.figures import hire_soldier


def test_loading_again_repairs_rows_but_keeps_the_hosts_edits(site):
    host = signed_in(User.objects.create_superuser("host"))
    fog = Spell.objects.get(edition=1, key="fog")
    form = {"name": "Mist", "school": fog.school_id, "casting_number": 9, "summary": "", "category": ""}
    assert host.post(f"/admin/spells/spell/{fog.pk}/change/", form).status_code == 302
    SoldierType.objects.filter(key="thug").update(price=1)
    count = Spell.objects.count()
    call_command("load_catalogue")
    assert Spell.objects.get(pk=fog.pk).name == "Mist"
    assert SoldierType.objects.get(edition=1, key="thug").price == 20
    assert Spell.objects.count() == count


def test_editing_the_catalogue_never_rewrites_a_warband(band):
    band.play(treasure=[(9, 1)], down={"Tracker": [1]})
    before = band.json
    ItemType.objects.update(name="Renamed", price=1, retired=True)
    SoldierType.objects.update(name="Renamed", fight=9, retired=True)
    Spell.objects.update(name="Renamed", casting_number=1)
    assert band.json == before
    assert "Hand Weapon (+1 Fight)" in " ".join(pdf_pages(roster_sheet(band.roster)))
    with band.refused("no soldier called"):
        band.do(hire_soldier, kind="Thug")
    band.play(treasure=[(9, 1)])
    assert "Renamed" in band.vault


def test_the_admin_is_no_way_round_the_journal(band):
    assert not [model for model in admin.site._registry if issubclass(model, Warband | WarbandRow | Entry)]
    host = signed_in(User.objects.create_superuser("host"))
    assert host.get(f"/admin/accounts/user/{band.by.pk}/delete/").status_code == 403
    assert host.get(band.url("roster")).status_code == 404
    for model in admin.site._registry:
        assert host.get(f"/admin/{model._meta.app_label}/{model._meta.model_name}/").status_code == 200
