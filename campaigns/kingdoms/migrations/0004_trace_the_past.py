"""Give each campaign its deeds, and each that has ended its final table as the first release ranked it."""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations

from campaigns.kingdoms._first_release import trace_deeds

_SCORING = {"per_win": 3, "per_draw": 1, "per_loss": 0}
_RESULTS = (("wins", "win", "per_win"), ("draws", "draw", "per_draw"), ("losses", "loss", "per_loss"))


def trace_the_past(apps: Any, editor: Any) -> None:
    database = editor.connection.alias  # a backup is upgraded beside the site's own
    for campaign in apps.get_model("kingdoms", "KingdomsCampaign").objects.using(database):
        trace_deeds(apps, campaign.pk, database)
        if campaign.ended_on:
            apps.get_model("campaigns", "FinalTable").objects.using(database).update_or_create(
                campaign_id=campaign.pk, defaults={"contents": _final_table(campaign)}
            )


def _tallies(campaign: Any) -> dict[Any, Counter[str]]:
    tallies: dict[Any, Counter[str]] = defaultdict(Counter)
    for battle in campaign.battles.exclude(outcome="").prefetch_related("forces"):
        forces = list(battle.forces.all())
        for force, enemy in zip(forces, reversed(forces), strict=True):
            result = {force.role: "wins", "draw": "draws"}.get(battle.outcome, "losses")
            tallies[force.kingdom_id].update(
                {result: 1, "ap_lost": force.ap_lost, "ap_destroyed": enemy.ap_lost}
            )
    return tallies


def _row(kingdom: Any, tally: Counter[str], scoring: dict[str, int]) -> dict[str, Any]:
    working = [
        (f"{tally[many]} {one if tally[many] == 1 else many}", tally[many] * scoring[weight])
        for many, one, weight in _RESULTS
    ]
    return {
        "entrant": str(kingdom.pk),
        "name": kingdom.name,
        "player": kingdom.kept_for or kingdom.owner.username,
        "account": None if kingdom.kept_for else kingdom.owner_id,
        "figures": {name: tally[name] for name in ("wins", "draws", "losses", "ap_destroyed", "ap_lost")}
        | {
            "score": sum(points for _, points in working),
            "territories": kingdom.territories.count(),
            "treasury": sum(amount.parts for amount in kingdom.entries.values_list("amount", flat=True)),
        },
        "labels": {"faction": kingdom.faction.name},
        "working": working,
    }


def _final_table(campaign: Any) -> dict[str, Any]:
    def merit(row: dict[str, Any]) -> tuple[int, int]:
        return row["figures"]["score"], row["figures"]["ap_destroyed"]

    scoring = {name: campaign.house_rules.get(name, default) for name, default in _SCORING.items()}
    tallies = _tallies(campaign)
    rows = [
        _row(kingdom, tallies[kingdom.pk], scoring) for kingdom in campaign.kingdoms.filter(has_left=False)
    ]
    rows.sort(key=merit, reverse=True)
    ranks: dict[tuple[int, int], int] = {}
    for place, row in enumerate(rows, start=1):
        row["rank"] = ranks.setdefault(merit(row), place)
    return {"rows": rows}


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_final_table"),
        ("kingdoms", "0003_deeds"),
    ]

    operations = [
        migrations.RunPython(trace_the_past, migrations.RunPython.noop),
    ]
