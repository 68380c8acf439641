from django.urls import reverse

from campaigns.season._portraits import PrintedPortrait, crest_of, portrait_shown, portraits_in
from campaigns.services import _portraits as portraits
from campaigns.services import removals, setup
from campaigns.services.membership import end_campaign, reopen_campaign
from common import quotas
from common.markup import as_plain_text
from tests.limits import refused
from tests.stories.support import Tab, photo, size_of, upload
from tests.support import Api, Band, confirm, picture, queries_for, signed_in, words
from warbands.models import Photo
from warbands.services import _portrait as own
from warbands.services import photos
from warbands.services.settings import set_archived, share


def banner_url(season):
    return season.url("picture", portrait_shown(season.campaign, season.ours.id).picture_id)


def test_a_warbands_banner_and_story_are_on_its_roster_and_its_shared_one(band, web, client):
    assert band.url("story") in web.get(band.url("roster")).text
    Tab(web, band.url("story")).save(story="We are **many**.", photo=upload(data=picture((900, 600))))
    address = f"photos/{own.portrait_of(band.warband).picture_id}.jpg"
    for who, url in ((web, band.url("roster")), (client, share(warband=band.warband))):
        page = who.get(url).text
        assert "We are <strong>many</strong>." in page
        assert f'{address}?size=full"' in page
        assert size_of(who.get(url + address)) == (640, 427)
        assert size_of(who.get(f"{url}{address}?size=full")) == (900, 600)
    assert band.url("story") not in page


def test_a_side_has_them_on_its_page_in_the_campaign(either, web, clubmate):
    url = either.url("portrait", either.ours.id)
    assert url in web.get(either.ours.url).text
    Tab(web, url).save(story="We are **many**.", photo=upload())
    page = signed_in(clubmate).get(either.ours.url).text
    assert ("<strong>many</strong>" in page, banner_url(either) in page, url in page) == (True, True, False)
    assert portraits_in(either.campaign) == {either.ours.id: PrintedPortrait("We are many.", photo().jpeg)}


def test_a_long_story_is_folded_away(band, web):
    for length, is_folded in ((500, False), (501, True)):
        band.do(own.write_story, text="x" * length)
        page = words(web.get(band.url("roster")))
        assert ("Read the whole story" in page, "x" * length in page) == (is_folded, True)


def test_a_story_is_printed_without_its_marks():
    text = "# Us\n\nA *b* [c](https://example.com)\n`d` <e>\n\n- f\n- g\n\n    h"
    assert as_plain_text(text) == "Us\n\nA b c\nd <e>\n\nf\n\ng\n\nh"


def test_a_stale_tab_neither_overwrites_a_story_nor_removes_a_newer_banner(season, web):
    season.portray("First")
    tab = Tab(web, season.url("portrait", season.ours.id))
    seen, old = portrait_shown(season.campaign, season.ours.id).picture_id, banner_url(season)
    season.portray("Second", picture=photo(1))
    page = words(tab.save(story="Third", remove=seen))
    assert "The version that is saved now Second" in page
    assert "The picture has been replaced since you saw it, so it was not removed." in page
    assert [web.get(url).status_code for url in (old, banner_url(season))] == [404, 200]


def test_a_bad_picture_does_not_lose_the_story(band, web):
    assert "not a whole JPEG" in words(Tab(web, band.url("story")).save(story="Us", photo=upload(data=b"x")))
    assert own.portrait_of(band.warband).story == "Us"


def test_an_organiser_takes_a_banner_down(either, web, organiser):
    either.portray()
    url, seen = banner_url(either), portrait_shown(either.campaign, either.ours.id).picture_id
    Tab(signed_in(organiser), either.url("portrait", either.ours.id)).save(remove=seen)
    assert web.get(url).status_code == 404
    assert "An organiser took down the banner." in words(web.get(either.ours.url))
    assert portraits_in(either.campaign)[either.ours.id] == PrintedPortrait("We are many.", None)


def test_a_banner_counts_for_whoever_sent_it(either, owner, organiser, settings):
    large = photo(size=(900, 600))
    ours, theirs = quotas.bytes_stored(owner), quotas.bytes_stored(organiser)
    portraits.set_banner(member=either.ours, picture=large, by=organiser)
    assert quotas.bytes_stored(organiser) > theirs + large.bytes_stored
    assert quotas.bytes_stored(owner) == ours
    settings.QUOTA_MB = 0
    with refused("…owner has no room left…"):
        portraits.set_banner(member=either.ours, picture=photo(), by=owner)


def test_an_ended_campaign_sees_nothing_that_a_warband_adds_later(winter, web, owner, organiser):
    warband = winter.ours.row.warband
    winter.portray("In winter")
    end_campaign(campaign=winter.campaign, by=organiser)
    own.write_story(warband=warband, text="In spring", by=owner)
    own.set_banner(warband=warband, picture=photo(1), by=owner)
    assert portraits_in(winter.campaign) == {warband.pk: PrintedPortrait("In winter", photo().jpeg)}
    assert web.get(winter.url("picture", own.portrait_of(warband).picture_id)).status_code == 404
    assert "In winter" in words(web.get(winter.ours.url))

    winter.portray("For the yearbook")
    assert own.portrait_of(warband).story == "In spring"
    reopen_campaign(campaign=winter.campaign, by=organiser)
    assert portraits_in(winter.campaign)[warband.pk].story == "In spring"
    end_campaign(campaign=winter.campaign, by=organiser)
    assert portraits_in(winter.campaign)[warband.pk].story == "For the yearbook"


