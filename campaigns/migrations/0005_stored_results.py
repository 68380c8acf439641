import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_removals"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeasonSums",
            fields=[
                (
                    "enrolment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="sums",
                        serialize=False,
                        to="campaigns.enrolment",
                    ),
                ),
                ("games", models.IntegerField(default=0)),
                ("wins", models.IntegerField(default=0)),
                ("draws", models.IntegerField(default=0)),
                ("losses", models.IntegerField(default=0)),
                ("treasure", models.BigIntegerField(default=0)),
                ("casts", models.BigIntegerField(default=0)),
                ("kills", models.BigIntegerField(default=0)),
                ("xp_void", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="enrolment",
            name="retired",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="day",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="side",
            name="outcome",
            field=models.CharField(blank=True, max_length=4),
        ),
        migrations.AddField(
            model_name="side",
            name="report_number",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="side",
            name="treasures",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
