from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Body as JsonBody
from ninja import Router
from pydantic import BaseModel

from common.api import Body
from common.catalogue import EditionEntry
from common.confirming import Loss
from common.downloads import download
from common.users import user_of
from warbands.access import entry_in, library_to_edit, warband_to_read, warband_with_own_rules
from warbands.models import RulesRevision
from warbands.rules.settings import compare_with_book
from warbands.rules.traits import ScenarioAward
from warbands.services import _swapping
from warbands.services import library as content
from warbands.services._club_numbers import compare_numbers
from warbands.services._scenarios import creature_awards
from warbands.services.games import awards_on_offer
from warbands.services.house_rules import set_house_rules
from warbands.state import State
from warbands.transfer import _packs

router = Router(tags=["House rules and custom content"])


class RulesIn(Body):
    house_rules: dict[str, Any] = {}
    preset: str = ""


class DifferenceOut(BaseModel):
    rule: str
    book: str
    ours: str


class RulesOut(BaseModel):
    edition: int
    house_rules: dict[str, Any]
    differences: list[DifferenceOut]
    library: UUID


class ScenarioOut(BaseModel):
    name: str
    awards: list[ScenarioAward]


class ContentOut(BaseModel):
    key: str
    retired: bool
    definition: dict[str, Any]


def rules_out(revision: RulesRevision) -> RulesOut:
    rows = [row for row in compare_with_book(revision.rules) if row.differs] + compare_numbers(revision.rules)
    return RulesOut(
        edition=revision.edition,
        house_rules=revision.house_rules,
        differences=[DifferenceOut(rule=row.label, book=row.book, ours=row.ours) for row in rows],
        library=revision.library_id,
    )


def _content_out(entry: EditionEntry) -> ContentOut:
    return ContentOut(key=entry.key, retired=entry.retired, definition=entry.definition or {})


@router.get("/warbands/{warband_id}/rules", response=RulesOut)
def get_rules(request: HttpRequest, warband_id: str) -> RulesOut:
    return rules_out(warband_to_read(user_of(request), warband_id).revision)


@router.put("/warbands/{warband_id}/rules", response=RulesOut)
def set_rules(request: HttpRequest, warband_id: str, body: RulesIn) -> RulesOut:
    """Replaces a lone warband's house rules as a whole."""
    warband = warband_with_own_rules(user_of(request), warband_id)
    set_house_rules(warband=warband, by=user_of(request), **dict(body))
    return rules_out(warband.revision)


@router.get("/warbands/{warband_id}/scenarios", response=list[ScenarioOut])
def list_scenarios(request: HttpRequest, warband_id: str) -> list[ScenarioOut]:
    state = State(warband_to_read(user_of(request), warband_id))
    kills = creature_awards(state, besides=state.rules.bounties)
    return [
        ScenarioOut(name=s.name, awards=[*awards_on_offer(state, s.effects), *kills])
        for s in state.catalogue.scenarios
    ]


@router.get("/libraries/{library_id}", response=dict[str, list[ContentOut]])
def get_library(request: HttpRequest, library_id: str) -> dict[str, list[ContentOut]]:
    library = library_to_edit(user_of(request), library_id)
    return {
        name: [_content_out(entry) for entry in kind.entries(library)] for name, kind in content.KINDS.items()
    }


@router.get("/libraries/{library_id}/pack")
def take_pack_out(request: HttpRequest, library_id: str) -> HttpResponse:
    pack = _packs.export_pack(library_to_edit(user_of(request), library_id))
    return download(pack, title="Frostledger pack", kind="json")


@router.post("/libraries/{library_id}/pack", response=_packs.Unpacked)
def bring_pack_in(request: HttpRequest, library_id: str, replace: bool = False) -> _packs.Unpacked:
    """The pack's bytes are the body. With `replace`, its entries replace the library's of the same name."""
    user = user_of(request)
    library = library_to_edit(user, library_id)
    return _packs.import_pack(
        library=library, data=request.read(_packs.MAX_BYTES + 1), replace=replace, by=user
    )


@router.post("/libraries/{library_id}/{shelf}", response=ContentOut)
def add_content(
    request: HttpRequest, library_id: str, shelf: str, body: JsonBody[dict[str, Any]]
) -> ContentOut:
    """`shelf` is soldiers, items, holdings, spells, scenarios, creatures or tables."""
    library = library_to_edit(user_of(request), library_id)
    return _content_out(content.define(library=library, kind=content.kind_named(shelf), values=body))


@router.put("/libraries/{library_id}/{shelf}/{key}", response=ContentOut)
def change_content(
    request: HttpRequest, library_id: str, shelf: str, key: str, body: JsonBody[dict[str, Any]]
) -> ContentOut:
    """Replaces its definition, and offers it again if it was retired."""
    library, kind = library_to_edit(user_of(request), library_id), content.kind_named(shelf)
    entry = entry_in(kind.entries(library), key)
    entry.retired = False
    return _content_out(content.define(library=library, kind=kind, values=body, entry=entry))


@router.delete("/libraries/{library_id}/{shelf}/{key}", response=ContentOut)
def retire_content(request: HttpRequest, library_id: str, shelf: str, key: str) -> ContentOut:
    library, kind = library_to_edit(user_of(request), library_id), content.kind_named(shelf)
    entry = entry_in(kind.entries(library), key)
    content.set_retired(library=library, kind=kind, entry=entry, retired=True)
    return _content_out(entry)


@router.get("/libraries/{library_id}/{shelf}/{key}/swap", response=Loss)
def preview_swap(request: HttpRequest, library_id: str, shelf: str, key: str) -> Loss:
    """What swapping it for a book's entry of the same name would change."""
    library, kind = library_to_edit(user_of(request), library_id), content.kind_named(shelf)
    return _swapping.preview_swap(library=library, kind=kind, entry=entry_in(kind.entries(library), key))


@router.post("/libraries/{library_id}/{shelf}/{key}/swap", response=ContentOut)
def swap_content(request: HttpRequest, library_id: str, shelf: str, key: str) -> ContentOut:
    """Retires it, and gives each warband that has it the book's entry of the same name."""
    library, kind = library_to_edit(user_of(request), library_id), content.kind_named(shelf)
    entry = entry_in(kind.entries(library), key)
    _swapping.swap(library=library, kind=kind, entry=entry, by=user_of(request))
    return _content_out(entry)
