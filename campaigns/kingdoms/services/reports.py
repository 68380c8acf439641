"""Reporting a battle, and an organiser's corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db import transaction
from django.utils import timezone

from campaigns.access import organises
from campaigns.kingdoms.models import Battle, ChangeKind, Deed, Ending, Force, Outcome
from campaigns.kingdoms.rules.amounts import NOTHING
from campaigns.kingdoms.rules.combat import Role, enemy_of
from campaigns.kingdoms.services._deeds import following_deeds
from campaigns.kingdoms.services._locks import lock_campaign
from campaigns.kingdoms.services._notes import note
from campaigns.kingdoms.services._withdrawn import ReplacedReport, set_aside
from campaigns.kingdoms.services.battles import as_shown, has_begun, held, held_for, terms_in_words
from campaigns.kingdoms.services.stakes import settle
from campaigns.kingdoms.services.table import table_as_seen
from common.days import check_date
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, clean_notes, listed
from common.users import User

_NEED_A_LOSER = (Ending.GENERAL_LOST, Ending.HALF_LOST, Ending.STRONGHOLD_CAPTURED, Ending.CONCEDED)


@dataclass(frozen=True, kw_only=True)
class Report:
    """`lost` gives each side's lost elements, by their places in its army."""

    outcome: str = ""
    ending: str = ""
    lost: Mapping[Role, Sequence[int]] = field(default_factory=dict)
    played_on: date | None = None
    story: str = ""


def draft(battle: Battle) -> Report:
    """The report as it stands or, before there is one, as far as the battle page can fill it in."""
    if battle.outcome or (battle.ending and not has_begun(battle)):
        lost = {role: force.lost for role, force in battle.sides.items()}
        return Report(
            outcome=battle.outcome,
            ending=battle.ending,
            lost=lost,
            played_on=battle.played_on,
            story=battle.story,
        )
    if not battle.is_mustered:
        return Report()
    table = table_as_seen(battle)
    return Report(
        outcome=enemy_of(table.defeat.loser.role) if table.defeat else "",
        ending=table.defeat.ending if table.defeat else "",
        lost={role: side.lost_elements for role, side in table.sides.items()},
        story=battle.story,
    )


@transaction.atomic
def report_battle(*, battle: Battle, report: Report, terms: str | None = None, by: User) -> Battle:
    """`terms` are the `terms_seen` that the reporter was shown. The report is the latest of the deeds."""
    if (battle := held_for(by, battle)).outcome:
        raise Refusal("The battle has been reported already. An organiser can correct it.")
    _check_as_shown(battle, terms)
    set_aside(battle)
    battle.spoils, battle.reported_by, battle.reported_at = battle.campaign.rules.spoils, by, timezone.now()
    _write(battle, report)
    _check_agreed(battle, has_seen_terms=terms is not None, by=by)
    settle(battle, by=by)
    return held(battle)


def _check_as_shown(battle: Battle, terms: str | None) -> None:
    as_shown(battle, terms)
    if terms is not None and (mustered := battle.mustered_since(terms)):
        raise Refusal(armies_changed(mustered))


def armies_changed(forces: Sequence[Force]) -> str:
    names = listed(force.kingdom.name for force in forces)
    return f"{names} mustered another army after you opened the report. Give the losses again."


def _check_agreed(battle: Battle, *, has_seen_terms: bool, by: User) -> None:
    """Reporting agrees to the terms for the reporter's own side, but not to ones that changed unseen."""
    for force in sorted(battle.yet_to_agree, key=lambda force: force.kingdom.owner_id != by.pk):
        if force.kingdom.owner_id != by.pk:
            if not organises(by, battle.campaign):
                raise Refusal(f"{force.kingdom.name} has not agreed to this battle and its stake yet.")
        elif (force.asked_again or force.army_values) and not has_seen_terms:
            raise Refusal(f"The battle's terms have changed. {terms_in_words(battle)} Agree to them first.")


@transaction.atomic
def correct_battle(
    *, battle: Battle, report: Report | None, reason: str, terms: str | None = None, by: User
) -> Battle:
    """None withdraws the report, which leaves the battle to be reinstated, or fought or reported again."""
    lock_campaign(battle.campaign)
    if not (battle := held(battle)).outcome:
        raise Refusal("The battle has not been reported.")
    _check_as_shown(battle, terms)
    reason = clean_line(reason, what="reason", field="reason", limit=REASON_LENGTH)
    verb, kind = ("Corrected", ChangeKind.CORRECTED) if report else ("Withdrew", ChangeKind.WITHDRAWN)
    note(battle, f"{verb} the report: {reason}", by, kind, reason=reason)
    if report:
        _write(battle, report)
    else:
        battle.outcome, battle.withdrawn_outcome = "", battle.outcome
        battle.save()
    settle(battle, by=by)
    return held(battle)


