"""A campaign of either kind behind the same few verbs, for what both kinds share."""

from datetime import timedelta

from django.utils import timezone

from campaigns.kingdoms.services import rounds as battle_rounds
from campaigns.models import Campaign, Game
from campaigns.rules._summaries import Stage
from campaigns.season._game_news import is_news
from campaigns.season._nights import Night
from campaigns.services import _nights, _notices, games, rounds
from frostledger.accounts.models import User
from tests.campaigns.conftest import Club
from tests.campaigns.kingdoms.support import War, pts
from tests.support import Band
from warbands.models import Warband

NAMES = ("Ash", "Beech", "Cedar", "Dogwood", "Elm", "Fir", "Gorse", "Hazel")


class Either:
    """Each side has a player of its own, whose username is its name in small letters."""

    def __init__(self, organiser):
        self.organiser, self.ids, self.users = organiser, {}, {}

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.home.campaign.pk)

    def url(self, path=""):
        return self.home.url(path)

    def grow_to(self, size):
        for name in NAMES[len(self.ids) : size]:
            self.users[name] = User.objects.create_user(name.lower())
            self.ids[name] = self.enter(self.users[name], name)
        return self

    def plan(self, days=0, pair=False, **details):
        self.plan_round(starts_on=timezone.localdate() + timedelta(days=days), pair=pair, **details)
        return self.campaign.rounds.last()

    def answer(self, round_, coming, *names, by=None):
        answers = {self.ids[name]: coming for name in names}
        _nights.say_who_is_coming(round_=round_, answers=answers, by=by or self.organiser)

    def pair(self, round_, **options):
        return _nights.pair_those_here(round_=round_, by=self.organiser, **options)

    def tables(self, round_):
        return {game.table: sorted(side.name for side in game.sides) for game in Night(round_).games}

    def game_of(self, round_, name):
        return next(game for game in Night(round_).games if self.ids[name] in game.members)

    def news(self, *kinds):
        events = self.campaign.events.standing().reverse()
        return [event.text for event in events if not kinds or event.kind in kinds]


class Warbands(Either):
    def __init__(self, organiser):
        super().__init__(organiser)
        self.home = Club(organiser)

    def enter(self, user, name, **options):
        return self.home.enter(user, name, **options).id

    def band(self, name):
        warband = Warband.objects.get(pk=self.ids[name])
        return Band(warband, warband.owner)

    def plan_round(self, **details):
        rounds.plan_round(campaign=self.campaign, by=self.organiser, **details)

    def win(self, game, winner):
        for side in game.sides:
            self.band(side.name).play(meeting=game.id, treasure_recovered=3 if side.name == winner else 1)

    def overturn(self, game):
        games.void_game(game=Game.objects.get(pk=game.id), reason="A private reason", by=self.organiser)


class Kingdoms(Either):
    def __init__(self, organiser):
        super().__init__(organiser)
        self.users = {name: User.objects.create_user(name.lower()) for name in NAMES[:2]}
        self.home = war = War(organiser, *self.users.values())
        for kingdom, name in zip((war.north, war.south), NAMES, strict=False):
            kingdom.name, self.ids[name] = name, kingdom.pk
            kingdom.save()

    def enter(self, user, name, **options):
        return self.home.found(user, name, **options).pk

    def plan_round(self, pair, **details):
        campaign, by = self.home.campaign, self.organiser
        battle_rounds.plan_round(campaign=campaign, size=pts(1500), pair_kingdoms=pair, by=by, **details)

    def battle(self, game):
        return self.home.campaign.battles.get(pk=game.id)

    def win(self, game, winner):
        role = "attacker" if game.sides[0].name == winner else "defender"
        self.home.report(self.battle(game), role, ending="conceded")

    def overturn(self, game):
        self.home.correct(self.battle(game), None)


def club_move(campaign, random, organiser):
    """Make one of club night's moves at random, and check what pairing promises."""
    campaign = Campaign.objects.get(pk=campaign.pk)
    if not (round_ := campaign.rounds.last()) or random.random() < 0.15:
        notice = _notices.post_notice(campaign=campaign, text="Bring dice", by=organiser)
        if random.random() < 0.5:
            _notices.take_down_notice(notice=notice)
        return
    answers = {one.member.id: random.choice([True, True, False, None]) for one in Night(round_).presences}
    _nights.say_who_is_coming(round_=round_, answers=answers, by=organiser)
    begun = [game for game in Night(round_).games if game.has_begun]
    _nights.pair_those_here(round_=round_, how=(how := random.choice(list(_nights.Pairing))), by=organiser)
    night = Night(round_)
    assert all(game in night.games for game in begun)
    assert len(night.unseated) <= 1
    again = _nights.Pairing.HERE if how == "afresh" else how
    assert not _nights.pair_those_here(round_=round_, how=again, by=organiser).changes_anything


def check_the_news(campaign):
    """Each decided game has one result, which says how it stands now, and no other game has any."""
    campaign = Campaign.objects.get(pk=campaign.pk)
    told = {event.game: event.facts for event in campaign.events.standing().filter(kind="result")}
    decided = {game.id: game for game in campaign.its_kind.games(campaign) if is_news(game)}
    assert told.keys() == decided.keys()
    for key, game in decided.items():
        assert game.stage == Stage.DECIDED
        said = sorted((side["outcome"], side["score"]) for side in told[key]["sides"])
        assert said == sorted((side.outcome or "", side.score or 0) for side in game.sides)
