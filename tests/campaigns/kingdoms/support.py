from datetime import date

from campaigns.kingdoms.models import Building, Territory
from campaigns.kingdoms.realm import Realm, estate_of
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.armies import Choice
from campaigns.kingdoms.rules.taps import ACTIONS
from campaigns.kingdoms.services import (
    battles,
    buildings,
    kingdoms,
    reports,
    rounds,
    setup,
    table,
    territories,
)
from campaigns.kingdoms.services._conquest import choose_aim
from campaigns.kingdoms.standings import standings


def army(general="blades", **counts):
    listed = [key for key, count in counts.items() for _ in range(count)]
    leader = listed.index(general) if general in listed else None
    return [Choice(type=key, general=place == leader) for place, key in enumerate(listed)]


# 12 AP. In the army's order: two Blades, the first the general; Shooters; Warband; a Hero.
HOST = army(blades=2, shooters=1, warband=1, hero=1)


def pts(amount):
    return Points.parse(str(amount), signed=True)


class War:
    """A campaign with North (the owner's) and South (the clubmate's), each with 1,000 points."""

    def __init__(self, organiser, owner, clubmate):
        self.organiser = organiser
        self.campaign = setup.create_campaign(
            name="Four Crowns", house_rules={"starting_treasury": 1000}, by=organiser
        )
        self.north, self.south = self.found(owner, "North"), self.found(clubmate, "South", "Orc Army")

    def found(self, by, name, faction="Men of Hawkshold", **details):
        return kingdoms.found_kingdom(campaign=self.campaign, name=name, faction=faction, by=by, **details)

    def url(self, path=""):
        return f"/campaigns/{self.campaign.pk}/{path}"

    def api(self, path=""):
        return f"/kingdom-campaigns/{self.campaign.pk}{path}"

    def rules(self, **house_rules):
        setup.set_rules(campaign=self.campaign, house_rules=self.campaign.house_rules | house_rules)

    def list_for(self, kingdom, **details):
        setup.save_faction(faction=kingdom.faction, name=kingdom.faction.name, **details)

    def building(self, name, row=None, **details):
        details |= {key: pts(details[key]) for key in ("cost", "income", "budget") if key in details}
        return buildings.save_building(building=row or Building(campaign=self.campaign), name=name, **details)

    def territory(self, name, holder=None, income=100, row=None, **details):
        row = row or Territory(campaign=self.campaign)
        return territories.save_territory(
            territory=row, name=name, income=pts(income), holder=holder, by=self.organiser, **details
        )

    def round(self, size=1500, **details):
        return rounds.plan_round(
            campaign=self.campaign, size=pts(size), starts_on=date(2026, 1, 5), by=self.organiser, **details
        )

    def terms(self, attacker="North", defender="South", wager=0, size=1500, **details):
        return battles.Terms(
            attacker=attacker, defender=defender, wager=pts(wager), size=pts(size), **details
        )

    def battle(self, *sides, by=None, choices=HOST, **details):
        battle = battles.arrange_battle(
            campaign=self.campaign, terms=self.terms(*sides, **details), by=by or self.organiser
        )
        return self.muster(battle, choices) if choices else battle

    def muster(self, battle, choices=HOST):
        for role, force in battle.sides.items():
            battle = battles.muster_army(battle=battle, role=role, choices=choices, by=force.kingdom.owner)
        return battle

    def report(self, battle, outcome="attacker", by=None, ending="other", **lost):
        report = reports.Report(outcome=outcome, ending=ending, lost=lost)
        return reports.report_battle(battle=battle, report=report, by=by or self.organiser)

    def correct(self, battle, outcome, **lost):
        report = outcome and reports.Report(outcome=outcome, ending="other", lost=lost)
        return reports.correct_battle(battle=battle, report=report, reason="A slip", by=self.organiser)

    def tap(self, battle, do, by=None, **details):
        return table.play(
            battle=battle, action=ACTIONS.validate_python({"do": do, **details}), by=by or self.organiser
        )

    def engage(self, battle):
        """Leaves each side with four CAs, and the two plain Blades in combat."""
        self.tap(battle, "begin", side="attacker")
        self.tap(battle, "end_bound", side="attacker")
        self.tap(battle, "engage", attacker={"element": 1}, defender={"element": 1})

    def treasuries(self):
        return [estate_of(kingdom).treasury.bgfw for kingdom in (self.north, self.south)]

    def board(self):
        return {land.name: land.holder and land.holder.name for land in Realm(self.campaign).territories}

    def table(self, *figures):
        return [
            (row.rank, row.kingdom.name, *(getattr(row, name) for name in figures))
            for row in standings(Realm(self.campaign))
        ]


class Marches(War):
    """A conquest on a club's own board, with East (the organiser's) as well. Capitals are in brackets.

    [Norkeep] - Norfield - Vale - Southfield - [Southkeep]
                   |        |        |
                  Moor --- Eastfield +
                            |
                        [Eastkeep]

    Norfield also borders Southfield. Vale pays 80, Moor 60 and the rest 50.
    """

    def __init__(self, organiser, owner, clubmate):
        super().__init__(organiser, owner, clubmate)
        self.east = self.found(organiser, "East")
        self.rules(conquest=True, rank_by_land=True, spoils=10)
        for start, holder in (("Nor", "North"), ("South", "South"), ("East", "East")):
            self.territory(f"{start}keep", holder, 50, kind="capital")
            self.territory(f"{start}field", holder, 50, neighbours=[f"{start}keep"])
        self.territory("Vale", None, 80, neighbours=["Norfield", "Southfield", "Eastfield"])
        self.territory("Moor", None, 60, neighbours=["Norfield", "Eastfield"])
        self.land("Southfield").neighbours.add(self.land("Norfield"), self.land("Eastfield"))

    def land(self, name):
        return self.campaign.territories.get(name=name)

    def aim(self, battle, kingdom, territory, by=None):
        by = by or self.campaign.kingdoms.get(name=kingdom).owner
        return choose_aim(battle=battle, kingdom=kingdom, territory=territory, by=by)

    def held_by(self, kingdom):
        return {name for name, holder in self.board().items() if holder == kingdom and "keep" not in name}