@transaction.atomic
def reinstate_battle(*, battle: Battle, by: User) -> Battle:
    """Bring a withdrawn report back as it was, with its stake, in its old place among the deeds.

    It is the one that was withdrawn last, and it takes the place of any report that has been made since.
    """
    lock_campaign(battle.campaign)
    if (battle := held(battle)).withdrawn_outcome:
        battle.territory = Deed.objects.get(battle=battle).territory or battle.territory
        battle.outcome, battle.withdrawn_outcome, battle.lapsed_stake = battle.withdrawn_outcome, "", None
    elif deed := battle.replaced_deeds.last():
        _bring_back(battle, deed, by)
    else:
        raise Refusal("There is no withdrawn report. It has been reinstated, or an organiser discarded it.")
    note(battle, "Reinstated the report", by, ChangeKind.REINSTATED)
    battle.save()
    settle(battle, by=by)
    return held(battle)


def _bring_back(battle: Battle, deed: Deed, by: User) -> None:
    """Put a replaced report in the place of the one that stands."""
    old, territories = ReplacedReport.model_validate(deed.report_values), [battle.territory, deed.territory]
    battle.territory, battle.spoils = deed.territory or battle.territory, deed.amount
    battle.played_on, battle.reported_at, battle.reported_by = old.played_on, old.reported_at, None
    _write(battle, Report(**old.model_dump(exclude={"reported_at"})))
    with following_deeds(battle.campaign, territories, by=by):
        Deed.objects.filter(battle=battle).delete()
        deed.battle, deed.kingdom = battle, battle.winner.kingdom if battle.winner else None
        deed.replaced_in, deed.report_values, deed.amount = None, {}, NOTHING
        deed.save()


@transaction.atomic
def add_account(*, battle: Battle, story: str, by: User) -> None:
    """Keeps what the second player wrote, when the first has reported in the meantime."""
    if (story := clean_notes(story, field="story")) and story != (battle := held(battle)).story:
        note(battle, f"Another account: {story}", by, ChangeKind.SECOND_ACCOUNT, story=story)
        battle.save(update_fields=["changes"])


def _write(battle: Battle, report: Report) -> None:
    if report.outcome not in Outcome.values:
        raise Refusal("Say who won: the attacker, the defender, or a draw.", field="outcome")
    if report.ending not in Ending.values:
        raise Refusal("Say how the battle ended.", field="ending")
    if report.outcome == Outcome.DRAW and report.ending in _NEED_A_LOSER:
        raise Refusal("A battle that ended that way has a winner.", field="ending")
    if report.ending == Ending.STRONGHOLD_CAPTURED and report.outcome != Outcome.ATTACKER:
        raise Refusal("Only the attacker can win by capturing the stronghold.", field="ending")
    if report.played_on and report.played_on > timezone.localdate() and report.played_on != battle.played_on:
        raise Refusal("A battle cannot be dated after today.", field="played_on")
    battle.outcome, battle.ending = report.outcome, report.ending
    battle.withdrawn_outcome, battle.lapsed_stake = "", None
    battle.played_on = check_date(report.played_on or battle.played_on or timezone.localdate(), "played_on")
    battle.story = clean_notes(report.story, field="story")
    battle.save()
    for role, force in battle.sides.items():
        army, lost = force.army, sorted(set(report.lost.get(role, ())))
        if army is None and (lost or report.ending != Ending.CONCEDED):
            raise Refusal(f"{force.kingdom.name} has no army mustered, so the battle can only be conceded.")
        if army and not all(0 <= place < len(army.elements) for place in lost):
            raise Refusal(f"{force.kingdom.name} has no such element.", field=role)
        force.lost, force.ap_lost = lost, army.ap_of(lost) if army else 0
        force.save()
    _check_the_losses_bear_it_out(battle)


def _check_the_losses_bear_it_out(battle: Battle) -> None:
    if not ((loser := battle.loser) and (army := loser.army)):
        return
    if battle.ending == Ending.GENERAL_LOST and not any(
        army.elements[place].choice.general for place in loser.lost
    ):
        raise Refusal(f"The general of {loser.kingdom.name} is not among its losses.", field="ending")
    if battle.ending == Ending.HALF_LOST and 2 * loser.ap_lost < army.total_ap:
        raise Refusal(
            f"{loser.kingdom.name} lost {loser.ap_lost} of its {army.total_ap} AP, which is less than half.",
            field="ending",
        )
