from typing import Any

from django.db import migrations, models

from campaigns.kingdoms._first_release import phone_in


def name_the_phones(apps: Any, editor: Any) -> None:
    taps = apps.get_model("kingdoms", "Tap").objects.using(editor.connection.alias)
    for pk, summary in list(taps.filter(summary__endswith="'s phone.").values_list("pk", "summary")):
        taps.filter(pk=pk).update(phone_of=phone_in(summary))


class Migration(migrations.Migration):
    dependencies = [
        ("kingdoms", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="facts",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[
                    ("founded", "Founded"),
                    ("income", "Income"),
                    ("income_moved", "Income Moved"),
                    ("built", "Built"),
                    ("paid", "Paid"),
                    ("adjusted", "Adjusted"),
                    ("spoils", "Spoils"),
                    ("wager_won", "Wager Won"),
                    ("wager_lost", "Wager Lost"),
                    ("land_gained", "Land Gained"),
                    ("land_lost", "Land Lost"),
                    ("taken_back", "Taken Back"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="tap",
            name="phone_of",
            field=models.CharField(blank=True, max_length=150),
        ),
        migrations.RunPython(name_the_phones, migrations.RunPython.noop),
    ]
