"""Which seasons are played, and the tables that are made of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from math import ceil
from statistics import mean

from benchmarks.starter._model import Model, Offer, Offers, Plan, best_plan
from benchmarks.starter._seasons import Policy, Season, Starter, play_season, read_starter

CLUBS = (2, 4, 5, 8, 12)
USUAL = Model()
STRONG = Model(tenth_wins=0.75, type_worth=0.5)
TYPE_WORTHS = (0.125, 0.25, 0.5)
SAVER = Policy("Builds nothing", lambda offers: ())

Earnings = tuple[int, ...]


def study(*, seasons: int, checked: int, clubs: Sequence[int] = CLUBS) -> Iterator[str]:
    """Yield Markdown tables, from that many `seasons` for each club size and model.

    The first few, the `checked`, are played through the services too, and must come out the same.
    """
    starter = read_starter()

    def play(players: int, model: Model, *policies: Policy) -> list[Season]:
        one = partial(play_season, starter, players=players, model=model, policies=policies)
        played = [one(seed=seed, through_services=False) for seed in range(seasons)]
        for seed, season in enumerate(played[:checked]):
            if one(seed=seed, through_services=True) != season:
                raise SystemExit(
                    f"Season {seed} for {players} differs on the site. Bring InMemory up to date."
                )
        return played

    control = {players: play(players, USUAL, SAVER) for players in clubs}
    fortunes = fortunes_in([season for seasons in control.values() for season in seasons])

    def planner(model: Model) -> Policy:
        return Policy(
            "The best order for its faction",
            lambda offers: best_plan(offers, fortunes["middling"], starter.sizes, model).order,
        )

    usual = {players: play(players, USUAL, planner(USUAL)) for players in clubs}
    strong = {players: play(players, STRONG, planner(STRONG)) for players in clubs}
    yield _leaders({"Control": control, "Usual": usual, "Strong": strong}, len(starter.sizes))
    yield _land(
        {players: control[players] + usual[players] + strong[players] for players in clubs},
        len(starter.sizes),
    )
    yield _table(
        ["Kingdom", *(f"By round {number}" for number in range(1, len(starter.sizes) + 1))],
        ([name, *accumulate(earnings)] for name, earnings in fortunes.items()),
    )
    yield buildings_table(starter, fortunes)
    yield factions_table(starter, fortunes["middling"])
    policies = (
        planner(USUAL),
        Policy("The cheapest that is of use", lambda offers: _in_order(offers, offers)),
        Policy("The dearest that is of use", lambda offers: _in_order(offers[::-1], offers)),
        Policy("Budget alone", lambda offers: _in_order([one for one in offers if one.budget_ap], offers)),
        SAVER,
    )
    yield _policies(play(len(policies), USUAL, *policies), policies)


def _in_order(wanted: Sequence[Offer], offers: Offers) -> list[str]:
    """Return their names, each after those of whatever it needs."""
    names = []
    for offer in wanted:
        names += [*_in_order([one for one in offers if one.name in offer.requires], offers), offer.name]
    return list(dict.fromkeys(names))


def fortunes_in(seasons: Sequence[Season]) -> dict[str, Earnings]:
    """Return the mean earnings by round of the poorest, the middle and the richest third of the kingdoms."""
    ranked = sorted((player.earnings for season in seasons for player in season.players), key=sum)
    third = ceil(len(ranked) / 3)
    start = (len(ranked) - third) // 2
    groups = {"poor": ranked[:third], "middling": ranked[start : start + third], "rich": ranked[-third:]}
    return {
        name: tuple(round(mean(amounts)) for amounts in zip(*group, strict=True))
        for name, group in groups.items()
    }


def _share(values: Iterable[float]) -> str:
    found = list(values)
    return f"{mean(found):.0%}" if found else "–"


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def _leaders(by_model: dict[str, dict[int, list[Season]]], last: int) -> str:
    def row(name: str, seasons: list[Season]) -> list[object]:
        late = [fight for season in seasons for fight in season.fights if fight.round_number > last // 2]
        ends = [season.lands for season in seasons]
        halves = [(season.leaders(last // 2), season.leaders(last)) for season in seasons]
        return [
            name,
            len(seasons),
            # Equals share the lead, and the title.
            _share(len(halfway & winners) / len(halfway) / len(winners) for halfway, winners in halves),
            _share(fight.larger_sides_chance for fight in late if fight.larger_sides_chance is not None),
            f"{mean(lands[0] for lands in ends):.1f}",
            f"{mean(lands[0] - lands[1] for lands in ends):.1f}",
        ]

    rows = []
    for name, clubs in by_model.items():
        rows += [row(f"{name}, {players} players", seasons) for players, seasons in clubs.items()]
        rows.append(row(f"{name}, all", [season for seasons in clubs.values() for season in seasons]))
    heading = ["Model", "Seasons", "Halfway leader wins", "Larger side's chance, second half"]
    return _table([*heading, "Winner's land", "Lead over second"], rows)


def _land(clubs: dict[int, list[Season]], last: int) -> str:
    rows = []
    for players, seasons in clubs.items():
        fights = [fight for season in seasons for fight in season.fights]
        ends = [season.lands for season in seasons]
        rows.append(
            [
                players,
                len(seasons),
                *(
                    _share(fight.took_land for fight in fights if fight.round_number == number)
                    for number in range(1, last + 1)
                ),
                f"{mean(len(set(player.opponents)) for season in seasons for player in season.players):.1f}",
                _share(lands[0] == lands[1] for lands in ends),
                _share(len(season.leaders(last)) > 1 for season in seasons),
            ]
        )
    taken = [f"Land taken, round {number}" for number in range(1, last + 1)]
    return _table(
        ["Players", "Seasons", *taken, "Opponents met", "Level on land", "Level on score too"], rows
    )


def _plans(starter: Starter, earnings: Earnings, model: Model) -> dict[str, Plan]:
    return {
        name: best_plan(offers, earnings, starter.sizes, model) for name, offers in starter.offers.items()
    }


def buildings_table(starter: Starter, fortunes: dict[str, Earnings]) -> str:
    """For each worth of a type, it counts the factions whose best order has the building, poor to rich."""
    plans = [
        [_plans(starter, earnings, replace(USUAL, type_worth=worth)) for earnings in fortunes.values()]
        for worth in TYPE_WORTHS
    ]
    rows = []
    for name in starter.buildings:
        seen = [
            (offer, offers) for offers in starter.offers.values() for offer in offers if offer.name == name
        ]
        if not seen:
            rows.append([name, "", 0, "", *("" for _ in plans)])
            continue
        offer, offers = seen[0]
        outlay = sum(one.cost for one in offers if one.name in _in_order([offer], offers))
        saved = enumerate(accumulate(fortunes["middling"]), start=1)
        counts = [
            " / ".join(str(sum(name in plan.order for plan in each.values())) for each in by_fortune)
            for by_fortune in plans
        ]
        first_round = next((number for number, total in saved if total >= outlay), "Never")
        rows.append([name, offer.cost, sum(one.does_something for one, _ in seen), first_round, *counts])
    bought = [f"Bought, types at {worth}" for worth in TYPE_WORTHS]
    return _table(["Building", "Cost", "Factions that can use it", "First round", *bought], rows)


def factions_table(starter: Starter, earnings: Earnings) -> str:
    plans = sorted(_plans(starter, earnings, USUAL).items(), key=lambda pair: -pair[1].value)
    return _table(
        ["Faction", "Stronger by, on average", "Best order"],
        ([name, f"{plan.value / len(starter.sizes):.1%}", ", ".join(plan.order)] for name, plan in plans),
    )


def _policies(seasons: Sequence[Season], policies: Sequence[Policy]) -> str:
    rows = []
    for policy in policies:
        players = [player for season in seasons for player in season.players if player.policy is policy]
        chance = _share(chance for player in players for chance in player.chances)
        rows.append(
            [policy.name, len(players), chance, f"{mean(len(player.built) for player in players):.1f}"]
        )
    return _table(["Buys", "Kingdoms", "Chance in a battle", "Buildings at the end"], rows)
