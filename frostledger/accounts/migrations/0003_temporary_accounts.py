from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_name_keys")]

    operations = [
        migrations.AddField(
            model_name="user", name="is_temporary", field=models.BooleanField(default=False, editable=False)
        ),
    ]
