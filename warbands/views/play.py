"""The companion. Its script draws the page from `_setup`, and keeps working when the network does not."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from common import quotas
from common.refusals import Refusal
from common.text import fold
from common.users import user_of
from warbands.forms.play import TAPS_AT_ONCE, read_batch
from warbands.meetings import clubmates
from warbands.models import Play, Warband
from warbands.roster.fighters import creature, fighter
from warbands.rules import play as of_play
from warbands.rules.rulebook import TOOK_PART
from warbands.rules.scenarios import scoring
from warbands.services import play as service
from warbands.services.games import awards_on_offer, scenario_named
from warbands.state import State
from warbands.views.pages import editing, page, reporting

_RULES = (
    "xp_cap_per_game",
    "central_treasure_reroll",
    "loose_treasure_roll",
    "health_to_empower",
    "max_support_bonus",
    "support_cancels_out",
    "max_roll_bonus",
    "critical_hits",
    "wounded_at",
)


def _rival(warband: Warband) -> dict[str, Any]:
    state = State(warband)
    return {
        "id": warband.pk,
        "name": warband.name,
        "figures": [asdict(fighter(state, f, with_spells=False)) for f in state.fielded],
    }


def _setup(state: State, play: Play) -> dict[str, Any]:
    warband, scenario = state.warband, scenario_named(state, play.scenario)[1]
    rules = scoring(state.rules, scenario, usual=warband.rules)
    wizard_plays = state.wizard in state.fielded
    awards = awards_on_offer(state, scenario)
    return {
        "id": play.pk,
        "name": warband.name,
        "players": play.players,
        "treasures": rules.table_treasures + rules.treasures_per_player * play.players,
        "urls": {
            name: reverse(f"warbands:{name}", args=[warband.pk])
            for name in ("taps", "post_game", "play_worker")
        },
        "taps": list(play.taps.values_list("body", flat=True)),
        "taps_at_once": TAPS_AT_ONCE,
        "figures": [asdict(fighter(state, figure)) for figure in state.fielded],
        "creatures": [
            asdict(creature(state, kind))
            for kind in state.catalogue.soldiers
            if not (kind.for_hire or kind.effects.captain)
        ],
        "rivals": [_rival(other) for other in clubmates(warband) if str(other.pk) in play.rivals],
        "rules": {name: getattr(rules, name) for name in _RULES}
        | {
            "support_bonus": of_play.SUPPORT_BONUS,
            "wounded_penalty": of_play.WOUNDED_PENALTY,
            "treasure_fight": of_play.TREASURE_FIGHT,
            "failure_damage": of_play.FAILURE_DAMAGE,
            "phases": list(of_play.PHASES.items()),
            "actions": of_play.ACTIONS,
            "set_up": of_play.set_up(rules),
            "last_side_takes": of_play.last_side_takes(rules),
            "modifiers": {modifier.key: asdict(modifier) for modifier in of_play.shooting_modifiers(rules)},
            "weapons": [
                {"name": name, **asdict(gear)} for name, gear in rules.gear.items() if not gear.is_armour
            ],
        },
        "xp_for_playing": rules.xp[TOOK_PART].each * wizard_plays,
        "tallies": [
            *(
                {
                    "key": f"tally/{key}",
                    "label": line.label,
                    "terms": line.terms,
                    "each": line.each,
                    "most_xp": line.max_per_game,
                }
                for key, line in rules.tallies(wizard_plays=wizard_plays).items()
            ),
            *(
                {
                    "key": f"claim/{fold(award.label)}",
                    "label": award.label,
                    "terms": award.terms,
                    "each": award.xp,
                    "most": award.most,
                }
                for award in awards
            ),
        ],
    }


@reporting
@never_cache
@ensure_csrf_cookie
@require_safe
def companion(request: HttpRequest, warband: Warband) -> HttpResponse:
    if (play := service.current_play(warband)) is None:
        return redirect("warbands:before_game", warband.pk)
    return page(request, "play", warband, play=play, setup=_setup(State(warband), play))


@reporting
@require_POST
@quotas.paces_itself
def taps(request: HttpRequest, warband: Warband) -> HttpResponse:
    try:
        batch = read_batch(request.body)
        if batch.taps:
            quotas.pace(user_of(request), request)
        play = service.book_taps(warband=warband, play_id=batch.play, taps=batch.taps)
    except Refusal as refusal:
        return JsonResponse({"detail": refusal.message}, status=refusal.status)
    return JsonResponse(
        {"taps": list(play.taps.filter(position__gte=batch.have).values_list("body", flat=True))}
    )


@editing
@require_POST
def discard(request: HttpRequest, warband: Warband) -> HttpResponse:
    service.discard_play(warband=warband)
    messages.success(request, "The game in progress is thrown away.")
    return redirect("warbands:before_game", warband.pk)


@reporting
@require_safe
def worker(request: HttpRequest, warband: Warband) -> HttpResponse:
    """A service worker looks after only the addresses below its own, so it is served from here."""
    return render(request, "warbands/play_worker.js", content_type="text/javascript")
