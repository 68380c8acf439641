from warbands.models import Photo
from warbands.roster.build import Roster


def photos_of(roster: Roster) -> dict[str, bytes]:
    """Return the living figures' photos by id. One that was taken down since the roster was read is gone."""
    wanted = [card.photo for card in roster.figures if card.photo]
    rows = Photo.objects.filter(warband=roster.warband, pk__in=wanted).values_list("pk", "jpeg")
    return {str(pk): bytes(jpeg) for pk, jpeg in rows}
