"""Store each Frostgrave result, and each ended table, as the first release worked them out on a request.

It uses today's rules, which tests/released/test_ended_tables.py holds to that release's answers.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations

from campaigns.rules._history import History, casts_and_kills
from campaigns.rules._titles import Feats, earned_titles
from campaigns.rules.results import decide
from campaigns.rules.scoring import Played, Tally, ranks, read_scoring
from warbands.rules.stats import Part

_FIGURES = (
    *("score", "games", "wins", "draws", "losses", "treasure", "gold", "level", "levels_lost"),
    *("xp_earned", "experience", "points", "transcendence"),
)
_SUMS = ("games", "wins", "draws", "losses", "treasure", "casts", "kills", "xp_void")


class _Season:
    def __init__(self, campaign: Any, apps: Any, database: str) -> None:
        self.campaign, self.scoring = campaign, read_scoring(campaign.scoring_values)
        self._apps, self._database = apps, database
        enrolments = campaign.enrolments.select_related("warband__owner", "warband__school")
        self.enrolments = {one.warband_id: one for one in enrolments.order_by("warband__name", "joined")}
        self.players = {
            key: one.kept_for or one.warband.owner.username for key, one in self.enrolments.items()
        }
        reports = self.rows("warbands.Report").filter(
            revision__library=campaign.revision.library_id, voided=False
        )
        self.reports = list(reports.order_by("number"))
        self.games = {game.pk: game for game in campaign.games.prefetch_related("sides")}
        self.histories: dict[Any, History] = defaultdict(History)

    def rows(self, model: str) -> Any:
        """A backup is upgraded as a database of its own."""
        return self._apps.get_model(model).objects.using(self._database)

    def decide_games(self) -> None:
        reports = {(report.meeting, report.warband_id): report for report in self.reports}
        awaited = {key for key, enrolment in self.enrolments.items() if enrolment.status != "left"}
        for game in self.games.values():
            sides, days = list(game.sides.all()), []
            for side in sides:
                if report := reports.get((game.pk, side.warband_id)):
                    side.report_number, side.treasures = report.number, report.treasures
                    days.append(report.played_on)
                elif side.warband_id not in awaited:
                    side.treasures = side.guest_treasures
            game.day = game.played_on or min(days, default=None)
            counts = tuple(side.treasures for side in sides)
            if sides and not game.void_reason and None not in counts:
                declared = tuple(side.won for side in sides) if game.declared else None
                _, outcomes = decide(
                    counts, declared, cooperative=game.cooperative, tie_is_a_win=self.scoring.tie_is_a_win
                )
                for side, outcome in zip(sides, outcomes, strict=True):
                    side.outcome = outcome.value if outcome else ""
        sides = [side for game in self.games.values() for side in game.sides.all()]
        self.rows("campaigns.Side").bulk_update(sides, ["report_number", "treasures", "outcome"], 200)
        self.rows("campaigns.Game").bulk_update(self.games.values(), ["day"], 200)

    def add_up(self) -> None:
        for report in self.reports:
            history, game = self.histories[report.warband_id], self.games.get(report.meeting)
            xp = report.xp_booked + report.xp_extra
            if game and game.void_reason:
                history.left_over.append((report.played_on, xp))
                continue
            outcomes = {side.warband_id: side.outcome or None for side in game.sides.all()} if game else {}
            player = self.players.get(report.warband_id)
            met_a_member = any(self.players.get(other) != player for other in outcomes if other)
            day, outcome = (game and game.day) or report.played_on, outcomes.get(report.warband_id)
            history.games.append(Played(report.number, day, xp, report.treasures, outcome, met_a_member))
            casts, kills = casts_and_kills(report.tallies)
            history.casts += casts
            history.kills += kills
        for key, enrolment in self.enrolments.items():
            sums = {name: getattr(self.histories[key].sums, name) for name in _SUMS}
            self.rows("campaigns.SeasonSums").update_or_create(enrolment_id=enrolment.pk, defaults=sums)

    def _tally(self, enrolment: Any) -> tuple[Tally, Feats]:
        key, history = enrolment.warband_id, self.histories[enrolment.warband_id]
        totals = vars(enrolment.warband) if enrolment.status == "active" else enrolment.final
        days = {game.number: game.day for game in history.games}
        departed = self.rows("warbands.Figure").filter(warband=key, left_after_game__in=days)
        transcended = departed.filter(departure="transcended").values_list("left_after_game", flat=True)
        successions = self.rows("warbands.Entry").filter(
            warband=key, action="succession", undone_by=None, game__in=days
        )
        honours = enrolment.honours.exclude(points=0).order_by("given_on", "reason")
        tally = Tally(
            self.scoring,
            history.games,
            xp_earned=totals["xp_earned"],
            xp_brought=enrolment.xp_brought,
            xp_void=history.sums.xp_void,
            level=totals["level"],
            levels_lost=-sum(successions.values_list("levels", flat=True)) if self.scoring.per_level else 0,
            gold=totals["gold"],
            bonuses=[Part(honour.reason, honour.points) for honour in honours],
            transcended_on=min((days[number] for number in transcended), default=None),
        )
        gold, dead = tally.gold if tally.games else 0, departed.filter(departure="died").count()
        return tally, Feats(tally.treasure, tally.wins, history.casts, history.kills, gold, dead)

    def _row(self, rank: int, enrolment: Any, tally: Tally) -> dict[str, Any]:
        warband = enrolment.warband
        return {
            "entrant": str(warband.pk),
            "rank": rank,
            "name": warband.name,
            "player": self.players[warband.pk],
            "account": None if enrolment.kept_for else warband.owner_id,
            "figures": {name: getattr(tally, name) for name in _FIGURES},
            "labels": {"school": warband.school.name, "school_key": warband.school.key},
            "working": [[part.label, int(part.amount)] for part in tally.working],
            "bonuses": [[part.label, int(part.amount)] for part in tally.bonuses],
            "uncounted": list(tally.uncounted.items()),
            "transcended_on": tally.transcended_on.isoformat() if tally.transcended_on else None,
        }

    def store_table(self) -> None:
        entrants = [enrolment for enrolment in self.enrolments.values() if enrolment.status != "left"]
        tallies = list(map(self._tally, entrants))
        places = ranks([tally.sort_key for tally, _ in tallies])
        table = sorted(zip(places, entrants, tallies, strict=True), key=lambda row: row[0])
        rows = [self._row(rank, enrolment, tally) for rank, enrolment, (tally, _) in table]
        honours = self.rows("campaigns.Honour").filter(enrolment__in=entrants, is_title=True)
        titles = [
            {"name": reason, "why": "", "holders": [str(warband)]}
            for reason, warband in honours.order_by("given_on", "reason").values_list(
                "reason", "enrolment__warband"
            )
        ]
        titles += [
            {"name": name, "why": why, "holders": [rows[place]["entrant"] for place in holders]}
            for name, why, holders in earned_titles([feats for _, _, (_, feats) in table])
        ]
        contents = {"rows": rows, "titles": titles}
        self.rows("campaigns.FinalTable").get_or_create(
            campaign_id=self.campaign.pk, defaults={"contents": contents}
        )


def store_results(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for campaign in apps.get_model("campaigns.Campaign").objects.using(database).filter(kind="frostgrave"):
        season = _Season(campaign, apps, database)
        season.decide_games()
        season.add_up()
        if campaign.ended_on:
            season.store_table()


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_stored_results"),
    ]

    operations = [
        migrations.RunPython(store_results, migrations.RunPython.noop),
    ]
