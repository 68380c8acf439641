from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("kingdoms", "0005_kept_reports"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="table_number",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
