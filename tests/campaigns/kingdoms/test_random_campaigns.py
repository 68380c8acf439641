"""Whole campaigns played at random, and held after every step against one that is kept on paper."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.realm import Realm, with_forces
from campaigns.kingdoms.services import _previews as previews
from campaigns.kingdoms.services import battles, journal, kingdoms, reports, rounds, treasury
from campaigns.kingdoms.standings import growth_charts, standings
from campaigns.services.membership import end_campaign, reopen_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.models import User
from tests.campaigns.either import check_the_news, club_move
from tests.campaigns.gazette.support import check_gazette
from tests.campaigns.kingdoms.paper import START, STRONGHOLD, Fight, Paper
from tests.campaigns.kingdoms.support import War, pts
from tests.campaigns.seasons.laws import try_the_next_season
from tests.stories.moves import check_the_stories, story_move
from tests.warbands.test_correction_laws import tried

BUILDINGS = {"Mill": 30, "Market": 70}
BUILDING_COST = 400
# The AP of each element of `HOST`.
AP = (2, 2, 2, 2, 4)
WEIGHTS = {
    "arrange": 10, "report": 14, "correct": 10, "withdraw": 6, "reinstate": 6, "restake": 4, "tap": 3,
    "remove_battle": 1, "plan_round": 4, "toggle_income": 3, "remove_round": 1, "grant": 3, "reprice": 2,
    "build": 2, "undo": 1, "change_rules": 1, "leave": 2, "come_back": 3, "delete_player": 1, "end": 1,
    "move_house": 1, "club_night": 2,
}  # fmt: skip


class NothingToDo(Exception):
    pass


class Club:
    """Each step does one thing on the site and the same on paper."""

    def __init__(self, seed, organiser):
        self.random, self.paper, self.by, self.done = Random(seed), Paper(), organiser, Counter()
        players = [User.objects.create(username=f"player{number}") for number in range(4)]
        self.war = war = War(organiser, *players[:2])
        war.rules(spoils=self.paper.spoils, stronghold_income=STRONGHOLD, starting_treasury=START)
        war.found(players[2], "East"), war.found(players[3], "West")
        self.paper.kingdoms = ["North", "South", "East", "West"]
        self.paper.spent = {name: [] for name in self.paper.kingdoms}
        for name, income in BUILDINGS.items():
            war.building(name, cost=BUILDING_COST, income=income)
        for name, income in (("Vale", 300), ("Moor", 110), ("Fen", 0)):
            war.territory(name, income=income)
            self.paper.yields[name] = income

    @property
    def campaign(self):
        return self.war.campaign

    def step(self):
        (name,) = self.random.choices(list(WEIGHTS), WEIGHTS.values())
        with suppress(NothingToDo):
            getattr(self, name)()
            self.done[name] += 1
            self.paper.lapse_stakes()
            self.check()

    def check(self):
        paper, realm = self.paper, Realm(self.campaign)
        check_the_news(self.campaign)
        assert self.war.board() == paper.holders
        assert {e.kingdom.name: e.treasury.bgfw for e in realm.estates.values()} == paper.treasuries()
        assert {
            row.name: (row.rank, row.score, row.ap_destroyed) for row in standings(realm)
        } == paper.table()
        stakes = {
            b.created: b.territory and b.territory.name for b in with_forces(self.campaign.battles.all())
        }
        assert stakes == {key: fight.territory for key, fight in paper.fights.items()}
        assert journal.audit(self.campaign) == []

    def kingdom(self, name):
        return self.campaign.kingdoms.get(name=name)

    def pick(self, wanted):
        """Return a battle on paper and on the site."""
        if not (keys := [key for key, fight in self.paper.fights.items() if wanted(fight)]):
            raise NothingToDo
        key = self.random.choice(keys)
        return self.paper.fights[key], with_forces(self.campaign.battles.all()).get(created=key)

    def a_stake(self, sides):
        free = [land for land, holder in self.paper.holders.items() if holder in (None, *sides)]
        return self.random.choice([*free, *free, None])

    def a_report(self, fight):
        """Write a result on paper, and return it for the site."""
        outcome = self.random.choice(["attacker", "defender"] * 3 + ["draw"] * fight.is_mustered)
        lost = [self.random.sample(range(5), self.random.randrange(3) * fight.is_mustered) for _ in "ad"]
        fight.result = dict(zip(("attacker", "defender"), fight.sides, strict=True)).get(outcome, "draw")
        fight.ap_lost = tuple(sum(AP[place] for place in places) for places in lost)
        ending = "other" if fight.is_mustered else "conceded"
        return reports.Report(outcome=outcome, ending=ending, lost={"attacker": lost[0], "defender": lost[1]})

    def as_previewed(self, act):
        """The preview changes nothing, and names each territory and treasury that the action then changes."""

        def state():
            estates = Realm(self.campaign).estates.values()
            return self.war.board() | {estate.kingdom.name: estate.treasury for estate in estates}

        before, outlook = state(), previews.outlook(self.campaign, act)
        assert state() == before
        act()
        named = {line.split()[0] for line in (*outlook.territories, *outlook.treasuries)}
        assert named == {name for name, value in state().items() if value != before[name]}

    def arrange(self):
        if len(self.paper.playing) < 2:
            raise NothingToDo
        sides = tuple(self.random.sample(self.paper.playing, 2))
        wager = self.random.choice([0, 70]) * all(self.paper.treasuries()[name] >= 70 for name in sides)
        fight = Fight(sides, self.a_stake(sides), wager, is_mustered=self.random.random() < 0.7)
        battle = self.war.battle(*sides, territory=fight.territory, wager=wager, choices=None)
        if fight.is_mustered:
            self.war.muster(battle)
        self.paper.fights[battle.created] = fight

    def agree(self, battle):
        """Those who are still here agree. Return one of them, or else the organiser."""
        present = [
            force.kingdom.owner
            for force in battle.sides.values()
            if not self.paper.is_gone(force.kingdom.name)
        ]
        for player in present:
            tasks = battle_tasks(player, self.campaign.battles.filter(pk=battle.pk))
            assert len(tasks) == 1
            battles.agree(battle=battle, by=player)
            self.paper.fights[battle.created].lapsed = None
        return self.random.choice(present or [self.by])

    def report(self):
        """Nothing waits for a player who has gone: whoever is left can always report."""
        fight, battle = self.pick(lambda fight: not fight.result)
        reports.report_battle(battle=battle, report=self.a_report(fight), by=self.agree(battle))
        fight.spoils, fight.withdrawn, fight.lapsed = self.paper.spoils, None, None
        self.paper.strike("report", fight)
        self.paper.log.append(("report", fight))

    def tap(self):
        fight, battle = self.pick(lambda fight: fight.is_mustered and not fight.has_begun)
        self.war.tap(battle, "begin", side="attacker", by=self.agree(battle))
        fight.is_tapped = True

    def correct(self):
        fight, battle = self.pick(lambda fight: fight.result)
        report = self.a_report(fight)
        self.as_previewed(
            lambda: reports.correct_battle(battle=battle, report=report, reason="A slip", by=self.by)
        )

    def withdraw(self):
        fight, battle = self.pick(lambda fight: fight.result)
        self.as_previewed(lambda: self.war.correct(battle, None))
        fight.result, fight.withdrawn = None, (fight.result, fight.territory)

    def reinstate(self):
        fight, battle = self.pick(lambda fight: fight.withdrawn)
        self.as_previewed(lambda: reports.reinstate_battle(battle=battle, by=self.by))
        (fight.result, fight.territory), fight.withdrawn, fight.lapsed = fight.withdrawn, None, None

    def restake(self):
        fight, battle = self.pick(lambda fight: True)
        if (territory := self.a_stake(fight.sides)) == fight.territory:
            raise NothingToDo
        terms = self.war.terms(*fight.sides, territory=territory, wager=fight.wager, round=fight.round)
        self.as_previewed(lambda: battles.edit_battle(battle=battle, terms=terms, by=self.by))
        fight.withdrawn = fight.withdrawn if fight.lapsed else None
        fight.territory, fight.lapsed = territory, None

    def remove_battle(self):
        _, battle = self.pick(lambda fight: not fight.result)
        battles.delete_battle(battle=battle, by=self.by)
        del self.paper.fights[battle.created]

    def plan_round(self):
        round_ = self.war.round(pair_kingdoms=self.random.random() < 0.4)
        self.paper.rounds.add(round_.number)
        self.paper.pay(round_.number, BUILDINGS)
        for battle in with_forces(round_.battles.all()):
            sides = tuple(force.kingdom.name for force in battle.sides.values())
            assert not any(map(self.paper.is_gone, sides))
            self.paper.fights[battle.created] = Fight(sides, round=round_.number)

    def a_round(self):
        if not self.paper.rounds:
            raise NothingToDo
        return self.campaign.battle_rounds.get(number=self.random.choice(sorted(self.paper.rounds)))

    def toggle_income(self):
        round_ = self.a_round()
        if round_.number in self.paper.paid_rounds:
            rounds.take_back_income(round_=round_, by=self.by)
            self.paper.strike("pay", round_.number)
        else:
            rounds.pay_round_income(campaign=self.campaign, round_=round_, by=self.by)
            self.paper.pay(round_.number, BUILDINGS)

    def remove_round(self):
        round_ = self.a_round()
        rounds.delete_round(round_=round_, by=self.by)
        self.paper.rounds.remove(round_.number)
        self.paper.strike("pay", round_.number)
        self.paper.drop_unfought(lambda fight: fight.round == round_.number)
        for fight in self.paper.fights.values():
            fight.round = None if fight.round == round_.number else fight.round

    def save_territory(self, name, holder):
        self.war.territory(
            name, holder, self.paper.yields[name], row=self.campaign.territories.get(name=name)
        )

    def grant(self):
        name, holder = (
            self.random.choice(list(self.paper.yields)),
            self.random.choice([*self.paper.playing, None]),
        )
        self.save_territory(name, holder)
        if holder != self.paper.holders[name]:
            self.paper.log.append(("grant", name, holder))

    def reprice(self):
        name = self.random.choice(list(self.paper.yields))
        self.paper.yields[name] = self.random.choice([0, 45, 300])
        self.save_territory(name, self.paper.holders[name])

    def build(self):
        name, building = self.random.choice(self.paper.kingdoms), self.random.choice(list(BUILDINGS))
        bought = (building, BUILDING_COST)
        is_open = name in self.paper.playing and bought not in self.paper.spent[name]
        if is_open and self.paper.treasuries()[name] >= BUILDING_COST:
            treasury.build(kingdom=self.kingdom(name), building=building, by=self.by)
            self.paper.spent[name].append(bought)
        else:
            with pytest.raises(Refusal):
                treasury.build(kingdom=self.kingdom(name), building=building, by=self.by)

    def undo(self):
        if not (builders := [name for name in self.paper.playing if self.paper.spent[name]]):
            raise NothingToDo
        treasury.undo(kingdom=self.kingdom(name := self.random.choice(builders)), by=self.by)
        self.paper.spent[name].pop()

    def change_rules(self):
        self.paper.spoils, self.paper.per_win = self.random.choice([0, 50, 90]), self.random.choice([2, 3, 5])
        self.war.rules(spoils=self.paper.spoils, per_win=self.paper.per_win)

    def leave(self):
        if not self.paper.playing:
            raise NothingToDo
        kingdom = self.kingdom(self.random.choice(self.paper.playing))
        kingdoms.leave(kingdom=kingdom, by=self.random.choice([kingdom.owner, self.by]))
        self.paper.log.append(("leave", kingdom.name))
        self.paper.drop_unfought(lambda fight: kingdom.name in fight.sides)

    def come_back(self):
        if not self.paper.away:
            raise NothingToDo
        kingdoms.come_back(kingdom=self.kingdom(name := self.random.choice(sorted(self.paper.away))))
        self.paper.log.append(("return", name))

    def delete_player(self):
        kingdom = self.kingdom(self.random.choice(self.paper.kingdoms))
        if kingdom.kept_for or kingdom.name in self.paper.deleted:
            raise NothingToDo
        delete_account(user=kingdom.owner)
        self.paper.deleted.add(kingdom.name)
        self.paper.drop_unfought(lambda fight: kingdom.name in fight.sides)

    def whole_table(self):
        figures = (
            "rank",
            "name",
            "faction",
            "score",
            "working",
            "wins",
            "ap_lost",
            "territories",
            "treasury",
        )
        return [[getattr(row, name) for name in figures] for row in standings(Realm(self.campaign))]

    def end(self):
        """An ended table never changes."""
        table = self.whole_table()
        end_campaign(campaign=self.campaign, by=self.by)
        battle = self.campaign.battles.exclude(outcome="").first()
        for attempt in (
            lambda: self.war.rules(per_win=9),
            lambda: self.war.round(),
            lambda: self.save_territory("Vale", None),
            lambda: treasury.adjust(kingdom=self.kingdom("North"), amount=pts(5), reason="Late", by=self.by),
            lambda: kingdoms.edit_kingdom(kingdom=self.kingdom("North"), name="Norther", by=self.by),
            *([lambda: self.war.correct(battle, None)] if battle else []),
        ):
            with pytest.raises(Refusal, match="has ended"):
                attempt()
        with suppress(NothingToDo):
            self.random.choice([self.delete_player, self.move_house])()
        assert all(row.final for row in standings(Realm(self.campaign)))
        assert self.whole_table() == table
        reopen_campaign(campaign=self.campaign, by=self.by)

    def club_night(self):
        """The paper knows nothing of pairing, so that is tried and taken back."""
        story_move(self.campaign, self.random, self.by)
        with tried():
            club_move(self.campaign, self.random, self.by)
            check_the_news(self.campaign)

    def move_house(self):
        """An imported copy has the same table and charts, and play goes on in it."""

        def seen():
            players = [row.player for row in standings(Realm(self.campaign))]
            return self.whole_table(), players, growth_charts(list(self.campaign.kingdoms.all()))

        before, old = seen(), self.campaign
        self.war.campaign = KingdomsCampaign.objects.get(
            pk=import_campaign(data=export_campaign(old), by=self.by).pk
        )
        assert seen() == before
        old.delete()
        for kingdom in self.campaign.kingdoms.exclude(name__in=self.paper.deleted):
            player = User.objects.create(username=f"player{User.objects.count()}")
            kingdoms.claim_kingdom(token=kingdom.claim_token, by=player)


def play(seed, organiser, steps):
    club = Club(seed, organiser)
    for _ in range(steps):
        club.step()
    try_the_next_season(club.campaign, organiser)
    check_the_stories(club.campaign, club.by)
    check_gazette(club.campaign, club.by)
    return club.done


def test_a_short_campaign_keeps_the_laws(organiser):
    assert {"report", "correct", "plan_round"} <= set(play(4, organiser, steps=25))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 7))
def test_whole_campaigns_keep_the_laws(organiser, seed):
    assert len(play(seed, organiser, steps=90)) > len(WEIGHTS) / 2
