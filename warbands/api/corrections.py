from datetime import date

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from common.api import Body, Whole
from common.users import user_of
from warbands.access import warband_to_adjust
from warbands.api.answers import ConsequencesOut, RosterOut, roster_out
from warbands.api.requests import AttemptIn, AwardIn, BaseRollIn, CasualtyIn, FurtherIn, GameIn, TreasureIn
from warbands.rules.experience import Award
from warbands.services.corrections import Consequences, Correction, correct_game, preview_correction
from warbands.services.games import Casualty

router = Router(tags=["Corrections"])

_FIRST_PARTS = ("game", "reason", "void", "tallies", "awards", "casualties")


class CorrectionIn(Body):
    """`game` is the warband's own number for it. The parts are a post-game's, and one left out stays."""

    game: Whole
    reason: str
    void: bool = False
    tallies: dict[str, Whole] | None = None
    awards: list[AwardIn] | None = None
    casualties: list[CasualtyIn] | None = None
    treasure: list[TreasureIn | None] | None = None
    scenario: str | None = None
    played_on: date | None = None
    scenario_awards: dict[str, Whole] | None = None
    award_xp: dict[str, Whole] | None = None
    used: dict[str, Whole] | None = None
    captain_kills: Whole | None = None
    captain_caster_kills: Whole | None = None
    kills: dict[str, Whole] | None = Field(None, max_length=1000)
    treasure_carried: dict[str, Whole] | None = Field(None, max_length=1000)
    spells: list[AttemptIn] | None = Field(None, max_length=100)
    central: bool | None = None
    base: BaseRollIn | None = None
    market: list[TreasureIn] | None = None
    further: dict[str, FurtherIn] | None = None

    def correction(self) -> Correction:
        others = {name: value for name, value in self if value is not None and name not in _FIRST_PARTS}
        game = GameIn(**others).post_game()
        return Correction(
            reason=self.reason,
            void=self.void,
            tallies=self.tallies,
            awards=None if self.awards is None else [Award(**dict(award)) for award in self.awards],
            casualties=None
            if self.casualties is None
            else [Casualty(c.figure, c.throw()) for c in self.casualties],
            others={name: getattr(game, name) for name in others},
        )


@router.post("/{warband_id}/corrections/preview", response=ConsequencesOut)
def preview(request: HttpRequest, warband_id: str, body: CorrectionIn) -> Consequences:
    warband = warband_to_adjust(user_of(request), warband_id)
    return preview_correction(
        warband=warband, number=body.game, correction=body.correction(), by=user_of(request)
    )


@router.post("/{warband_id}/corrections", response=RosterOut)
def correct(request: HttpRequest, warband_id: str, body: CorrectionIn) -> RosterOut:
    warband = warband_to_adjust(user_of(request), warband_id)
    correct_game(warband=warband, number=body.game, correction=body.correction(), by=user_of(request))
    return roster_out(warband)
