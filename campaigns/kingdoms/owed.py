"""The battles that are waiting for a player."""

from django.db.models import Q, QuerySet
from django.urls import reverse

from campaigns.kingdoms.models import Battle, Kingdom
from campaigns.kingdoms.realm import whole, with_forces
from campaigns.models import organised_by
from campaigns.season.owed import Task
from common.users import User

_TO_FIGHT = "Fight your battle"


def battle_tasks(user: User, among: QuerySet[Battle] | None = None) -> list[Task]:
    without_keeper = Q(owner__is_active=False, campaign__organisers=user) & ~Q(kept_for="")
    kingdoms = Kingdom.objects.filter(Q(owner=user) | without_keeper, has_left=False, retired=False)
    battles = (Battle.objects.all() if among is None else among).filter(
        outcome="", campaign__ended_on=None, forces__kingdom__in=kingdoms
    )
    battles = battles.annotate(is_organiser=organised_by(user, "campaign"))
    return [_task(battle, user) for battle in whole(with_forces(battles.distinct()))]


def _task(battle: Battle, user: User) -> Task:
    is_organiser = vars(battle)["is_organiser"]
    own, enemy = sorted(
        battle.forces.all(),
        key=lambda force: (
            force.kingdom.owner_id != user.pk and not (is_organiser and force.kingdom.has_no_keeper),
            force.kingdom.is_gone,
            force.agreed,
            bool(force.army_values),
        ),
    )
    detail = f"Against {enemy.kingdom.name}" + (f", round {battle.round.number}" if battle.round else "")
    text, url = _TO_FIGHT, battle.get_absolute_url()
    if enemy.kingdom.is_gone:
        text, detail = "Finish the battle", f"{detail}, whose player has gone"
    elif battle.lapsed_stake and not own.agreed:
        text, detail = "Choose a new stake", f"{detail}: {battle.lapsed_stake} went to another kingdom"
    elif battle.is_challenge and not (own.agreed or own.army_values):
        text = "Answer the challenge"
    elif not own.army_values:
        text, url = (
            "Muster your army",
            reverse("kingdoms:muster", args=[battle.campaign_id, battle.pk, own.role]),
        )
    elif not own.agreed:
        text = "Review the new terms"
    can_wait = text == _TO_FIGHT
    return Task(own.kingdom, text, detail, url, f"colour-{own.kingdom.colour}", "battle", battle.pk, can_wait)
