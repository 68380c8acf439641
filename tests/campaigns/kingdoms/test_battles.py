from contextlib import suppress
from random import Random

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.services import battles, reports, rounds, table
from campaigns.kingdoms.services.stakes import territory_note
from campaigns.kingdoms.standings import growth_charts
from common.refusals import Refusal
from tests.campaigns.kingdoms.support import HOST, army, pts
from tests.support import signed_in, words


def test_the_winner_takes_the_stake(war):
    war.rules(spoils=50)
    war.territory("Vale", "South")
    battle = war.report(war.battle(territory="vale", wager=200), attacker=[1], defender=[0, 4])
    assert (war.treasuries(), war.board()) == ([1250, 800], {"Vale": "North"})
    assert war.table("score", "ap_destroyed", "ap_lost") == [(1, "North", 3, 6, 2), (2, "South", 0, 2, 6)]
    with pytest.raises(Refusal, match="reported already"):
        war.report(battle)


@pytest.mark.parametrize(
    ("outcome", "treasuries", "holder"),
    [("defender", [800, 1250], "South"), ("draw", [1000, 1000], "South"), (None, [1000, 1000], "South")],
)
def test_a_correction_moves_the_stake_by_the_rules_of_the_day(war, outcome, treasuries, holder):
    war.rules(spoils=50)
    war.territory("Vale", "South")
    battle = war.report(war.battle(territory="Vale", wager=200))
    war.rules(spoils=999)
    war.correct(battle, outcome)
    assert (war.treasuries(), war.board()) == (treasuries, {"Vale": holder})


def test_correcting_the_losses_leaves_the_journals_alone(war):
    war.territory("Vale")
    battle = war.report(war.battle(territory="Vale", wager=200))
    before = war.north.entries.count()
    war.correct(battle, "attacker", defender=[4])
    assert (war.north.entries.count(), war.table("ap_destroyed")[0]) == (before, (1, "North", 4))


def test_a_territory_that_has_moved_on_stays_where_it_is(war, stranger):
    war.found(stranger, "East")
    war.territory("Vale", "South")
    first = war.report(war.battle(territory="Vale"))
    war.report(war.battle("East", "North", territory="Vale"))
    assert "decided again since" in territory_note(war.correct(first, "defender"))
    assert war.board() == {"Vale": "East"}


@pytest.mark.parametrize(
    ("first", "corrected"), [("defender", "defender"), ("draw", "defender"), ("attacker", "defender")]
)
def test_correcting_an_old_battle_does_not_overturn_a_later_one(war, first, corrected):
    war.territory("Vale", "South")
    old = war.report(war.battle(territory="Vale"), first)
    war.report(war.battle(territory="Vale"))
    war.correct(old, corrected)
    assert war.board() == {"Vale": "North"}


def test_a_stale_territory_form_does_not_undo_a_conquest(war, organiser):
    url, client = war.url(f"board/{war.territory('Vale', 'South').pk}/"), signed_in(organiser)
    assert f'name="initial-holder" value="{war.south.pk}"' in client.get(url).content.decode()
    war.report(war.battle(territory="Vale"))
    client.post(url, {"name": "Dale", "holder": war.south.pk, "initial-holder": war.south.pk})
    assert war.board() == {"Dale": "North"}
    client.post(url, {"name": "Dale", "holder": "", "initial-holder": war.north.pk})
    assert war.board() == {"Dale": None}


def test_a_losing_player_cannot_drop_the_stake(war, clubmate):
    war.tap(battle := war.battle(wager=100), "begin", side="attacker")
    with pytest.raises(Refusal, match="only an organiser can change its terms"):
        battles.edit_battle(battle=battle, terms=war.terms(), by=clubmate)


def test_a_player_cannot_farm_a_second_kingdom(war, owner):
    with pytest.raises(Refusal, match="two of your own kingdoms"):
        war.battle("North", war.found(owner, "East").name, by=owner)


