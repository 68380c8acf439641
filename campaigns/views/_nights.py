"""Club night: who is coming, the tables, and who still owes a result."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import one_of, organises
from campaigns.models import Campaign, Round
from campaigns.rules._seating import Seating
from campaigns.season._loose_reports import loose_reports
from campaigns.season._nights import Night, current_round
from campaigns.services import _nights
from campaigns.services._joining import join_reports
from campaigns.services._nights import Pairing
from campaigns.views.pages import (
    done,
    for_members,
    for_members_of_any_kind,
    for_organisers_of_any_kind,
    page,
    url_of,
)
from common._chat_text import chat_block
from common.confirming import ask_first
from common.forms import next_url
from common.numbers import parse_whole_number
from common.once import RefusedRedirect
from common.refusals import Refusal
from common.text import listed
from common.users import user_of

_ANSWERS = {"in": True, "out": False, "": None}
_NOT_OURS = "The site could not read that form. Reload the page and try again."


def _round(campaign: Campaign, number: int) -> Round:
    return one_of(campaign.rounds.all(), number=number)


def _night_page(request: HttpRequest, campaign: Campaign, round_: Round) -> HttpResponse:
    night, user = Night(round_), user_of(request)
    if "screen" in request.GET:
        return page(request, "screen", campaign, night=night, round=round_)
    mine = [one for one in night.presences if one.member.owner == user and not one.member.kept_for]
    answering = night.presences if organises(user, campaign) else mine
    return page(
        request,
        "night",
        campaign,
        night=night,
        round=round_,
        answers=[(one.member, one.coming) for one in mine],
        own_games={one.game.id for one in mine if one.game},
        loose=loose_reports(campaign, {one.member.id for one in answering}),
        chat_text=chat_block(night.chat_lines()),
    )


@for_members_of_any_kind
@require_safe
def tonight(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The one address that a club can keep for its projector."""
    if round_ := current_round(campaign):
        return _night_page(request, campaign, round_)
    return page(request, "no_night", campaign)


@for_members_of_any_kind
@require_safe
def night(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    return _night_page(request, campaign, _round(campaign, round_number))


def _id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Refusal(_NOT_OURS) from None


def _how(sent: object) -> Pairing:
    return next((how for how in Pairing if how == sent), Pairing.HERE)


def _answers(sent: QueryDict) -> dict[UUID, bool | None]:
    """Only those that were changed on the page, so that a stale register overwrites nobody's own answer."""
    answers = {}
    for name in sent:
        key = name.removeprefix("coming-")
        if key != name and sent[name] != sent.get(f"was-{key}"):
            if (answer := str(sent[name])) not in _ANSWERS:
                raise Refusal(_NOT_OURS)
            answers[_id(key)] = _ANSWERS[answer]
    return answers


@for_members_of_any_kind
@require_POST
def attendance(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_, user = _round(campaign, round_number), user_of(request)
    back = next_url(request) or round_.get_absolute_url()
    try:
        with transaction.atomic():
            _nights.say_who_is_coming(round_=round_, answers=(answers := _answers(request.POST)), by=user)
            if "pair" in request.POST and organises(user, campaign):
                how = _how(request.POST["pair"])
                if _nights.preview_pairing(round_=round_, how=how).going:
                    return redirect(f"{url_of('pair', campaign, round_number)}?how={how}")
                return _pair(request, round_, how)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(back)
    said = {True: "You are in for", False: "You are out of", None: "You have not answered for"}
    is_own = len(answers) == 1 and "register" not in request.POST
    return done(request, f"{said[answers.popitem()[1]]} round {round_number}." if is_own else "Saved.", back)


@for_organisers_of_any_kind
@transaction.atomic
def pair(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_ = _round(campaign, round_number)
    back, how = round_.get_absolute_url(), _how((request.POST or request.GET).get("how"))
    if asking := ask_first(request, lambda: _nights.preview_pairing(round_=round_, how=how), back=back):
        return asking
    try:
        return _pair(request, round_, how)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(back)


def _pair(request: HttpRequest, round_: Round, how: Pairing) -> HttpResponse:
    seating = _nights.pair_those_here(round_=round_, how=how, by=user_of(request))
    return done(request, _what_changed(seating, Night(round_)), round_.get_absolute_url())


def _what_changed(seating: Seating, night: Night) -> str:
    players = {one.member.id: one.member.player for one in night.presences}
    if len(seating.tables) == len(night.games) > 0:
        sentences = [f"Round {night.round.number} is paired."]
    else:
        sentences = [
            f"Table {table.number}: {' v '.join(players[key] for key in table.members)}."
            for table in sorted(seating.tables, key=lambda table: table.number)
        ]
    if seating.left_over:
        sentences.append(f"There is nobody left to play {listed(players[key] for key in seating.left_over)}.")
    return " ".join(sentences) or "Everyone who is here has a table."


@for_members
@require_POST
def join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """`reports` holds two or more, each as a warband's id and its number for the game."""
    try:
        named = (each.partition("/") for each in request.POST.get("reports", "").split())
        reports = [(_id(warband), parse_whole_number(number)) for warband, _, number in named]
        game = join_reports(campaign=campaign, reports=reports, by=user_of(request))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(campaign.get_absolute_url())
    waiting = [side.player for side in campaign.its_kind.games(campaign, pk=game.pk)[0].owing]
    message = (
        f"The reports will count as one game once {listed(waiting)} confirms it."
        if waiting
        else "The reports now count as one game."
    )
    return done(request, message, game.get_absolute_url())
