from datetime import date

from django.core.exceptions import PermissionDenied

from campaigns import access
from campaigns.services import games, membership, rounds, setup
from frostledger.accounts.deletion import delete_account
from tests.limits import nothing_stored, refused
from tests.support import EXAMPLE
from warbands import access as warband_access
from warbands.services.games import link_report
from warbands.services.overruling import overruling
from warbands.services.settings import set_archived


def test_a_warband_joins_only_when_it_and_the_campaign_are_free(club, ann, band, organiser):
    other = setup.create_campaign(name="Spring League", by=organiser)

    def join(joiner):
        membership.join_campaign(campaign=other, warband=joiner.warband, by=joiner.by)

    with refused("Ann is already in Winter League."):
        join(ann)
    with refused("Ann is not in Spring League."):
        membership.leave_campaign(campaign=other, warband=ann.warband, by=ann.by)
    band.do(set_archived, archived=True)
    with refused("The Pale Hand is archived. Restore it first."):
        join(band)
    membership.end_campaign(campaign=other, by=organiser)
    with refused("Spring League has ended."):
        join(band)
    with refused("Spring League has ended. An organiser can reopen it."):
        setup.set_campaign_rules(campaign=other, house_rules={}, by=organiser)


def test_an_organiser_is_told_what_they_cannot_do(club, ann, organiser):
    enrolment = club.campaign.enrolments.get()
    with refused("Only the owner of Ann can keep it for someone else."):
        membership.keep_for(enrolment=enrolment, player="Gran", by=organiser)
    with refused("That claim link has been used or replaced. Ask your organiser for a new one."):
        membership.claim_warband(token="", by=organiser)
    with refused("Give some points, or make it a title."):
        setup.give_honour(enrolment=enrolment, reason="Painting")
    with refused("There are two guests called GUS."):
        club.game(ann, guests=[games.Guest("Gus"), games.Guest("GUS")])
    with refused("You are the only organiser of Winter League. Appoint another first."):
        delete_account(user=organiser)


def test_a_player_cannot_rewrite_a_rounds_game_or_anothers_result(club, ann, bob, organiser):
    game = rounds.plan_round(campaign=club.campaign, starts_on=date(2026, 1, 5), by=organiser).games.get()

    def edit(*bands, by=ann.by, **details):
        details = games.GameDetails(warbands=[band.id for band in bands], **details)
        games.edit_game(game=game, details=details, by=by)

    with refused("Only an organiser can change who plays in a round's game."):
        edit(ann)
    with refused("Only an organiser can remove a round's game."):
        games.delete_game(game=game, by=ann.by)
    with refused("Game 1 cannot be linked: it is void, linked already, or from elsewhere."):
        ann.do(link_report, number=1, meeting=game.pk)
    bob.play(meeting=game.pk)
    with refused("Another player has reported, so only an organiser can change the sides or the result."):
        edit(ann, bob, winners=[ann.id])
    games.void_game(game=game, reason="Misplayed", by=organiser)
    with refused("The game is void. Reinstate it first."):
        edit(ann, bob, by=organiser)


def test_a_member_is_told_whose_right_it_is(club, ann, bob, organiser):
    game = club.game(bob)
    for check, arguments, words in [
        (access.campaign_to_organise, [club.campaign.pk], "Only an organiser can do that."),
        (
            access.game_to_edit,
            [club.campaign, game.pk],
            "Only its players and the organisers can change a game.",
        ),
        (
            warband_access.warband_to_edit,
            [bob.id],
            "Only its owner and their organisers can change this warband.",
        ),
        (
            warband_access.warband_to_adjust,
            [ann.id],
            "In this campaign, only an organiser can make adjustments.",
        ),
        (
            warband_access.warband_with_own_rules,
            [ann.id],
            "This warband plays by its campaign's rules, which an organiser changes there.",
        ),
    ]:
        with refused(words, PermissionDenied):
            check(ann.by, *arguments)
    with (
        refused("Only an organiser can overrule the rules.", PermissionDenied),
        overruling("I say so", warband=ann.warband, by=ann.by),
    ):
        pass
    with refused("This warband plays by its campaign's rules."):
        ann.house_rules(starting_gold=1)
    ann.adjust(gold=-5, by=organiser)
    with refused("An organiser made that change, so only an organiser can undo it."):
        ann.undo()


def test_a_player_founds_a_warband_for_themselves_and_by_the_campaigns_rules(club, api):
    plan = {"name": "Ann", "wizard": "Ash", "school": EXAMPLE.school, "spells": EXAMPLE.spells}
    plan["join_code"] = club.campaign.join_code
    for extra, status, words in [
        (
            {"house_rules": {"starting_gold": 1}},
            422,
            "A warband in a campaign has no house rules of its own.",
        ),
        ({"kept_for": "Gran"}, 403, "Only an organiser can keep a warband for someone else."),
    ]:
        with nothing_stored():
            answer = api.send(f"/campaigns/{club.campaign.pk}/warbands", plan | extra)
        assert (answer.status_code, answer.json()["detail"]) == (status, words)
