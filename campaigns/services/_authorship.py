"""Whose words and pictures are whose: all that a user wrote or sent, and all of the sides that they play."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.kinds import every_kind
from campaigns.models import GameAccount, Picture, Portrait
from common._portraits import erase
from common.users import User
from warbands.models import Photo, Warband, WarbandPortrait
from warbands.services.journal import locked_warband
from warbands.services.photos import erase_photos


@dataclass(frozen=True)
class TheirStories:
    accounts: QuerySet[GameAccount]
    pictures: QuerySet[Picture]
    portraits: QuerySet[Portrait]


def _of_their_sides(user: User) -> Q:
    """A side that they keep for someone else is not theirs."""
    theirs = Q()
    for kind in every_kind():
        sides = kind.member_rows().filter(kind.owned_by(user), kept_for="")
        theirs |= Q(member__in=sides.values(kind.id_path))
    return theirs


def stories_of(user: User) -> TheirStories:
    sides = _of_their_sides(user)
    return TheirStories(
        accounts=GameAccount.objects.filter(sides | Q(written_by=user)).exclude(text=""),
        pictures=Picture.objects.filter(sides | Q(owner=user)),
        portraits=Portrait.objects.filter(sides | Q(written_by=user) | Q(sent_by=user)),
    )


def erase_stories_of(user: User) -> None:
    """For deleting an account, which holds the locks of its campaigns and warbands."""
    sides = _of_their_sides(user)
    Picture.objects.filter(sides | Q(owner=user)).only("pk").delete()
    GameAccount.objects.filter(sides).delete()
    written = GameAccount.objects.filter(written_by=user)
    photos = Picture.objects.filter(game=OuterRef("game"), member=OuterRef("member"))
    written.exclude(Exists(photos)).delete()
    written.update(text="", written_by=None)

    played = user.warbands.exclude(enrolments__kept_for__gt="")
    Portrait.objects.filter(sides).only("pk").delete()
    WarbandPortrait.objects.filter(warband__in=played).only("pk").delete()
    erase(Portrait.objects.all(), user)
    erase(WarbandPortrait.objects.all(), user)

    of_figures = Photo.objects.filter(Q(sent_by=user) | Q(warband__in=played))
    for warband in Warband.objects.filter(pk__in=of_figures.values("warband")).order_by("pk"):
        its = of_figures.filter(warband=warband).values_list("pk", flat=True)
        erase_photos(locked_warband(warband), list(its))
