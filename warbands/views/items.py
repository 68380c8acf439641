"""The vault, the shop and the base."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from common._names import search
from common.confirming import ask_first
from common.forms import attempt, posted
from common.users import user_of
from spells.models import Spell
from warbands.forms.rolls import RollsForm
from warbands.models import ItemKind, ItemType, Role, Warband
from warbands.roster._item_summary import item_summary
from warbands.roster._piles import likeness, piles_of
from warbands.roster.build import roster_of
from warbands.roster.kit import cannot_carry
from warbands.roster.offers import SHOP_KINDS, ForSale, black_market, item_offers
from warbands.roster.prices import cannot_buy_spell, cannot_sell, sale_price
from warbands.rules._describing import describe
from warbands.services import bases, consumables, items
from warbands.services._taking_up import changed_names, updates_for
from warbands.state import State
from warbands.views.pages import act, booked, editing, page, reading

_SHELVES = {
    ItemKind.POTION: "Potions",
    ItemKind.WEAPON: "Magic weapons",
    ItemKind.ARMOUR: "Magic armour",
    ItemKind.MAGIC_ITEM: "Magic items",
}


@reading
@require_safe
def vault(request: HttpRequest, warband: Warband) -> HttpResponse:
    roster = roster_of(warband)
    return page(
        request,
        "vault",
        warband,
        roster=roster,
        updates=changed_names(warband),
        carriers=[card for card in roster.figures if card.items],
    )


@editing
def item(request: HttpRequest, warband: Warband, item_id: UUID) -> HttpResponse:
    if "figure" in request.POST:
        return act(
            request, warband, items.carry, then="vault", item=item_id, figure=request.POST["figure"] or None
        )
    for button, service in {
        "sell": items.sell,
        "discard": items.discard,
        "spent": consumables.mark_used,
    }.items():
        if button in request.POST:
            return act(request, warband, service, then="vault", item=item_id)
    state = State(warband)
    if (row := next((owned for owned in state.items if owned.pk == item_id), None)) is None:
        return redirect("warbands:vault", warband.pk)  # as Back leads here after a sale
    rolls = RollsForm(posted(request), labels=["Your Will roll"] if row.effects.use == "dreams" else [])
    choice = request.POST.get("use", "")
    if entry := attempt(
        rolls,
        lambda _: consumables.use_item(
            warband=warband, item=item_id, choice=choice, throw=rolls.throw(), by=user_of(request)
        ),
    ):
        return booked(request, entry)
    carriers = [] if row.kind == ItemKind.GRIMOIRE else [f for f in state.figures if f.role != Role.SUMMONED]
    return page(
        request,
        "item",
        warband,
        item=row,
        summary=item_summary(row, state.rules),
        copies=[likeness(other) for other in state.items if other.carrier_id == row.carrier_id].count(
            likeness(row)
        ),
        updates=[u.entry.name for u in updates_for(state) if u.entry.key == row.source_key],
        carrier=state.figure(row.carrier_id) if row.carrier_id else None,
        carriers=sorted(
            ((f, cannot_carry(state, f, row)) for f in carriers), key=lambda offer: bool(offer[1])
        ),
        uses=consumables.uses_between_games(state, row),
        rolls=rolls,
        cannot_sell=cannot_sell(state, row),
        sale_price=sale_price(state, row),
        terms=describe(row.effects) if row.source and row.source.book else [],
        has_rites=row.is_locked or row.effects.rites,
    )


@editing
def shop(request: HttpRequest, warband: Warband) -> HttpResponse:
    if "offer" in request.POST:
        return act(request, warband, items.buy_offer, then="shop", offer=request.POST["offer"])
    rolls = RollsForm(posted(request), labels=["Spell row", "Spell column"])
    wanted = {"item": request.POST.get("item", ""), "spell": request.POST.get("spell", "")}
    if entry := attempt(
        rolls, lambda _: items.buy(warband=warband, throw=rolls.throw(), by=user_of(request), **wanted)
    ):
        return booked(request, entry, f"{request.path}?{urlencode({'after': wanted['item']})}")
    state = State(warband)
    offers = [
        o for o in item_offers(state, *SHOP_KINDS) if o.thing.library_id or not state.rules.black_market_rolls
    ]
    spells = [spell for spell in state.catalogue.spells if not cannot_buy_spell(state, spell)]
    if query := request.GET.get("q", "").strip():
        offers = _searched(query, offers, spells)
    just_bought = state.catalogue.items.get(request.GET.get("after", ""))
    plain = [offer for offer in offers if not offer.thing.names_a_spell]
    return page(
        request,
        "shop",
        warband,
        market=black_market(state),
        shelves=[
            (kind, title, [o for o in plain if o.thing.kind == kind])
            for kind, title in _SHELVES.items()
            if plain
        ],
        for_a_spell=[offer for offer in offers if offer.thing.names_a_spell],
        spells=[(spell, bool(state.known(spell.pk))) for spell in spells],
        query=query,
        has_stock=bool(offers or query),
        rolls=rolls,
        wanted=wanted,
        open_shelf=just_bought and just_bought.kind,
    )


def _searched(query: str, offers: list[ForSale[ItemType]], spells: list[Spell]) -> list[ForSale[ItemType]]:
    """A spell's name finds the scrolls and grimoires."""
    spell_names = " ".join(spell.name for spell in spells)
    return search(
        query,
        offers,
        names=lambda offer: [offer.thing.name, *offer.thing.aliases],
        about=lambda o: f"{o.thing.summary} {o.thing.book} {spell_names * o.thing.names_a_spell}",
    )


@editing
def base(request: HttpRequest, warband: Warband) -> HttpResponse:
    if "item" in request.POST:
        return act(request, warband, items.buy, then="base", item=request.POST["item"])
    if request.method == "POST":
        location = request.POST.get("location", "")
        preview = partial(bases.preview_move, warband=warband, location=location)
        return ask_first(request, preview, back=request.get_full_path()) or act(
            request, warband, bases.move_to_base, then="base", location=location
        )
    state = State(warband)
    return page(
        request,
        "base_page",
        warband,
        base=state.base,
        holdings=piles_of(sorted(state.holdings, key=lambda held: held.kind), state.rules),
        would_lose=[held.name for held in bases.left_behind(state) if held.kind == ItemKind.RESOURCE],
        resources=item_offers(state, ItemKind.RESOURCE),
        locations=bases.base_offers(state),
    )
