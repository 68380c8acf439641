from django.http import HttpRequest
from ninja import Router

from common.api import Body
from warbands.api.actions import perform
from warbands.api.answers import RosterOut
from warbands.services import captains, succession

router = Router(tags=["Captains and successors"])


class CaptainIn(Body):
    name: str = ""
    bonus: str
    tricks: list[str]


class CaptainLevelIn(Body):
    choice: str


class NewWizardIn(Body):
    wizard: str = ""
    school: str
    spells: list[str]
    inherit: bool = False


@router.post("/{warband_id}/captain", response=RosterOut)
def hire_captain(request: HttpRequest, warband_id: str, body: CaptainIn) -> RosterOut:
    """`bonus` is the stat that starts higher."""
    return perform(request, warband_id, captains.hire_captain, **dict(body))


@router.post("/{warband_id}/captain/levels", response=RosterOut)
def advance_captain(request: HttpRequest, warband_id: str, body: CaptainLevelIn) -> RosterOut:
    """`choice` is a stat or a trick."""
    return perform(request, warband_id, captains.advance_captain, choice=body.choice)


@router.post("/{warband_id}/promotion", response=RosterOut)
def promote_apprentice(request: HttpRequest, warband_id: str) -> RosterOut:
    return perform(request, warband_id, succession.promote_apprentice)


@router.post("/{warband_id}/wizard", response=RosterOut)
def replace_wizard(request: HttpRequest, warband_id: str, body: NewWizardIn) -> RosterOut:
    """After the wizard's death: a fresh start or, where the house rules allow `inherit`, an heir."""
    return perform(request, warband_id, succession.replace_wizard, **dict(body))
