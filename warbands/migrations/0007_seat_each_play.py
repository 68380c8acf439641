"""Each of the first release's games becomes a match of its own, since merging two logs would count twice."""

from typing import Any

from django.db import migrations


def seat_each_play(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("warbands", name).objects.using(schema_editor.connection.alias)

    for play in rows("Play").all():
        match = rows("Match").create(warband_id=play.warband_id, scenario=play.scenario)
        rows("Match").filter(pk=match.pk).update(started=play.started)
        still_here = {
            str(pk) for pk in rows("Warband").filter(pk__in=play.rivals).values_list("pk", flat=True)
        }
        sides = [play.warband_id, *(rival if rival in still_here else None for rival in play.rivals)]
        sides += [None] * (play.players - len(sides))
        seats = [
            rows("Seat").create(match=match, place=place, warband_id=side) for place, side in enumerate(sides)
        ]
        rows("Play").filter(pk=play.pk).update(seat=seats[0])
        rows("PlayTap").filter(play=play).update(match=match, seat=seats[0])


class Migration(migrations.Migration):
    dependencies = [("warbands", "0006_matches")]

    operations = [migrations.RunPython(seat_each_play, migrations.RunPython.noop)]
