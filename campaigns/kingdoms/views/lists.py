"""Starting a campaign, and what its organiser defines."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import one_of
from campaigns.kingdoms.forms.lists import BuildingForm, FactionForm, RulesForm, StarterForm, TerritoryForm
from campaigns.kingdoms.models import Building, Faction, KingdomsCampaign, Territory
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.services import _previews, _starter, buildings, setup, territories
from campaigns.kingdoms.views._board import board as board
from campaigns.kingdoms.views.pages import for_members, for_organisers, may_edit, url_of
from campaigns.views.pages import act, done, page, while_running
from common.confirming import ask_first
from common.forms import Form, attempt, posted, succeeds
from common.once import once
from common.users import user_of

# More lists than this that nobody plays are folded away.
_MOST_UNFOLDED = 2


@login_required
@once
def create(request: HttpRequest) -> HttpResponse:
    form = StarterForm(posted(request))

    def start(data: dict[str, Any]) -> KingdomsCampaign:
        if form.is_blank:
            return setup.create_campaign(name=data["name"], by=user_of(request))
        return _starter.create_from_starter(by=user_of(request), **data)

    if campaign := attempt(form, start):
        return done(request, f"Created {campaign.name}.", campaign.get_absolute_url())
    return render(request, "kingdoms/create.html", {"form": form})


@for_organisers
@while_running
def rules(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    form = RulesForm(posted(request), rules=campaign.rules)
    if succeeds(form, lambda data: setup.set_rules(campaign=campaign, house_rules=data)):
        return done(request, "The rules are saved.", url_of("lists", campaign))
    return page(request, "rules", campaign, form=form)


@for_members
@require_safe
def lists(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    factions = campaign.factions.all()
    filled = [faction for faction in factions if faction.units or not faction.is_empty]
    played = set(campaign.kingdoms.filter(has_left=False).values_list("faction", flat=True))
    in_play = [faction for faction in filled if faction.pk in played]
    others = [faction for faction in filled if faction.pk not in played]
    is_long = len(others) > _MOST_UNFOLDED
    return page(
        request,
        "lists",
        campaign,
        may_edit=may_edit(request, campaign),
        shown=in_play if is_long else in_play + others,
        folded=others if is_long else [],
        empty=[faction for faction in factions if faction not in filled],
        buildings=Realm(campaign).buildings,
    )


def _define(
    request: HttpRequest,
    row: Faction | Building | Territory,
    form: Form,
    *,
    save: Callable[[dict[str, Any]], object],
    delete: Callable[[], None],
    back: str,
) -> HttpResponse:
    """One page adds, changes and removes each kind of thing."""
    noun, name = type(row).__name__.lower(), row.name
    if name and "delete" in request.POST:
        asking = ask_first(request, lambda: _previews.removing_definition(row), back=request.path)
        return asking or act(request, delete, f"{name} is removed.", back)
    if succeeds(form, save):
        return done(request, f"{row.name} is saved.", request.path if "another" in request.POST else back)
    template = "faction" if isinstance(row, Faction) else "definition"
    return page(request, template, row.campaign, form=form, noun=noun, name=name, back=back)


@for_organisers
@while_running
def faction(request: HttpRequest, campaign: KingdomsCampaign, faction_id: UUID | None = None) -> HttpResponse:
    row = one_of(campaign.factions.all(), pk=faction_id) if faction_id else Faction(campaign=campaign)
    form = FactionForm(posted(request), faction=row)
    return _define(
        request,
        row,
        form,
        save=lambda _: setup.save_faction(faction=row, **form.details()),
        delete=lambda: setup.delete_faction(faction=row),
        back=url_of("lists", campaign),
    )


@for_organisers
@while_running
def building(
    request: HttpRequest, campaign: KingdomsCampaign, building_id: UUID | None = None
) -> HttpResponse:
    row = one_of(campaign.buildings.all(), pk=building_id) if building_id else Building(campaign=campaign)
    return _define(
        request,
        row,
        BuildingForm(posted(request), building=row),
        save=lambda data: buildings.save_building(building=row, **data),
        delete=lambda: buildings.delete_building(building=row),
        back=url_of("lists", campaign),
    )


@for_organisers
@while_running
def territory(
    request: HttpRequest, campaign: KingdomsCampaign, territory_id: UUID | None = None
) -> HttpResponse:
    row = (
        one_of(campaign.territories.all(), pk=territory_id) if territory_id else Territory(campaign=campaign)
    )
    form = TerritoryForm(posted(request), territory=row)
    return _define(
        request,
        row,
        form,
        save=lambda _: territories.save_territory(territory=row, by=user_of(request), **form.details()),
        delete=lambda: territories.delete_territory(territory=row, by=user_of(request)),
        back=url_of("board", campaign),
    )
