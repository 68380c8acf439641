"""What ending a campaign would leave unfinished."""

from campaigns.models import Campaign
from campaigns.rules._summaries import GameSummary, Stage
from campaigns.services.setup import why_closed
from common.confirming import Loss
from common.refusals import Refusal

_UNFINISHED = {Stage.AWAITED: "awaits a report", Stage.TO_PLAY: "is yet to be played"}


def unfinished_games(campaign: Campaign) -> list[GameSummary]:
    return [game for game in campaign.its_kind.games(campaign) if game.stage in _UNFINISHED]


def preview_ending(*, campaign: Campaign) -> Loss:
    if closed := why_closed(campaign):
        raise Refusal(closed)
    going = [
        f"The chance to report {game.title}{_in_round(game)}, which {_UNFINISHED[game.stage]}"
        for game in unfinished_games(campaign)
    ]
    staying = ["The standings, and every report so far"]
    if going:
        staying.append(f"Each unreported {campaign.its_kind.game_word}. Reopen the campaign to report it")
    return Loss(question=f"End {campaign.name}?", action="End the campaign", going=going, staying=staying)


def _in_round(game: GameSummary) -> str:
    return f" in round {game.round_number}" if game.round_number else ""
