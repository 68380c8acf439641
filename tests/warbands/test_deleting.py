import pytest
from django.core.exceptions import PermissionDenied

from campaigns.services.membership import leave_campaign
from tests.support import confirm, found, picture, signed_in, words
from warbands.models import Entry, Match, Photo, Warband
from warbands.services import journal
from warbands.services._deleting import delete_warband
from warbands.services._portrait import write_story
from warbands.services.photos import set_photo
from warbands.services.play import current_play, join_match, start_play
from warbands.services.settings import share
from warbands.transfer._copying import copy_warband


def test_the_page_says_what_will_go_and_then_all_of_it_does(band, web):
    band.play(100)
    band.do(set_photo, figure=band.card("wizard").id, picture=picture())
    band.do(write_story, text="From the north")
    link = share(warband=band.warband)
    band.do(start_play)
    asking = web.get(band.url("delete"))
    for thing in ("after 1 game", "3 entries", "1 photo", "and story", "share link", "in progress"):
        assert thing in words(asking)
    assert "Deleted The Pale Hand." in words(confirm(web, asking))
    assert not any(model.objects.exists() for model in (Warband, Entry, Photo, Match))
    assert web.get(link).status_code == 404


def test_a_change_since_the_question_asks_again_and_a_double_tap_lands_on_the_list(band, web):
    asking = web.get(band.url("delete"))
    band.play()
    again = confirm(web, asking)
    assert "Something changed after you opened this page" in words(again)
    assert [confirm(web, again).request["PATH_INFO"] for _ in range(2)] == ["/warbands/"] * 2


@pytest.mark.slow
def test_a_copy_outlasts_its_original(band, api):
    band.do(set_photo, figure=band.card("wizard").id, picture=picture())
    copy = band.do(copy_warband)
    assert api.ok(f"/warbands/{band.id}/removal")["question"] == "Delete The Pale Hand for good?"
    assert api.ok(f"/warbands/{band.id}", method="DELETE")["name"] == "The Pale Hand"
    assert (Warband.objects.get(), Photo.objects.get().warband) == (copy, copy)


def test_a_warband_that_has_been_in_a_campaign_stays(band, campaign, organiser, web):
    with pytest.raises(PermissionDenied, match="Only its owner can delete"):
        band.do(delete_warband, by=organiser)
    with pytest.raises(PermissionDenied, match="Only its owner can copy"):
        band.do(copy_warband, by=organiser)
    assert "Make a copy" not in words(signed_in(organiser).get(band.url("manage")))
    leave_campaign(campaign=campaign, warband=band.warband, by=band.by)
    reason = "part of the history of Winter League, so it cannot be deleted. You can archive it instead."
    assert reason in words(web.get(band.url("manage")))
    assert words(web.post(band.url("delete"), follow=True)).count(reason) == 2


def test_a_game_keeps_a_warband_for_another_player_but_not_for_its_own(band, owner, stranger):
    match = band.do(start_play, players=3).seat.match
    twin = found(owner, name="The Twin")
    twin.do(join_match, match=match)
    twin.do(delete_warband)
    assert current_play(band.warband).seat.match == match
    found(stranger, name="The Strangers").do(join_match, match=match)
    with band.refused("part of a game that The Strangers played"):
        band.do(delete_warband)


def test_a_change_that_arrives_as_it_is_deleted_is_told_so(band, web, api, monkeypatch):
    class Club:
        def hold(self, warband):
            Warband.objects.filter(pk=warband.pk).delete()

    with monkeypatch.context() as patch:
        patch.setattr(journal, "club", Club)
        responses = web.post(band.url("archive")), api.send(f"/warbands/{band.id}/archive", {})
    for response in responses:
        assert (response.status_code, "has just been deleted" in words(response)) == (404, True)
