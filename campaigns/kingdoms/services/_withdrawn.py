"""Keeping a withdrawn report until it is reinstated or discarded. The caller holds the campaign's lock.

It stays on its battle. When the battle is reported afresh it moves to its deed, which keeps its place.
"""

from datetime import date, datetime

from campaigns.kingdoms.models import Battle, ChangeKind, Deed, Ending, Outcome
from campaigns.kingdoms.rules.combat import Role
from campaigns.kingdoms.services._notes import note
from common.api import Body
from common.users import User


class ReplacedReport(Body):
    outcome: Outcome
    ending: Ending
    lost: dict[Role, list[int]]
    played_on: date | None
    story: str
    reported_at: datetime


def can_be_reinstated(battle: Battle) -> bool:
    return bool(battle.withdrawn_outcome or battle.replaced_deeds.all())


def set_aside(battle: Battle) -> None:
    """Make way for a fresh report."""
    deed = Deed.objects.filter(battle=battle)
    if not battle.withdrawn_outcome:
        deed.delete()  # an edited file may have left one, which decides nothing
        return
    report = {
        "outcome": battle.withdrawn_outcome,
        "ending": battle.ending,
        "lost": {role: force.lost for role, force in battle.sides.items()},
        "played_on": battle.played_on,
        "story": battle.story,
        "reported_at": battle.reported_at,
    }
    values = ReplacedReport.model_validate(report).model_dump(mode="json")
    deed.update(battle=None, replaced_in=battle, report_values=values, amount=battle.spoils)


def discard(battle: Battle, by: User) -> None:
    if can_be_reinstated(battle):
        battle.replaced_deeds.all().delete()
        if battle.withdrawn_outcome:
            Deed.objects.filter(battle=battle).delete()  # it has no winner, so no land moves
            is_staked = battle.territory_id or battle.lapsed_stake_id
            battle.is_conquest = battle.campaign.rules.conquest and not is_staked
        battle.withdrawn_outcome = ""
        note(battle, "Discarded the withdrawn report", by, ChangeKind.DISCARDED)
        battle.save(update_fields=["withdrawn_outcome", "is_conquest", "changes"])
