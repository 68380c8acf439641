from collections import Counter
from typing import Any

from django.db import migrations


def number_tables(games: Any) -> None:
    """In the order that a round's pack printed them."""
    tables: Counter[int] = Counter()
    rows = list(games.exclude(round=None).order_by("created").only("round"))
    for game in rows:
        tables[game.round_id] += 1
        game.table_number = tables[game.round_id]
    games.bulk_update(rows, ["table_number"], batch_size=200)


def upgrade(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    # Their organisers agreed to publish a table, and no more.
    apps.get_model("campaigns", "Campaign").objects.using(alias).update(shows_season=False)
    games = apps.get_model("campaigns", "Game").objects.using(alias)
    number_tables(games.filter(void_reason=""))
    number_tables(games.exclude(void_reason=""))
    number_tables(apps.get_model("kingdoms", "Battle").objects.using(alias).all())


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_club"), ("kingdoms", "0006_club")]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
