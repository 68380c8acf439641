from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("common", "0003_catalogue_stamp")]

    operations = [
        migrations.RemoveConstraint(model_name="library", name="one_library_for_an_edition"),
        migrations.AddField(
            model_name="library", name="is_for_a_copy", field=models.BooleanField(default=False)
        ),
        migrations.AddConstraint(
            model_name="library",
            constraint=models.UniqueConstraint(
                condition=models.Q(is_for_a_copy=False),
                fields=("owner", "edition"),
                name="one_library_for_an_edition",
            ),
        ),
    ]
