import uuid

import django.db.models.deletion
from django.db import migrations, models

from warbands.models import play


class Migration(migrations.Migration):
    dependencies = [("warbands", "0005_rulings_books")]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("meeting", models.UUIDField(db_index=True, null=True)),
                ("made_its_meeting", models.BooleanField(default=False)),
                ("scenario", models.CharField(blank=True, max_length=60)),
                ("cooperative", models.BooleanField(default=False)),
                ("treasures", models.PositiveSmallIntegerField(null=True)),
                ("encounters", models.CharField(blank=True, max_length=80)),
                ("join_token", models.CharField(default=play._new_join_token, max_length=32, unique=True)),
                ("started", models.DateTimeField(auto_now_add=True)),
                (
                    "warband",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="warbands.warband",
                    ),
                ),
            ],
            options={"ordering": ["started"]},
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                ("guest", models.CharField(blank=True, max_length=60)),
                ("sheet", models.JSONField(default=dict)),
                ("stamp", models.PositiveIntegerField(default=0)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="warbands.match"
                    ),
                ),
                (
                    "warband",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="warbands.warband",
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "place"), name="one_seat_for_a_place"),
                    models.UniqueConstraint(fields=("match", "warband"), name="one_seat_for_a_warband"),
                ],
            },
        ),
        migrations.AddField(
            "play",
            "seat",
            models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="play",
                to="warbands.seat",
            ),
        ),
        migrations.AddField(
            "playtap",
            "match",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="taps",
                to="warbands.match",
            ),
        ),
        migrations.AddField(
            "playtap",
            "seat",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="taps",
                to="warbands.seat",
            ),
        ),
    ]
