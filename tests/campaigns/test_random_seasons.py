"""Seeded Frostgrave seasons in which anything may follow anything, held to the laws of settled results."""

from collections import Counter
from contextlib import suppress
from datetime import date
from random import Random

import pytest

from campaigns.models import Campaign, Game
from campaigns.season._loose_reports import loose_reports
from campaigns.season._scenarios import next_scenario, stories_of
from campaigns.season.games import view_of
from campaigns.season.standings import League
from campaigns.services import _chat, games, membership, rounds
from campaigns.services._joining import join_reports
from campaigns.services.setup import edit_campaign, set_campaign_books
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.models import User
from tests.books.test_choosing import everything
from tests.books.test_own_content import EVERY_KIND, pack
from tests.campaigns.either import check_the_news, club_move
from tests.campaigns.gazette.support import check_gazette
from tests.campaigns.seasons.laws import try_the_next_season
from tests.stories.moves import check_the_stories, story_move
from tests.support import EXAMPLE, Api, audit_everything
from tests.table.support import Phone, blow, tap
from tests.warbands.player import Player
from tests.warbands.test_correction_laws import tried
from warbands.meetings import open_meetings
from warbands.models import Match, Report
from warbands.rules.taps import WITH_A_TREASURE
from warbands.services import play, succession
from warbands.services._deleting import delete_warband
from warbands.services._swapping import swap
from warbands.services._table import scores_in
from warbands.services.corrections import Correction, correct_game
from warbands.services.games import record_game
from warbands.services.library import KINDS
from warbands.services.settings import edit_warband, set_archived
from warbands.transfer._copying import copy_warband
from warbands.transfer._packs import export_pack, import_pack

MOVES = {"arrange": 8, "report": 22, "tinker": 10, "correct": 6, "void": 4, "reinstate": 5, "undo": 3}
MOVES |= {"leave": 2, "rejoin": 4, "archive": 1, "restore": 3, "rename": 1, "rescore": 1, "void_report": 1}
MOVES |= {"delete_account": 0.5, "end": 1.5, "reopen": 6, "copy": 2}
MOVES |= {"choose_books": 4, "plan_round": 1.5, "unpack": 3, "swap": 3}
MOVES |= {"sit_down": 6, "scan": 3, "tap": 10, "get_up": 1.5, "report_from_the_table": 6}
MOVES |= {"connect_chat": 2, "disconnect_chat": 0.5}
MOVES |= {"club_night": 5, "join_reports": 3}
TOTALS = ("gold", "xp_earned", "xp_banked", "level", "games_played")


def table(campaign, by):
    """As a program reads it, without what belongs to one site: ids and players."""
    rows = Api(by).ok(f"/campaigns/{campaign.pk}/standings")["rows"]
    return [{name: row[name] for name in row if name not in ("id", "warband", "player")} for row in rows]


def titles(campaign):
    return [(title.name, title.why, len(title.holders)) for title in League(campaign).titles()]


