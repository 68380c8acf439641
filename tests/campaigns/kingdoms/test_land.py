"""Territories follow the standing reports in order, and their income follows them."""

import pytest
from django.db import transaction

from campaigns.kingdoms.models import Battle, Deed, Entry, Force, Territory
from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.services import battles, journal, kingdoms, rounds, territories, treasury
from campaigns.kingdoms.standings import growth_charts
from common.refusals import Refusal
from tests.campaigns.kingdoms.support import pts
from tests.support import Api, confirm, signed_in, words


@pytest.fixture
def won(war):
    """North has won Vale, which was unclaimed, and has had a round's 300 from it."""
    war.territory("Vale", income=300)
    battle = war.report(war.battle(territory="Vale"))
    war.round(pair_kingdoms=False)
    return battle


@pytest.fixture
def lapsed(war, stranger):
    """North and South had mustered to fight for Vale, when East took it."""
    war.found(stranger, "East")
    war.territory("Vale", "South")
    war.territory("Moor")
    battle = war.battle(territory="Vale")
    war.report(war.battle("East", "South", territory="Vale"))
    return battles.held(battle)


def correction(battle, **fields):
    usual = {"outcome": "defender", "ending": "other", "reason": "A slip"}
    return usual | {"terms": battle.terms_seen, "preview": 1} | fields


@pytest.mark.parametrize(
    ("outcome", "treasuries", "holder"),
    [("defender", [1000, 1300], "South"), ("draw", [1000, 1000], None), (None, [1000, 1000], None)],
)
def test_income_follows_a_correction_at_what_was_paid_then(war, won, outcome, treasuries, holder):
    war.territory("Vale", "North", income=5, row=won.territory)
    war.correct(won, outcome)
    assert (war.treasuries(), war.board()) == (treasuries, {"Vale": holder})


def test_land_that_was_unclaimed_when_a_round_paid_pays_its_corrected_winner(war):
    war.territory("Vale", income=300)
    battle = war.report(war.battle(territory="Vale"), "draw")
    war.round(pair_kingdoms=False)
    war.correct(battle, "defender")
    assert war.treasuries() == [1000, 1300]


def test_moved_income_is_charted_in_its_round_and_taken_back_with_it(war, won, organiser):
    war.round(pair_kingdoms=False)
    war.correct(won, "defender")
    assert list(growth_charts([war.south])[0].series[0].values) == [1000, 1300, 1600]
    rounds.take_back_income(round_=war.campaign.battle_rounds.first(), by=organiser)
    assert war.treasuries() == [1000, 1300]


def test_the_page_shows_what_moves_before_it_moves(war, won, organiser):
    client, url = signed_in(organiser), f"{won.get_absolute_url()}report/"
    treasury.pay(kingdom=war.north, amount=pts(1100), reason="A feast", by=organiser)
    assert 'name="preview"' in client.get(url).content.decode()
    preview = client.post(url, correction(won))
    for line in (
        "A win for South, in place of a win for North.",
        "Vale goes from North to South.",
        "The 300 points (3.6 AP) that Vale paid in round 1 go from North to South.",
        "North goes from 200 to −100 points, which is a debt.",
        "South: rank 1 (was 2), score 3 (was 0).",
    ):
        assert line in words(preview)
    assert 'value="A slip"' in confirm(client, preview, back="").content.decode()
    assert war.treasuries() == [200, 1000]
    assert "South took Vale." in words(confirm(client, preview))
    assert war.treasuries() == [-100, 1300]


def test_a_preview_that_is_out_of_date_is_shown_again(war, won, organiser):
    client = signed_in(organiser)
    preview = client.post(f"{won.get_absolute_url()}report/", correction(won))
    war.round(pair_kingdoms=False)
    again = confirm(client, preview)
    assert ("paid in round 2" in words(again), war.board()) == (True, {"Vale": "North"})
    confirm(client, again)
    assert war.treasuries() == [1000, 1600]


