from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("warbands", "0008_one_log")]

    operations = [migrations.AddField("seat", "guest_treasures", models.PositiveSmallIntegerField(default=0))]
