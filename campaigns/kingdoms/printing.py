"""The army sheet and the standings. Everything is worded here; templates/print only lays it out."""

from itertools import groupby
from typing import Any

from campaigns.kingdoms.models import Army, Force, KingdomsCampaign
from campaigns.kingdoms.realm import Realm, allowance_of
from campaigns.kingdoms.rules.armies import Element, Muster, judge, muster
from campaigns.kingdoms.rules.combat import BID_PRICES, GENERAL_BONUS, enemy_of, when_beaten
from campaigns.kingdoms.rules.elements import stronghold
from campaigns.kingdoms.rules.settings import Rules
from campaigns.kingdoms.rules.table import MOVES
from campaigns.kingdoms.standings import Standing, standings
from campaigns.printing.standings import TableRow, table_data, table_sheet
from common.numbers import plain, signed
from common.pdf import masthead, render_pdf
from common.refusals import Refusal

# Up to this many elements get a row each. A larger army has one for each type.
ROW_EACH = 24


def army_sheet(army: Army, *, paper: str) -> bytes:
    allowance = allowance_of(army)
    subtitle = [army.kingdom.name] if army.kingdom else []
    return _sheet(
        muster(army.choices, allowance), army.name, subtitle, judge(army.choices, allowance).problems, paper
    )


def force_sheet(force: Force, *, paper: str) -> bytes:
    if (army := force.army) is None:
        raise Refusal(f"{force.kingdom.name} has not mustered its army yet.")
    battle = force.battle
    enemy = battle.sides[enemy_of(force.role)].kingdom
    subtitle = [f"{'attacking' if force.attacks else 'defending against'} {enemy.name}"]
    subtitle += [f"round {battle.round.number}"] if battle.round else []
    return _sheet(army, force.kingdom.name, subtitle, [], paper)


def _sheet(army: Muster, name: str, subtitle: list[str], problems: list[str], paper: str) -> bytes:
    if len(army.elements) <= ROW_EACH:
        groups = [[element] for element in army.elements]
    else:
        groups = [list(group) for _, group in groupby(army.elements, lambda element: element.profile.id)]
    data = {
        **masthead(name, army.faction, *subtitle, str(army.budget), emblem="crown"),
        "totals": [
            ("AP", plain(army.total_ap)),
            ("Elements", plain(len(army.elements))),
            ("Beaten at", plain(army.breaks_at)),
        ],
        "problems": " ".join(problems),
        "rows": [_row(group) for group in groups],
        "key": f"A general has {signed(GENERAL_BONUS)} unless it is shooting or casting. "
        f"The defender's stronghold fights at {signed(stronghold().v_foot)}, and counts as foot. "
        "“Others” are mounted and aerials. Distances are in paces.",
        "cas": f"{army.cas_a_bound} at the start of each of your bounds. What you do not spend is saved.",
        "costs": [
            *((use.cost, use.name, use.detail) for use in MOVES),
            *(
                (price, f"+1 {stage} the roll", "Bid in secret, with no limit")
                for stage, price in BID_PRICES.items()
            ),
        ],
        "beaten": [
            (kind.name, when_beaten(kind)) for kind in dict.fromkeys(e.profile for e in army.elements)
        ],
        "traits": [(trait.cost, trait.name, trait.effect) for trait in army.traits],
    }
    return render_pdf("print/army.typ", data, paper=paper)


def _row(group: list[Element]) -> dict[str, Any]:
    first, kind = group[0], group[0].profile
    if len(group) == 1:
        name, notes = first.label, [kind.name] * bool(first.choice.name) + first.marks
    else:
        name = f"{len(group)} × {kind.name}"
        notes = [element.title for element in group if element.choice.name or element.choice.general]
        hired = sum(element.choice.mercenary for element in group)
        notes += [f"{hired} mercenary"] if hired else []
    moves = [plain(paces) if paces else "–" for paces in (kind.good, kind.bad, kind.road, kind.range)]
    return {
        "name": name,
        "notes": ", ".join([*notes, kind.category]),
        "general": any(element.choice.general for element in group),
        "figures": [plain(kind.ap), signed(kind.v_foot), signed(kind.v_other), *moves],
        "count": len(group),
    }


def standings_sheet(campaign: KingdomsCampaign, *, paper: str) -> bytes:
    return table_sheet(standings_data(campaign, standings(Realm(campaign))), paper=paper)


def how_ranked(rules: Rules) -> str:
    win, draw, loss = map(plain, (rules.per_win, rules.per_draw, rules.per_loss))
    scores = f"A win scores {win}, a draw {draw} and a loss {loss}."
    if not rules.rank_by_land:
        return f"{scores} Enemy AP destroyed breaks ties."
    return (
        "Ranked by land: a capital or the centre counts two, and anywhere else one. "
        f"Ties go by score, and then by enemy AP destroyed. {scores}"
    )


def _figures(row: Standing, *, by_land: bool) -> list[str]:
    record = [row.wins, row.draws, row.losses] + [row.territories] * (not by_land)
    merit = [row.ap_destroyed, row.score] + [row.land] * by_land
    return [*map(plain, record), row.treasury.in_points, *map(plain, merit)]


def standings_data(campaign: KingdomsCampaign, rows: list[Standing]) -> dict[str, Any]:
    by_land = campaign.rules.rank_by_land
    record = ["Won", "Drawn", "Lost"] + ["Territories"] * (not by_land)
    return table_data(
        campaign,
        emblem="crown",
        columns=["Kingdom", *record, "Treasury", "AP destroyed", "Score"] + ["Land"] * by_land,
        rows=[
            TableRow(row.rank, row.name, f"{row.player} · {row.faction}", _figures(row, by_land=by_land))
            for row in rows
        ],
        key=f"{how_ranked(campaign.rules)} Treasuries are in BG:FW points.",
    )