def test_a_correction_form_does_not_report_a_battle_that_was_withdrawn_meanwhile(war, won, organiser):
    war.correct(won, None)
    page = signed_in(organiser).post(f"{won.get_absolute_url()}report/", correction(won), follow=True)
    assert ("withdrawn since you opened it" in words(page), war.board()) == (True, {"Vale": None})


def test_a_reported_stake_is_previewed_before_it_changes(war, won, organiser):
    client, sides = signed_in(organiser), {"attacker": war.north.pk, "defender": war.south.pk}
    preview = client.post(f"{won.get_absolute_url()}edit/", sides | {"size": 1500, "preview": 1})
    assert ("go from North to nobody" in words(preview), war.treasuries()) == (True, [1300, 1000])
    confirm(client, preview)
    assert (war.treasuries(), war.board()) == ([1000, 1000], {"Vale": None})


def test_the_api_previews_a_correction(war, won, organiser):
    body = {"reason": "A slip", "outcome": "defender"}
    outlook = Api(organiser).ok(war.api(f"/battles/{won.pk}/corrections/preview"), body)
    assert outlook["treasuries"][1] == "South goes from 1,000 to 1,300 points."
    assert (war.treasuries(), battles.held(won).changes) == ([1300, 1000], [])


@pytest.mark.parametrize("withdraw_first", [False, True])
def test_a_withdrawn_conquest_returns_to_the_corrected_winner(war, won, stranger, withdraw_first):
    war.found(stranger, "East")
    second = war.report(war.battle("East", "North", territory="Vale"))
    steps = [(won, "defender"), (second, None)]
    for battle, outcome in reversed(steps) if withdraw_first else steps:
        war.correct(battle, outcome)
    assert (war.board(), war.treasuries()) == ({"Vale": "South"}, [1000, 1300])


def test_a_later_grant_stands_but_the_income_before_it_moves(war, won, stranger):
    war.territory("Vale", war.found(stranger, "East").pk, income=300, row=won.territory)
    war.round(pair_kingdoms=False)
    war.correct(won, "defender")
    assert (war.board(), war.treasuries()) == ({"Vale": "East"}, [1000, 1300])


def test_a_corrected_winner_that_has_left_had_the_land_until_it_left(war, won, clubmate):
    kingdoms.leave(kingdom=war.south, by=clubmate)
    war.round(pair_kingdoms=False)
    war.correct(won, "defender")
    assert (war.board(), war.treasuries()) == ({"Vale": None}, [1000, 1300])


def test_a_reinstated_report_takes_its_old_place_with_its_stake(war, won, organiser, stranger):
    war.correct(won, None)
    war.territory("Vale", war.found(stranger, "East").pk, row=won.territory)
    client, url = signed_in(organiser), f"{won.get_absolute_url()}reinstate/"
    assert url in client.get(won.get_absolute_url()).content.decode()
    assert "go from nobody to North" in words(preview := client.get(url))
    assert "North won" in words(confirm(client, preview))
    assert (war.board(), war.treasuries()) == ({"Vale": "East"}, [1300, 1000])
    assert "There is no withdrawn report" in words(client.post(url, follow=True))


def test_a_battle_that_is_reported_afresh_comes_last(war, won):
    war.report(war.correct(won, None), "defender")
    assert (war.board(), war.treasuries()) == ({"Vale": "South"}, [1000, 1000])


def test_both_sides_are_told_of_a_stake_that_went_to_a_third_kingdom(war, lapsed, owner, clubmate):
    for player, kingdom in ((owner, war.north), (clubmate, war.south)):
        client = signed_in(player)
        page = words(client.get(lapsed.get_absolute_url()))
        assert "At stake" not in page
        assert "Vale went to East, so it is no longer at stake" in page
        assert "Choose another stake" in page
        for url in ("/", war.url(), kingdom.get_absolute_url()):
            assert "Choose a new stake" in words(client.get(url, follow=True))
    with pytest.raises(Refusal, match="terms have changed"):
        war.report(lapsed, by=owner)


