"""What the books let a warband do between games."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from common.forms import attempt, posted
from common.refusals import Refusal
from common.users import user_of
from warbands.forms._rites import RiteForm
from warbands.forms.dice import DicePanel
from warbands.models import Action, Figure, Warband
from warbands.roster._rite_offers import RiteOffer, find_offer, rite_offers
from warbands.roster._rites import cannot_choose, gold_for
from warbands.roster.offers import for_sale
from warbands.rules._describing import describe
from warbands.rules.lines import LineKind
from warbands.services._undertakings import Wish, carry_out, undertake
from warbands.services.journal import Change
from warbands.state import State
from warbands.views.pages import booked, editing, page, refused


@editing
@require_safe
def between_games(request: HttpRequest, warband: Warband) -> HttpResponse:
    state = State(warband)
    offers = [for_sale(state, o, gold_for(state, o.plan(None)), o.closed) for o in rite_offers(state)]
    since = warband.entries.standing().filter(action=Action.PREPARATION, game=warband.games_played)
    return page(
        request,
        "between_games",
        warband,
        ready=[offer for offer in offers if not offer.thing.closed],
        closed=[offer for offer in offers if offer.thing.closed],
        counters=sorted(state.counters.items()),
        done=[line for entry in since.defer("changes") for line in entry.lines if line.kind == LineKind.RITE],
    )


@editing
def rite(request: HttpRequest, warband: Warband, key: str) -> HttpResponse:
    state, data = State(warband), posted(request) or request.GET
    try:
        offer = find_offer(state, key)
    except Refusal as refusal:  # Back leads here once an item is used up
        return refused(request, refusal, warband, "between_games")
    subject = _subject(offer, data.get("figure", ""))
    form = RiteForm(posted(request), rite=offer.rite)
    dice = DicePanel(data, "rolls", title=offer.name, first_roll="Your roll", blind=True)
    chosen = [name for place in range(len(offer.rite.choose)) if (name := data.get(f"choose-{place}"))]
    asked: dict[str, Any] = {"rite": key, "figure": data.get("figure", ""), "choose": chosen}
    asked |= {"throw": dice.throw, "dice": data.get("dice", "")}

    _find_next_dice(warband, offer, Wish(gold=0, **asked), dice)
    if "confirm" in request.POST and not dice.error:
        by = user_of(request)
        if entry := attempt(
            form, lambda typed: undertake(warband=warband, wish=Wish(**asked, **typed), by=by)
        ):
            return booked(request, entry, "between_games")
    met = [] if offer.closed else ["needs"]  # a requirement that is met would read as a refusal
    return page(
        request,
        "rite",
        warband,
        offer=offer,
        terms=describe(offer.rite, without=["subject", "choose", "repeats", *met]),
        subject=subject,
        gold=gold_for(state, offer.plan(subject)),
        groups=[_choices(state, offer, group, subject) for group in offer.rite.choose] if subject else [],
        chosen=chosen,
        form=form,
        panel=dice if offer.needs is not None or offer.rite.rolls_further else None,
    )


def _find_next_dice(warband: Warband, offer: RiteOffer, wish: Wish, dice: DicePanel) -> None:
    """A refused preview still has the dice as far as it got. Only a confirmed try is told of the refusal."""
    preview = Change(warband, Action.PREPARATION)
    with suppress(Refusal):
        carry_out(preview, wish)
    dice.follow(preview, offer.dice_name)


def _subject(offer: RiteOffer, wanted: str) -> Figure | None:
    able = [figure for figure, closed in offer.subjects if not closed]
    if offer.rite.subject in ("wizard", "bearer"):
        return next(iter(able), None)
    return next((figure for figure in able if str(figure.pk) == wanted), None)


def _choices(state: State, offer: RiteOffer, group: str, subject: Figure) -> dict[str, Any]:
    offers = [
        for_sale(state, kind, kind.price or 0, cannot_choose(state, offer.rite, kind, subject))
        for kind in state.catalogue.group(group)
    ]
    return {
        "name": group,
        "open": [each for each in offers if not each.closed],
        "closed": [each for each in offers if each.closed],
    }
