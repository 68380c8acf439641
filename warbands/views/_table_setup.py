"""What the companion's script is given: all that it needs to play on with no network."""

from dataclasses import asdict
from typing import Any

from django.urls import reverse

from common.assets import read_fixture
from common.users import User
from warbands.access import EDIT, may
from warbands.forms.play import TAPS_AT_ONCE
from warbands.models import Match, Play, Seat
from warbands.roster.fighters import wild_creature
from warbands.rules import play as of_play
from warbands.rules.rulebook import Rules
from warbands.services._scenarios import scenario_named
from warbands.services._table import host_of, log_of, seats_in, sides_of, treasures_in, version_of
from warbands.state import State

_RULES = (
    "loose_treasure_roll",
    "max_support_bonus",
    "support_cancels_out",
    "max_roll_bonus",
    "critical_hits",
    "wounded_at",
)


def news_of(
    user: User, match: Match, seats: list[Seat], *, have: int = 0, version: str = ""
) -> dict[str, Any]:
    """The taps after the first `have`, and the sides unless `version` is still theirs."""
    taps = log_of(match, seats, start=have)
    news: dict[str, Any] = {
        "version": version_of(seats),
        "taps": [tap.model_dump(mode="json", exclude_defaults=True) | {"by": place} for tap, place in taps],
    }
    if version != news["version"]:
        sides = zip(seats, sides_of(match, seats), strict=True)
        news["sides"] = [side | {"post_game": _post_game_url(user, match, seat)} for seat, side in sides]
    return news


def _post_game_url(user: User, match: Match, seat: Seat) -> str:
    if not (seat.warband and may(user, EDIT, seat.warband)):
        return ""
    return reverse("warbands:post_game", args=[seat.warband_id]) + f"?game={match.meeting}" * bool(
        match.meeting
    )


def setup_for(user: User, match: Match, play: Play | None) -> dict[str, Any]:
    """With no `play`, it is for watching."""
    seats = seats_in(match)
    state, treasures = State(host_of(match, seats)), treasures_in(match, seats)
    is_together = match.cooperative or len(seats) == 1
    urls = {"log": reverse("table:log", args=[match.pk])}
    for name in ("play", "experience") if play else ():
        urls[name] = reverse(f"warbands:{name}", args=[play and play.warband_id])
    return news_of(user, match, seats) | {
        "id": play and play.pk,
        "warband": play and play.warband_id,
        "place": play and play.seat.place,
        "urls": urls,
        "taps_at_once": TAPS_AT_ONCE,
        "treasures": treasures,
        "cooperative": match.cooperative,
        "has_central": _has_central(state, match.scenario),
        "bestiary": [
            asdict(wild_creature(state, kind)) | {"book": kind.book} for kind in state.catalogue.creatures
        ],
        "keywords": {row["name"]: row["summary"] for row in read_fixture("keywords.toml")["keyword"]},
        "encounters": _encounters(state, match.encounters),
        "rules": _rules(state.rules)
        | {"set_up": of_play.set_up_together(treasures) if is_together else of_play.set_up(state.rules)},
    }


def _has_central(state: State, scenario: str) -> bool:
    """Whether it matters who took the central treasure."""
    tables = state.catalogue.treasure_tables if state.rules.books else []
    is_special = scenario_named(state, scenario)[1].central_table or any(
        t.effects.central_bonus for t in tables
    )
    return bool(state.rules.central_treasure_reroll or is_special)


def _rules(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in _RULES} | {
        "support_bonus": of_play.SUPPORT_BONUS,
        "wounded_penalty": of_play.WOUNDED_PENALTY,
        "treasure_fight": of_play.TREASURE_FIGHT,
        "failure_damage": of_play.FAILURE_DAMAGE,
        "phases": list(of_play.PHASES.items()),
        "actions": of_play.ACTIONS,
        "creatures_act": of_play.CREATURES_ACT,
        "last_side_takes": of_play.last_side_takes(rules),
        "modifiers": {modifier.key: asdict(modifier) for modifier in of_play.shooting_modifiers(rules)},
        "weapons": [
            {"name": name, **asdict(gear)} for name, gear in rules.gear.items() if not gear.is_armour
        ],
    }


def _encounters(state: State, key: str) -> dict[str, Any] | None:
    """The table, and each that it leads to."""
    catalogue = state.catalogue
    if not (first := key and catalogue.tables.get(key)):
        return None
    tables: dict[str, Any] = {}
    waiting = [first.name]
    while waiting:
        if (name := waiting.pop()) not in tables and (table := catalogue.tables.get(name)):
            rows = [
                {
                    "roll": row.roll,
                    "table": row.table,
                    "modifier": row.modifier,
                    "text": row.text,
                    "creatures": {
                        catalogue.creatures.shipped(n).name: count for n, count in row.creatures.items()
                    },
                }
                for row in table.effects.rows
            ]
            tables[name] = {"die": table.effects.die, "rows": rows}
            waiting += [row.table for row in table.effects.rows if row.table]
    return {
        "needs": state.rules.encounter_roll or of_play.USUAL_ENCOUNTER_ROLL,
        "first": first.name,
        "tables": tables,
    }
