"""A line is found by its kind whatever it says, and one from the first release by its wording."""

import pytest

from campaigns.services import membership
from frostledger.accounts.deletion.names import anonymise
from tests.support import EXAMPLE, found
from tests.warbands.moving.support import describe
from warbands.models import Entry
from warbands.services.arrival.remarks import remarks_on
from warbands.services.founding import starting_gold_of

RELEASED_FIELDS = ("text", "section", "gold", "xp", "dice", "rolls", "game")


def as_released(line):
    return {name: line[name] for name in RELEASED_FIELDS}


def reworded(line):
    return line | {"text": "Other words", "section": "Another heading"}


@pytest.fixture(params=[as_released, reworded])
def rewrite(request):
    def every_entry():
        for entry in Entry.objects.all():
            entry.details = list(map(request.param, entry.details))
            entry.save()

    return every_entry


def test_the_starting_gold(owner, campaign, rewrite):
    band = found(owner, {"starting_gold": 700}, name="The Rich")
    rewrite()
    enrolment = membership.join_campaign(campaign=campaign, warband=band.warband, by=owner)
    assert "It started with 700 gc, not 500." in enrolment.flags


def test_one_brought_in_has_no_starting_gold(owner):
    assert starting_gold_of(describe(owner, gold=900).warband) == 0


def test_the_remarks_on_an_import(owner, rewrite):
    band = describe(owner, gold=-5, vault=["Lantern"])
    rewrite()
    assert (len(remarks_on(band.warband)), len(band.warband.entries.get().lines)) == (2, 3)


def test_the_lines_that_say_more_than_the_summary(band, rewrite):
    band.house_rules(learning_uses_grimoire=True)
    band.play(100)
    band.give("Grimoire of Imp")
    band.level(learn="Imp")
    rewrite()
    entry = band.warband.entries.last()
    assert (len(entry.lines), entry.further_lines) == (2, entry.lines[1:])


def test_a_deleted_players_claim(campaign, organiser, stranger, rewrite):
    kept = membership.found_in_campaign(campaign=campaign, plan=EXAMPLE, kept_for="Annie", by=organiser)
    membership.claim_warband(token=kept.enrolments.get().claim_token, by=stranger)
    rewrite()
    anonymise(stranger)
    claim = kept.entries.last()
    assert claim.summary.startswith("former-player-")
    assert ([line.text for line in claim.lines], claim.further_lines) == ([claim.summary], [])
    assert [name for name in ("stranger", "Annie") if name in str(claim.details)] == []