class Season:
    def __init__(self, club, random):
        self.club, self.random, self.organiser = club, random, club.organiser
        users = [User.objects.create_user(f"player-{number}") for number in range(4)]
        self.players = [Player(club.enter(user, f"Band {n}"), random) for n, user in enumerate(users)]
        self.when_voided, self.when_ended = {}, None

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.club.campaign.pk)

    def pick(self, among):
        if not (among := list(among)):
            raise Refusal("There is none.")
        return self.random.choice(among)

    def anyone(self):
        return self.pick(self.players)

    def any_game(self, *, void):
        return self.pick(game for game in self.campaign.games.all() if bool(game.void_reason) == void)

    def arrange(self):
        sides = self.random.sample(self.players, min(len(self.players), self.random.randint(2, 3)))
        guests = [games.Guest("A guest", self.random.randint(0, 3))] * (self.random.random() < 0.2)
        self.club.game(*(player.band for player in sides), guests=guests)

    def report(self):
        player = self.pick(each for each in self.players if open_meetings(each.band.warband))
        if not player.band.state.wizard:
            player.band.do(succession.replace_wizard, wizard="", school=EXAMPLE.school, spells=EXAMPLE.spells)
        player.game(meeting=open_meetings(player.band.warband)[0].id)

    def sit_down(self):
        band = self.anyone().band
        games = [{"meeting": meeting.id} for meeting in open_meetings(band.warband)]
        band.do(play.start_play, **self.pick([*games, {"rival": self.anyone().band.id}, {"players": 3}]))

    def scan(self):
        self.anyone().band.do(play.join_match, match=self.pick(Match.objects.all()))

    def at_a_table(self):
        return Phone(self.pick(each.band for each in self.players if play.current_play(each.band.warband)))

    def tap(self):
        phone = self.at_a_table()
        sides = phone.poll()["sides"]
        one, other = (self.pick(f["key"] for side in sides for f in side["figures"]) for _ in range(2))
        taps = [blow(one, other, self.random.randint(1, 14)), tap(set={f"left/{one}": WITH_A_TREASURE})]
        assert phone.post(self.pick(taps)).status_code in (200, 403, 422)

    def get_up(self):
        self.at_a_table().band.do(play.discard_play)

    def report_from_the_table(self):
        phone = self.at_a_table()
        counted = next(score for seat, score in scores_in(phone.match) if seat.place == phone.place)
        page = phone.web.get(phone.band.url("post_game"))
        self.pick([page] * (page.status_code == 200))
        game = page.context["form"].game()
        assert game.meeting == phone.play.meeting or phone.play.meeting not in self.owed(phone.band)
        phone.band.do(record_game, game=game)
        report = Report.objects.get(warband=phone.band.id, number=phone.band.warband.games_played)
        assert report.treasures == counted.counts["tally/treasure_recovered"]
        assert play.current_play(phone.band.warband) != phone.play

    @staticmethod
    def owed(band):
        return [meeting.id for meeting in open_meetings(band.warband)]

    def tinker(self):
        move = self.pick(
            ["raise_stat", "improve", "buy", "sell", "carry", "hire", "succeed", "roll_treasure", "game"]
        )
        getattr(self.anyone(), move)()

    def undo(self):
        self.anyone().band.undo()

    def amend(self, correction_for):
        player = self.anyone()
        report = self.pick(Report.objects.filter(warband=player.band.id, voided=False))
        player.band.do(
            correct_game, number=report.number, correction=correction_for(player, report), by=self.organiser
        )
        self.when_voided.pop(report.meeting, None)

    def correct(self):
        self.amend(lambda player, report: player.any_correction(report)[1])

    def void_report(self):
        self.amend(lambda player, report: Correction(reason="Not played", void=True))

    def void(self):
        game = self.any_game(void=False)
        sides = view_of(game).sides
        games.void_game(game=game, reason="Disputed", by=self.organiser)
        self.when_voided[game.pk] = sides

    def reinstate(self):
        game = self.any_game(void=True)
        games.prospect_of_reinstating(game=game, by=self.organiser)
        games.reinstate_game(game=game, by=self.organiser)
        if was := self.when_voided.pop(game.pk, None):
            now = view_of(game).sides
            assert [side.report for side in now] == [side.report for side in was]
            if all(side.report or not side.enrolment for side in was):
                assert [side.outcome for side in now] == [side.outcome for side in was]

    def leave(self):
        band = self.anyone().band
        band.do(membership.leave_campaign, campaign=self.campaign, by=self.pick([band.by, self.organiser]))

    def rejoin(self):
        self.anyone().band.do(membership.join_campaign, campaign=self.campaign)

    def archive(self):
        self.anyone().band.do(set_archived, archived=True)

    def restore(self):
        self.pick(each for each in self.players if each.band.warband.archived).band.do(
            set_archived, archived=False
        )

    def rename(self):
        self.anyone().band.do(edit_warband, name=f"Band {self.random.randint(10, 10**6)}")

    def rescore(self):
        scoring = self.pick(
            [
                {},
                {"rank_by": "points", "per_level": 1},
                {"rank_by": "points", "tie_is_a_win": True},
                {"rank_by": "gold", "counts_items": True},
            ]
        )
        edit_campaign(campaign=self.campaign, scoring=scoring)
        self.when_voided.clear()

    def choose_books(self):
        chosen = {part: self.random.sample(names, len(names) // 2) for part, names in everything(1).items()}
        set_campaign_books(campaign=self.campaign, **chosen, by=self.organiser)

    def plan_round(self):
        scenario = next_scenario(stories_of(self.campaign))
        rounds.plan_round(
            campaign=self.campaign, starts_on=date(2027, 1, 9), scenario=scenario, by=self.organiser
        )
        assert not scenario or next_scenario(stories_of(self.campaign)) != scenario

    def club_night(self):
        story_move(self.campaign, self.random, self.organiser)
        club_move(self.campaign, self.random, self.organiser)

    def join_reports(self):
        for player in self.random.sample(self.players, 2):
            player.game()
        one = self.pick(
            each for each in loose_reports(self.campaign, [p.band.id for p in self.players]) if each.rivals
        )
        reports = [(report.warband_id, report.number) for report in (one.report, self.pick(one.rivals))]
        join_reports(
            campaign=self.campaign, reports=reports, by=self.pick([self.organiser, one.report.warband.owner])
        )

    def unpack(self):
        """Some of its names are a book's too, and a warband gets one of those."""
        shelves = {shelf: [values] for shelf, values in EVERY_KIND.items()}
        shelves["items"].append({"name": "Crystal Rose", "will": self.random.randint(0, 2)})
        shelves["spells"].append({"name": "Revenant", "school": "Witch"})
        library, replace = self.campaign.revision.library, self.pick([True, False])
        import_pack(library=library, data=pack(**shelves), replace=replace, by=self.organiser)
        self.anyone().band.adjust(by=self.organiser, add_item="Crystal Rose", add_spell="Revenant")

    def swap(self):
        library, kind = self.campaign.revision.library, KINDS[self.pick(["items", "spells"])]
        entry = self.pick(
            entry for entry in kind.entries(library) if entry.name in ("Crystal Rose", "Revenant")
        )
        swap(library=library, kind=kind, entry=entry, by=self.organiser)

    def connect_chat(self):
        _chat.connect_chat(campaign=self.campaign, address="https://chat.invalid/api/webhooks/1/key")

    def disconnect_chat(self):
        _chat.disconnect_chat(campaign=self.campaign)

    def delete_account(self):
        player = self.pick(self.players[2:])
        delete_account(user=player.band.by)
        self.players.remove(player)

    def end(self):
        before = table(self.campaign, self.organiser), titles(self.campaign)
        membership.end_campaign(campaign=self.campaign, by=self.organiser)
        self.when_ended = before

    def reopen(self):
        self.pick([True] * bool(self.when_ended))
        membership.reopen_campaign(campaign=self.campaign, by=self.organiser)
        self.when_ended = None

    def copy(self):
        with tried():
            try:
                copy = import_campaign(data=export_campaign(self.campaign), by=self.organiser)
            except Refusal as refusal:
                pytest.fail(refusal.message)
            assert table(copy, self.organiser) == table(self.campaign, self.organiser)
            assert titles(copy) == titles(self.campaign)
            assert export_pack(copy.revision.library) == export_pack(self.campaign.revision.library)

    def copy_an_entrant(self, random, *, enters):
        """It draws from a `random` of its own, and is rolled back, so the season goes on as it would have."""
        band = random.choice(self.players).band
        before = table(self.campaign, self.organiser)
        with tried():
            with pytest.raises(Refusal, match="part of the history of"):
                delete_warband(warband=band.warband, by=band.by)
            copy = copy_warband(warband=band.warband, by=band.by)
            assert [getattr(copy, name) for name in TOTALS] == [
                getattr(band.warband, name) for name in TOTALS
            ]
            assert table(self.campaign, self.organiser) == before
            if enters and not self.when_ended:
                membership.join_campaign(campaign=self.campaign, warband=copy, by=band.by)
                assert len(table(self.campaign, self.organiser)) == len(before) + 1
            else:
                delete_warband(warband=copy, by=band.by)
                assert table(self.campaign, self.organiser) == before
            self.check()
            audit_everything()

    def check(self):
        campaign = self.campaign
        meetings = list(Match.objects.exclude(meeting=None).values_list("meeting", flat=True))
        assert len(meetings) == len(set(meetings)), "A game is played on one table."
        check_the_news(campaign)
        if self.when_ended:
            assert (table(campaign, self.organiser), titles(campaign)) == self.when_ended
            return
        here = {row.warband_id for row in campaign.enrolments.listed() if not row.warband.archived}
        wins = Counter()
        for game in Game.objects.filter(campaign=campaign, void_reason=""):
            view, counts = view_of(game), self.treasures_on_paper(game, here)
            assert (view.status == "open") == (None in counts.values()), (
                "It waits only for those who are here."
            )
            if view.status != "open":
                best = [side for side, count in counts.items() if count == max(counts.values())]
                is_won = len(best) < len(counts) or campaign.scoring.tie_is_a_win
                reported = set(
                    Report.objects.filter(meeting=game.pk, voided=False).values_list("warband", flat=True)
                )
                wins.update(side for side in best if is_won and side in reported and len(counts) > 1)
        for row in League(campaign).standings:
            assert row.tally.wins == wins[row.warband.pk]

    @staticmethod
    def treasures_on_paper(game, here):
        reported = dict(
            Report.objects.filter(meeting=game.pk, voided=False).values_list("warband", "treasures")
        )
        return {
            side.warband_id: reported.get(
                side.warband_id, None if side.warband_id in here else side.guest_treasures
            )
            for side in game.sides.all()
        }


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 2, 3, 4])
def test_the_laws_hold_through_a_season(club, seed):
    random = Random(seed)
    season, made = Season(club, random), Counter()
    copying = Random(f"copying {seed}")
    enters_at, deletes_at = copying.sample(range(60, 190), 2)
    for step, move in enumerate(random.choices(list(MOVES), list(MOVES.values()), k=190)):
        if step in (enters_at, deletes_at):
            season.copy_an_entrant(copying, enters=step == enters_at)
        with suppress(Refusal):
            getattr(season, move)()
            made[move] += 1
        season.check()
        if move in ("void", "correct", "leave", "end", "rescore"):
            check_gazette(season.campaign, season.organiser)
    audit_everything()
    check_the_stories(season.campaign, club.organiser)
    try_the_next_season(season.campaign, club.organiser)
    assert min(made[move] for move in ("arrange", "report", "void", "tap")) >= 1