def test_a_stale_bid_is_not_charged_at_the_next_price(war, owner):
    war.engage(battle := war.battle())
    stale = {"do": "bid", "side": "attacker", "plus": 1, "moment": table.moment_of(battle)}
    assert war.tap(battle, "bid", side="attacker", plus=0).summary.endswith("Tapped on organiser's phone.")
    assert table.moment_of(battle) == stale["moment"]
    war.tap(battle, "bid", side="defender", plus=0)
    war.tap(battle, "roll")
    assert "has moved on" in words(signed_in(owner).post(f"{battle.get_absolute_url()}table/", stale))


def test_a_removed_round_leaves_the_charts(war, organiser):
    war.report(war.muster(war.round().battles.get()))
    last = war.round(pair_kingdoms=False)
    war.report(war.battle(round=2, wager=10))
    rounds.delete_round(round_=last, by=organiser)
    (chart,) = growth_charts([war.north])
    assert (chart.labels, chart.series[0].values) == (["Start", "R1"], [1000, 1010])


def test_an_organiser_changes_a_reported_stake_and_who_attacked(war, organiser):
    war.territory("Vale", "South")
    war.territory("Moor")
    battle = war.report(war.battle(territory="Vale", wager=100), defender=[4])
    battle = battles.edit_battle(
        battle=battle, terms=war.terms("South", "North", territory="Moor", wager=30), by=organiser
    )
    assert (war.board(), war.treasuries()) == ({"Vale": "South", "Moor": "North"}, [1030, 970])
    assert (battle.outcome, battle.sides["attacker"].ap_lost) == ("defender", 4)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_reports_corrected_in_any_order_conserve_points_and_land(war, stranger, seed):
    random, names, fought = Random(seed), ["North", "South", war.found(stranger, "East").name], []
    for land in "AB":
        war.territory(land, random.choice([*names, None]))
    for _ in range(25):
        outcome = random.choice(["attacker", "defender", "draw"])
        with suppress(Refusal):
            if fought and random.random() < 0.5:
                war.correct(random.choice(fought), random.choice([outcome, None]))
            else:
                fought.append(
                    war.report(
                        war.battle(*random.sample(names, 2), territory=random.choice("AB"), wager=70), outcome
                    )
                )
    assert sum(estate.treasury.bgfw for estate in Realm(war.campaign).playing) == 3000
    assert len(fought) > 3


def test_a_battle_keeps_its_armies_as_they_were_mustered(war, owner):
    battle = war.battle()
    war.tap(battle, "begin", side="attacker")
    war.list_for(war.north, barred=["hero"])
    war.rules(amended_moves=True, cas_a_bound=6)
    with pytest.raises(Refusal, match="stay as they were mustered"):
        battles.muster_army(battle=battle, role="attacker", choices=army(blades=1), by=owner)
    side = table.table_as_seen(battles.held(battle)).sides["attacker"]
    assert (side.cas, side.army.elements[2].profile.good, side.army.total_ap) == (4, 300, 12)
    with pytest.raises(Refusal, match="marks Hero with an X"):
        war.battle()


def test_a_player_cannot_win_a_stake_that_the_opponent_never_agreed_to(war, owner, clubmate):
    battle = war.battle(by=owner, choices=None, wager=500)
    with pytest.raises(Refusal, match="South has not agreed"):
        war.report(battle, ending="conceded", by=owner)
    war.muster(battle)
    seen = battles.held(battle).terms_seen
    battles.edit_battle(battle=battle, terms=war.terms(wager=900), by=owner)
    with pytest.raises(Refusal, match="South has not agreed"):
        war.report(battle, by=owner)
    with pytest.raises(Refusal, match="terms have changed"):
        battles.agree(battle=battle, terms=seen, by=clubmate)
    battles.agree(battle=battle, by=clubmate)
    war.report(battle, by=owner)
    assert war.treasuries() == [1900, 100]


