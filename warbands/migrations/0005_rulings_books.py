from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("warbands", "0004_books")]

    # The revisions that are already stored keep the first set of rulings.
    operations = [
        migrations.AddField("rulesrevision", "rulings", models.PositiveSmallIntegerField(default=1)),
        migrations.AlterField("rulesrevision", "rulings", models.PositiveSmallIntegerField(default=2)),
    ]
