from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("spells", "0002_books")]

    operations = [migrations.AddField("spell", "in_play", models.JSONField(default=dict, editable=False))]