def test_they_choose_again(war, lapsed, owner, clubmate):
    battles.edit_battle(battle=lapsed, terms=war.terms(territory="Moor"), by=owner)
    assert [battle_tasks(player)[0].text for player in (owner, clubmate)] == [
        "Fight your battle",
        "Choose a new stake",
    ]
    battles.agree(battle=lapsed, by=clubmate)
    assert battles.held(lapsed).lapsed_stake is None
    war.report(lapsed, by=owner)
    assert war.board() == {"Vale": "East", "Moor": "North"}


def test_a_battle_under_way_may_choose_a_territory_again_and_nothing_else(war, owner, clubmate, stranger):
    vale = war.territory("Vale")
    war.territory("Moor")
    war.tap(battle := war.battle(territory="Vale", wager=50), "begin", side="attacker")
    war.territory("Vale", war.found(stranger, "East").pk, row=vale)
    with pytest.raises(Refusal, match="only its territory"):
        battles.edit_battle(battle=battle, terms=war.terms(territory="Moor"), by=owner)
    battles.edit_battle(battle=battle, terms=war.terms(territory="Moor", wager=50), by=owner)
    battles.agree(battle=battle, by=clubmate)
    with pytest.raises(Refusal, match="only an organiser can change its terms"):
        battles.edit_battle(battle=battle, terms=war.terms(wager=50), by=owner)


def test_a_preview_names_the_stakes_that_would_lapse(war, won, organiser, stranger):
    war.found(stranger, "East")
    war.battle("East", "North", territory="Vale")
    page = signed_in(organiser).post(f"{won.get_absolute_url()}report/", correction(won))
    assert "Vale is no longer at stake in East v North." in words(page)


def test_a_territory_removed_meanwhile_is_not_saved_again(war, organiser):
    stale = Territory.objects.get(pk=war.territory("Vale", "North").pk)
    territories.delete_territory(territory=Territory.objects.get(), by=organiser)
    with pytest.raises(Refusal, match="That territory has been removed"):
        war.territory("Vale", row=stale)


def test_every_entry_has_a_kind_and_facts(war, won, organiser):
    war.rules(spoils=10)
    war.building("Mill")
    war.report(war.battle(wager=5))
    war.correct(won, "defender")
    treasury.build(kingdom=war.north, building="Mill", by=organiser)
    for service in (treasury.pay, treasury.adjust):
        service(kingdom=war.north, amount=pts(1), reason="Tolls", by=organiser)
    kingdoms.leave(kingdom=war.south, by=organiser)
    facts = dict(Entry.objects.values_list("kind", "facts"))
    assert set(facts) == {kind for kind, _ in Entry._meta.get_field("kind").choices}
    assert all(facts.values())
    assert facts["income_moved"] == {"territory": "Vale", "round": 1, "other": "North"}


@pytest.mark.parametrize(
    ("rows", "spoiled", "fault"),
    [
        (Battle.objects, {"outcome": "defender"}, "does not have the result of North v South"),
        (Battle.objects, {"wager": pts(9)}, "paid North 0 points (0 AP), not its report's 9"),
        (Force.objects, {"ap_lost": 3}, "do not add up to 3 AP"),
        (Deed.objects.filter(kind="income"), {"kingdom": None}, "income of Vale for round 1"),
        (Deed.objects.filter(kind="report"), {"territory": None}, "Vale is not with the kingdom"),
        (Deed.objects.filter(kind="income"), {"kind": "leaving"}, "disagree on whether it has left"),
    ],
)
def test_the_audit_finds_a_spoiled_result(war, won, rows, spoiled, fault):
    with transaction.atomic():
        rows.update(**spoiled)
        assert fault in " ".join(journal.audit(war.campaign))
        transaction.set_rollback(True)
