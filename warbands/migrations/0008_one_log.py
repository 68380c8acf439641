import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("warbands", "0007_seat_each_play")]

    operations = [
        migrations.RemoveConstraint("playtap", "one_play_tap_for_a_position"),
        migrations.RemoveConstraint("playtap", "a_tap_is_booked_once"),
        migrations.AlterField(
            "play",
            "seat",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="play", to="warbands.seat"
            ),
        ),
        migrations.AlterField(
            "playtap",
            "match",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="taps", to="warbands.match"
            ),
        ),
        migrations.AlterField(
            "playtap",
            "seat",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="taps", to="warbands.seat"
            ),
        ),
        migrations.AlterField(
            "playtap",
            "play",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="taps",
                to="warbands.play",
            ),
        ),
        migrations.AddConstraint(
            "playtap",
            models.UniqueConstraint(fields=("match", "position"), name="one_play_tap_for_a_position"),
        ),
        migrations.AddConstraint(
            "playtap", models.UniqueConstraint(fields=("match", "key"), name="a_tap_is_booked_once")
        ),
    ]