def test_a_warband_that_leaves_takes_them_with_it(winter, owner, organiser):
    winter.portray()
    url = banner_url(winter)
    removals.remove(member=winter.ours, by=owner)
    assert (portraits_in(winter.campaign), signed_in(organiser).get(url).status_code) == ({}, 404)
    with refused("North has left the campaign, and took its banner and story with it."):
        winter.portray(by=organiser)


def test_an_archived_warbands_can_be_removed_but_not_changed(band):
    band.do(own.write_story, text="Us")
    band.do(own.set_banner, picture=photo())
    band.do(set_archived, archived=True)
    for service, arguments in ((own.write_story, {"text": "We"}), (own.set_banner, {"picture": photo(1)})):
        with refused("The Pale Hand is archived. Restore it first."):
            band.do(service, **arguments)
    band.do(own.write_story, text="")
    band.do(own.remove_banner)
    left = own.portrait_of(band.warband)
    assert (left.story, left.picture_id, left.taken_down) == ("", None, False)


def test_the_crest_is_on_the_campaign_its_public_page_and_the_list(either, web, client, organiser):
    boss, listing = signed_in(organiser), reverse("campaigns:list")
    setup.edit_campaign(campaign=either.campaign, published=True)
    Tab(boss, either.url("crest")).save(photo=upload())
    seen = either.campaign.portraits.get().picture_id
    url, public = reverse("public:crest", args=[seen]), f"/clubs/{either.campaign.public_token}/"
    for who, page in ((web, either.campaign.get_absolute_url()), (web, listing), (client, public)):
        assert url in who.get(page).text
    assert client.get(url).content == crest_of(either.campaign) == photo().jpeg
    assert not portraits_in(either.campaign)
    few, _ = queries_for(boss, listing)
    portraits.set_crest(campaign=setup.create_campaign(name="B", by=organiser), picture=photo(), by=organiser)
    assert queries_for(boss, listing)[0] == few
    Tab(boss, either.url("crest")).save(remove=seen)
    assert (client.get(url).status_code, crest_of(either.campaign)) == (404, None)


def test_a_figures_photo_opens_full_size_and_counts_for_its_sender(winter, web, owner, organiser):
    band, before = Band(winter.ours.row.warband, owner), quotas.bytes_stored(organiser)
    url = band.url("figure", band.card("wizard").id)
    Tab(signed_in(organiser), url).save(photo=upload(data=picture((900, 600))))
    address = band.url("photo", band.card("wizard").photo)
    assert f'{band.card("wizard").photo}.jpg?size=full"' in web.get(band.url("roster")).text
    assert (size_of(web.get(address)), size_of(web.get(f"{address}?size=full"))) == ((640, 427), (900, 600))
    assert quotas.bytes_stored(organiser) > before + photo(size=(900, 600)).bytes_stored


def test_undo_cannot_bring_back_a_figures_photo_that_was_taken_down(winter, web, owner, organiser):
    band, boss = Band(winter.ours.row.warband, owner), signed_in(organiser)
    wizard = band.card("wizard").id
    band.do(photos.set_photo, figure=wizard, picture=picture())
    band.do(photos.set_photo, figure=wizard, picture=None)
    band.undo()
    gone = band.card("wizard").photo
    confirm(boss, boss.get(band.url("take_down_photo", gone)))
    assert "Took down the photo of Morwen" in words(web.get(band.url("journal")))
    assert band.undo().summary == "Undid: Added a photo of Morwen"
    assert (band.card("wizard").photo, Photo.objects.count()) == (None, 0)
    assert web.get(band.url("photo", gone)).status_code == 404
    with band.refused("That photo is no longer in the warband."):
        band.do(photos.take_down, photo=gone)


def test_the_api(either, api, organiser):
    base, boss = f"/campaigns/{either.campaign.pk}", Api(organiser)
    paths = [f"{base}/members/{either.ours.id}", *[f"/warbands/{either.ours.id}"] * (not either.war)]
    for path in paths:
        assert api.ok(f"{path}/story", {"text": path}, "PUT") == api.ok(f"{paths[0]}/story")
        assert api.ok(f"{path}/banner", picture(), "PUT", **{"Idempotency-Key": "one"})["has_banner"]
        assert size_of(api.send(f"{path}/banner")) == (40, 30)
        assert not boss.ok(f"{path}/banner", method="DELETE")["has_banner"]
        assert api.send(f"{path}/banner").status_code == 404
    boss.ok(f"{base}/crest", picture(), "PUT")
    assert size_of(api.send(f"{base}/crest")) == (40, 30)
    boss.ok(f"{base}/crest", method="DELETE")
    assert api.send(f"{base}/crest").status_code == 404