def test_one_phone_musters_for_both_but_replaces_nobodys_own_list(war, owner, clubmate):
    battle = war.battle(choices=None)

    def muster_south(by):
        return battles.muster_army(battle=battle, role="defender", choices=HOST, by=by)

    with pytest.raises(PermissionDenied):
        muster_south(owner)
    table.share_phone(battle=battle, one_phone=True)
    assert muster_south(owner).sides["defender"].army.total_ap == 12
    muster_south(clubmate)
    with pytest.raises(PermissionDenied):
        muster_south(owner)


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"defender": "north"}, "cannot fight itself"),
        ({"territory": "Vale"}, "belongs to East"),
        ({"wager": 1001}, "has only 1,000"),
        ({"size": 50}, "less than 1 AP"),
        ({"round": 9}, "no such round"),
    ],
)
def test_bad_terms(war, stranger, details, reason):
    war.territory("Vale", war.found(stranger, "East").pk)
    with pytest.raises(Refusal, match=reason):
        war.battle(**details)


@pytest.mark.parametrize(
    ("report", "reason"),
    [
        ({"outcome": "draw", "ending": "conceded"}, "has a winner"),
        ({"outcome": "defender", "ending": "stronghold_captured"}, "Only the attacker"),
        ({"ending": "general_lost", "defender": [1]}, "not among its losses"),
        ({"ending": "half_lost", "defender": [4]}, "lost 4 of its 12 AP"),
        ({"attacker": [5]}, "no such element"),
    ],
)
def test_a_report_that_contradicts_itself_changes_nothing(war, report, reason):
    battle = war.battle(wager=10)
    with pytest.raises(Refusal, match=reason):
        war.report(battle, **report)
    assert (battles.held(battle).outcome, war.treasuries()) == ("", [1000, 1000])


def test_the_table_fills_in_the_report(war):
    war.tap(battle := war.battle(), "begin", side="attacker")
    for place in (0, 3):
        war.tap(battle, "mark", side="attacker", element=place, lost=True)
    draft = reports.draft(battle)
    assert (draft.outcome, draft.ending, draft.lost) == (
        "defender",
        "general_lost",
        {"attacker": [0, 3], "defender": []},
    )


def test_the_second_player_to_report_lands_on_the_first_report(war, clubmate):
    battle = war.report(war.battle(wager=10))
    page = signed_in(clubmate).post(
        f"{battle.get_absolute_url()}report/",
        {"outcome": "defender", "ending": "time", "story": "Robbed."},
        follow=True,
    )
    assert "reported already" in words(page)
    assert "North won" in words(page)
    assert "Another account: Robbed." in words(page)


def test_scores_are_the_clubs_and_equals_share_a_rank(war, stranger):
    war.found(stranger, "East")
    war.report(war.battle(), "draw", attacker=[1], defender=[1])
    assert war.table("score") == [(1, "North", 1), (1, "South", 1), (3, "East", 0)]
    war.report(war.battle(), "draw", attacker=[1])
    war.rules(per_draw=2)
    assert war.table("score", "ap_destroyed") == [(1, "South", 4, 4), (2, "North", 4, 2), (3, "East", 0, 0)]


def test_rounds_avoid_rematches_and_share_out_the_byes(war, organiser):
    for name in ("East", "West", "Middle"):
        war.found(organiser, name, kept_for=name)
    pairs = [
        frozenset(force.kingdom.name for force in battle.forces.all())
        for _ in range(5)
        for battle in war.round().battles.all()
    ]
    assert len(pairs) == 10
    assert [sum(name in pair for pair in pairs) for name in ("North", "South", "East", "West", "Middle")] == [
        4
    ] * 5
    assert len(set(pairs[:6])) == 6


def test_a_smaller_round_stands_down_an_army_but_keeps_its_list(war, owner):
    round_ = war.round()
    battle = war.muster(round_.battles.get())
    assert battle.sides["attacker"].army.budget.army_points == 18
    rounds.edit_round(round_=round_, size=pts("11 AP"), starts_on=round_.starts_on)
    assert not battles.held(battle).is_mustered
    assert owner.armies.get().total_ap == 12


def test_growth_is_charted_for_each_kingdom(war):
    war.territory("Vale", "South", income=100)
    battle = war.round(pair_kingdoms=False) and war.battle(round=1, territory="Vale", wager=30)
    war.report(battle)
    war.round()
    wealth, land = (
        [list(line.values) for line in chart.series] for chart in growth_charts([war.north, war.south])
    )
    assert wealth == [[1000, 1030, 1130], [1000, 1070, 1070]]
    assert land == [[0, 1, 1], [1, 0, 0]]
