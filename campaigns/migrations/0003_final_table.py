import django.db.models.deletion
from django.db import migrations, models

import common.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_appointees_and_starter"),
    ]

    operations = [
        migrations.CreateModel(
            name="FinalTable",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="final_table",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("contents", common.fields.OrderedJSONField()),
            ],
        ),
    ]
