from typing import Any
from uuid import UUID

from django import template

from campaigns.models import Campaign

register = template.Library()


@register.inclusion_tag("campaigns/parts/fortunes.html")
def fortunes_of(campaign: Campaign, game_id: UUID) -> dict[str, Any]:
    """Say who fell and what was found in a game or battle. It draws nothing if there is nothing to tell."""
    kind = campaign.its_kind
    sides = [side for game in kind.games(campaign, pk=game_id) for side in game.sides if side.member]
    annals = kind.annals(campaign)
    theirs = annals.fortunes([side.member for side in sides if side.member])
    fortunes = {each.member: each for each in theirs if each.game == game_id and not each.is_uneventful}
    told = [(side, fortunes[side.member]) for side in sides if side.member in fortunes]
    return {"words": annals.words, "sides": told}
