from collections import Counter
from typing import Any

from django.db import migrations, models

from common.users import name_key


def key_the_names(apps: Any, editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    taken: Counter[str] = Counter()
    for pk, username in list(users.order_by("pk").values_list("pk", "username")):
        key = name_key(username)
        users.filter(pk=pk).update(name_key=key, namesake=taken[key])
        taken[key] += 1


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.RemoveConstraint(model_name="user", name="one_user_for_a_name"),
        migrations.AddField(
            model_name="user", name="name_key", field=models.TextField(editable=False, null=True)
        ),
        migrations.AddField(
            model_name="user",
            name="namesake",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("name_key", "namesake"), name="one_user_for_a_name_key"
            ),
        ),
        migrations.RunPython(key_the_names, migrations.RunPython.noop),
    ]
