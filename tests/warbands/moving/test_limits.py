"""A warband that moves in, or joins a campaign, is remarked on only once it is past a limit."""

import pytest

from campaigns.services.flags import flags_for
from tests.limits import taken_back
from tests.support import found
from tests.warbands.moving.support import STARTING, describe, remarks
from warbands.transfer.keeper.values import Reading

TRICKS = ["Brace", "Dodge", "Sprint", "Riposte"]


def with_fog_on(number):
    return {
        "spells": [{"name": name, "casting_number": number if name == "Fog" else None} for name in STARTING]
    }


@pytest.mark.parametrize(
    ("values_for", "at", "past", "remark"),
    [
        (lambda n: {"gold": n}, 0, -1, "The warband is 1 gc in debt."),
        (
            lambda n: {"edition": 2, "games_played": 2, "xp_earned": n},
            600,
            601,
            "601 experience is more than 2 games can give.",
        ),
        (
            lambda n: {"wizard": {"name": "Morwen", "stats": {"fight": n}}},
            5,
            6,
            "Morwen has Fight +6, above the +5 that levels can reach.",
        ),
        (with_fog_on, 5, 4, "Fog is cast on 4, and the easiest allowed is 5."),
        (
            lambda n: {"captain": {"name": "Sten", "level": n}},
            10,
            11,
            "Sten is level 11, and a captain stops at 10.",
        ),
        (
            lambda n: {"captain": {"name": "Sten", "level": 1, "tricks": TRICKS[:n]}},
            3,
            4,
            "Sten has more than the 3 tricks that level 1 allows.",
        ),
        (
            lambda n: {"captain": {"name": "Sten", "stats": {"will": n}}},
            5,
            6,
            "Sten has Will +6, which a captain cannot reach.",
        ),
    ],
)
def test_a_described_warband_is_remarked_on_only_past_a_limit(owner, values_for, at, past, remark):
    counts = []
    for number in (2 * at - past, at, past):
        said = remarks(describe(owner, **values_for(number)))
        counts.append(sum(remark.split()[-3:] == text.split()[-3:] for text in said))
    assert (counts, remark in said) == ([0, 0, 1], True)


def test_a_joiner_is_flagged_only_past_a_limit(owner):
    band = found(owner, soldiers=[])
    for changes, flag in [
        (lambda n: {"stat": "fight", "stat_by": 3 + n}, "Its wizard's Fight is over the cap of +5."),
        (lambda n: {"spell": "Bone Dart", "spell_by": -3 - n}, "Bone Dart is cast on less than 5."),
    ]:
        for over in (-1, 0, 1):
            with taken_back():
                band.adjust(**changes(over))
                flags = flags_for(band.warband, own_rules=band.warband.rules, xp=0, games=0)
                assert flags == ["Its owner has made 1 adjustment.", *[flag] * (over > 0)]


def test_a_joiner_is_flagged_only_for_starting_with_more_gold(owner):
    band = found(owner, apprentice=None, soldiers=[])
    own_rules = band.warband.rules
    for allowed, flags in ((501, []), (500, []), (499, ["It started with 500 gc, not 499."])):
        band.house_rules(starting_gold=allowed)
        assert flags_for(band.warband, own_rules=own_rules, xp=0, games=0) == flags


def test_all_that_was_earned_may_be_banked(owner):
    too_much = "51 experience is banked, more than the 50 earned, so it all counts as earned."
    for banked, earned, said in ((49, 50, []), (50, 50, []), (51, 51, [too_much])):
        band = describe(owner, games_played=1, xp_earned=50, xp_banked=banked)
        assert [text for text in remarks(band) if "banked" in text] == said
        assert (band.warband.xp_earned, band.warband.xp_banked) == (earned, banked)


@pytest.mark.parametrize(("over", "remarked"), [(-1, 0), (0, 0), (1, 2)])
def test_keepers_names_and_notes_are_cut_only_past_their_lengths(over, remarked):
    reading = Reading()
    kept = reading.shortened("x" * (60 + over)), reading.notes("Hob", "x" * (4000 + over))
    assert [len(text) for text in kept] == [60 + min(over, 0), 4000 + min(over, 0)]
    assert len(reading.remarks) == remarked
