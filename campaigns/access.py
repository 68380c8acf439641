"""Who may see a campaign, and what its members may do to its games and each other's warbands."""

from typing import Any, TypeVar

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404

from campaigns.kinds import Member
from campaigns.models import Campaign, Enrolment, Game, Kind, organised_by
from common.models import Library
from common.users import User
from warbands.access import ADJUST, EDIT, KEEP_LIBRARY, READ
from warbands.models import Warband

M = TypeVar("M", bound=Model)


class CampaignBackend(BaseBackend):
    """While a warband is in a campaign, clubmates read it, and organisers change and adjust it too."""

    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        if not user_obj.is_active:
            return set()
        if isinstance(obj, Library):
            return (
                {KEEP_LIBRARY}
                if Campaign.objects.filter(revision__library=obj, organisers=user_obj).exists()
                else set()
            )
        if not isinstance(obj, Warband):
            return set()
        shared = Enrolment.objects.active().filter(
            warband=obj, campaign__in=Campaign.objects.with_member(user_obj)
        )
        roles = list(shared.values_list(organised_by(user_obj, "campaign"), flat=True))
        return {READ, EDIT, ADJUST} if any(roles) else {READ} if roles else set()


def clubmates(warband: Warband) -> list[Warband]:
    campaigns = Enrolment.objects.active().filter(warband=warband).values("campaign")
    others = Enrolment.objects.active().filter(campaign__in=campaigns).exclude(warband=warband)
    return list(Warband.objects.filter(enrolments__in=others, archived=False).select_related("revision"))


def one_of(rows: QuerySet[M], **wanted: object) -> M:
    """A malformed id finds nothing, like any other wrong one."""
    try:
        return rows.get(**wanted)
    except (rows.model.DoesNotExist, ValidationError, ValueError):  # type: ignore[attr-defined]
        raise Http404 from None


def organises(user: User, campaign: Campaign) -> bool:
    return campaign.organisers.contains(user)


def require_organiser(user: User, campaign: Campaign) -> None:
    if not organises(user, campaign):
        raise PermissionDenied("Only an organiser can do that.")


def campaign_to_read(user: User, campaign_id: object, *, any_kind: bool = False) -> Campaign:
    """Only a Frostgrave one, unless `any_kind`."""
    campaigns = Campaign.objects.with_member(user).select_related("revision")
    return one_of(campaigns if any_kind else campaigns.filter(kind=Kind.FROSTGRAVE), pk=str(campaign_id))


def campaign_to_organise(user: User, campaign_id: object, *, any_kind: bool = False) -> Campaign:
    campaign = campaign_to_read(user, campaign_id, any_kind=any_kind)
    require_organiser(user, campaign)
    return campaign


def published_campaign(token: str) -> Campaign:
    return one_of(Campaign.objects.select_related("revision"), public_token=token, published=True)


def published_season(token: str) -> Campaign:
    """A published campaign that shows more than its table."""
    if not (campaign := published_campaign(token)).shows_season:
        raise Http404
    return campaign


def game_in(campaign: Campaign, game_id: object) -> Game:
    return one_of(campaign.games.all(), pk=str(game_id))


def may_edit_game(user: User, game: Game) -> bool:
    plays = game.sides.filter(warband__owner=user).exists()
    return plays or (game.changed_by_id == user.pk and not game.round_id) or organises(user, game.campaign)


def game_to_edit(user: User, campaign: Campaign, game_id: object) -> Game:
    game = game_in(campaign, game_id)
    if not may_edit_game(user, game):
        raise PermissionDenied("Only its players and the organisers can change a game.")
    return game


def entrant_in(campaign: Campaign, warband_id: object) -> Enrolment:
    return one_of(
        campaign.enrolments.select_related("warband__owner", "warband__school"), warband=str(warband_id)
    )


def member_in(campaign: Campaign, member_id: object) -> Member:
    """By the id of its warband or kingdom."""
    kind = campaign.its_kind
    return kind.member(one_of(kind.member_rows(), campaign=campaign.pk, **{kind.id_path: str(member_id)}))


def departed_sides(user: User, campaign_id: object) -> list[Member]:
    """The user's own that have left it."""
    kind = one_of(Campaign.objects.all(), pk=str(campaign_id)).its_kind
    rows = kind.member_rows().filter(kind.left, campaign=str(campaign_id), **{kind.owner_path: user})
    return list(map(kind.member, rows))


def member_to_remove(user: User, campaign_id: object, member_id: object) -> Member:
    """Its owner finds it even after it has left, since Back and a second tap both lead here."""
    member = member_in(one_of(Campaign.objects.all(), pk=str(campaign_id)), member_id)
    if member.owner != user:
        require_organiser(user, campaign_to_read(user, campaign_id, any_kind=True))
    return member
