from django.http import HttpRequest
from ninja import Router

from common.api import Body, Whole
from common.users import user_of
from warbands.access import warband_to_adjust
from warbands.api.answers import ConsequencesOut, RosterOut, roster_out
from warbands.api.requests import AwardIn, CasualtyIn
from warbands.rules.experience import Award
from warbands.services.corrections import Consequences, Correction, correct_game, preview_correction
from warbands.services.games import Casualty

router = Router(tags=["Corrections"])


class CorrectionIn(Body):
    """`game` is the warband's own number for it. A part left out stays as it was."""

    game: Whole
    reason: str
    void: bool = False
    tallies: dict[str, Whole] | None = None
    awards: list[AwardIn] | None = None
    casualties: list[CasualtyIn] | None = None

    def correction(self) -> Correction:
        return Correction(
            reason=self.reason,
            void=self.void,
            tallies=self.tallies,
            awards=None if self.awards is None else [Award(**dict(award)) for award in self.awards],
            casualties=None
            if self.casualties is None
            else [Casualty(c.figure, c.throw()) for c in self.casualties],
        )


@router.post("/{warband_id}/corrections/preview", response=ConsequencesOut)
def preview(request: HttpRequest, warband_id: str, body: CorrectionIn) -> Consequences:
    warband = warband_to_adjust(user_of(request), warband_id)
    return preview_correction(warband=warband, number=body.game, correction=body.correction())


@router.post("/{warband_id}/corrections", response=RosterOut)
def correct(request: HttpRequest, warband_id: str, body: CorrectionIn) -> RosterOut:
    warband = warband_to_adjust(user_of(request), warband_id)
    correct_game(warband=warband, number=body.game, correction=body.correction(), by=user_of(request))
    return roster_out(warband)
