from django.db import migrations

import common.fields


class Migration(migrations.Migration):
    dependencies = [
        ("warbands", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rulesrevision",
            name="house_rules",
            field=common.fields.OrderedJSONField(default=dict),
        ),
    ]
