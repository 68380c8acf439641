import django.db.models.deletion
from django.db import migrations, models

import campaigns.kingdoms.models


class Migration(migrations.Migration):
    dependencies = [
        ("kingdoms", "0002_facts"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="lapsed_stake",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="kingdoms.territory",
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="withdrawn_outcome",
            field=models.CharField(
                blank=True,
                choices=[("attacker", "Attacker"), ("defender", "Defender"), ("draw", "Draw")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="force",
            name="asked_again",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("grant", "Grant"),
                            ("report", "Report"),
                            ("income", "Income"),
                            ("leaving", "Leaving"),
                            ("return", "Return"),
                            ("carried_over", "Carried_Over"),
                        ],
                        max_length=12,
                    ),
                ),
                ("amount", campaigns.kingdoms.models.PointsField()),
                ("round_number", models.PositiveIntegerField()),
                (
                    "battle",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="kingdoms.battle",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deeds",
                        to="kingdoms.kingdomscampaign",
                    ),
                ),
                (
                    "kingdom",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deeds",
                        to="kingdoms.kingdom",
                    ),
                ),
                (
                    "territory",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="deeds",
                        to="kingdoms.territory",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
