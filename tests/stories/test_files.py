"""Stories and pictures in exports and imports, and when an account is deleted."""

import io
import json
from zipfile import ZipFile

import pytest
from PIL import Image

from campaigns.access import member_in
from campaigns.models import GameAccount, Picture, Portrait
from campaigns.season._portraits import crest_of, portraits_in
from campaigns.services import _portraits as portraits
from campaigns.services import claims
from campaigns.services.membership import end_campaign, reopen_campaign, set_organiser
from campaigns.transfer import export_campaign, import_campaign
from common import pictures, quotas
from common.pictures import prepare
from common.refusals import Refusal
from common.transfer import _pictures
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.export import export_account
from tests.limits import refused
from tests.stories.support import noise, photo
from tests.support import Band, picture, signed_in, words
from warbands.models import Photo, Warband, WarbandPortrait
from warbands.services import _portrait as own
from warbands.services import photos
from warbands.transfer.own import export_warband

pytestmark = pytest.mark.slow


def told(campaign):
    names = {member.id: member.name for member in campaign.its_kind.members(campaign=campaign.pk)}
    games = {game.id: game.title for game in campaign.its_kind.games(campaign)}
    return (
        [(games.get(row.game), names[row.member], row.text) for row in campaign.accounts.all()],
        [
            (games.get(row.game), names[row.member], row.caption, row.is_public, pictures.full_size(row))
            for row in campaign.pictures.all()
        ],
        {names[member]: (each.story, bool(each.jpeg)) for member, each in portraits_in(campaign).items()},
        crest_of(campaign),
    )


def fill(season):
    season.write("We **won**.")
    season.add(photo(size=(900, 600)), caption="Dawn", is_public=True)
    season.portray(picture=photo(size=(800, 500)))
    portraits.set_crest(campaign=season.campaign, picture=photo(), by=season.organiser)


@pytest.mark.parametrize("ended", [False, True])
def test_they_travel_in_a_campaigns_file(either, organiser, stranger, ended):
    fill(either)
    either.remove_game()
    either.game = either.arrange(either.ours, either.theirs)
    either.add(member=either.theirs)
    if ended:
        end_campaign(campaign=either.campaign, by=organiser)
    copy = import_campaign(data=export_campaign(either.campaign), by=stranger)
    assert told(copy) == told(either.campaign)
    assert [(row.width, row.height) for row in copy.pictures.all()] == [(640, 427), (40, 30)]
    assert "was removed, but the story by North is kept" in words(
        signed_in(stranger).get(f"{copy.get_absolute_url()}gallery/")
    )
    counted = quotas.bytes_stored(stranger)
    copy.pictures.all().delete()
    assert counted > quotas.bytes_stored(stranger) + photo(size=(900, 600)).bytes_stored / 2
    if ended:
        reopen_campaign(campaign=copy, by=stranger)
        assert told(copy)[2] == told(either.campaign)[2]


def test_a_finished_warband_takes_nothing_newer_into_the_campaigns_file(winter, owner, organiser):
    end_campaign(campaign=winter.campaign, by=organiser)
    own.write_story(warband=winter.ours.row.warband, text="A later secret", by=owner)
    assert b"later secret" not in export_campaign(winter.campaign)


def test_they_travel_in_a_warbands_file_without_what_was_taken_down(band, api):
    band.do(own.write_story, text="Us")
    band.do(own.set_banner, picture=(banner := photo(size=(800, 500))))
    for who in ("wizard", "Tracker"):
        band.do(photos.set_photo, figure=band.card(who).id, picture=picture((900, 600)))
    api.ok(f"/warbands/{band.id}/figures/{band.card('Tracker').id}/photo/take-down", {})
    copy = Warband.objects.get(pk=api.ok("/imports", export_warband(band.warband))["id"])
    assert (own.portrait_of(copy).story, bytes(own.portrait_of(copy).large)) == ("Us", banner.large)
    assert bytes(Photo.objects.get(warband=copy).large) == bytes(Photo.objects.get(warband=band.id).large)


@pytest.mark.parametrize(
    ("room", "widths"), [(2_000_000, [900] * 3), (1_000_000, [640, 640, 900]), (300_000, [480] * 3)]
)
def test_pictures_are_as_large_as_the_file_has_room_for(season, stranger, monkeypatch, room, widths):
    monkeypatch.setattr(_pictures, "ROOM_FOR_PICTURES", room)
    for seed in range(3):
        season.add(prepare(noise((900, 600), seed)))
    data = export_campaign(season.campaign)
    assert sum(len(each["jpeg"]) for each in json.loads(data)["pictures"]) <= room
    copies = import_campaign(data=data, by=stranger).pictures.all()
    assert [Image.open(io.BytesIO(pictures.full_size(each))).width for each in copies] == widths


def test_the_noisiest_picture_still_fits_a_file():
    assert len(prepare(noise((1600, 1600))).large) <= pictures.MOST_STORED_BYTES


def test_large_photos_share_one_process_and_come_upright():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A telltale camera"
    good, bad = pictures.prepare_each([picture((4000, 3000), exif=exif), b"text"])
    assert (Image.open(io.BytesIO(good.large)).size, good.width, good.height) == ((1200, 1600), 480, 640)
    assert b"telltale" not in good.large + good.jpeg
    assert isinstance(bad, Refusal)


@pytest.mark.parametrize(
    ("part", "field", "value", "problem"),
    [
        ("stories", "member", "nobody", "the file has no kingdom with that id"),
        ("stories", "text", "x" * 10_001, "the text can be 10,000 characters at most…"),
        ("stories", "game", None, "it should be an id"),
        ("pictures", "jpeg", "AAAA", "that file is not a whole JPEG…"),
        ("portraits", "story", 7, "it should be a valid string"),
    ],
    ids=range(5),
)
def test_a_bad_field_is_named(season, stranger, part, field, value, problem):
    fill(season)
    document = json.loads(export_campaign(season.campaign))
    document[part][0][field] = value
    with refused(f"The field “{part}[0].{field}” is wrong: {problem}."):
        import_campaign(data=json.dumps(document).encode(), by=stranger)


def test_a_photo_whose_account_a_file_leaves_out_is_still_shown(season, stranger):
    season.add(caption="Dawn")
    document = json.loads(export_campaign(season.campaign)) | {"stories": []}
    copy = import_campaign(data=json.dumps(document).encode(), by=stranger)
    assert "Dawn" in words(signed_in(stranger).get(copy.its_kind.games(copy)[0].url))


def test_a_players_own_export_has_their_words_and_pictures_at_full_size(season, owner):
    fill(season)
    season.write("Not ours", season.theirs)
    archive = ZipFile(io.BytesIO(export_account(owner)))
    stories = json.loads(archive.read("stories.json"))
    assert [each["text"] for each in stories["stories"]] == ["We **won**."]
    files = [each["file"] for each in (*stories["photos"], *stories["portraits"])]
    assert [Image.open(archive.open(name)).width for name in files] == [900, 800]


@pytest.mark.parametrize("ended", [False, True])
def test_a_deleted_accounts_words_and_pictures_go(either, owner, clubmate, organiser, ended):
    fill(either)
    either.write("Theirs", either.theirs)
    if not either.war:
        band = Band(either.ours.row.warband, owner)
        band.do(photos.set_photo, figure=band.card("wizard").id, picture=picture())
    if ended:
        end_campaign(campaign=either.campaign, by=organiser)
    delete_account(user=owner)
    assert (either.texts(), portraits_in(either.campaign)) == (["Theirs"], {})
    assert not any(model.objects.exists() for model in (Picture, Photo, WarbandPortrait))
    assert crest_of(either.campaign)
    assert "Theirs" in words(signed_in(clubmate).get(either.url("gallery")))


def test_what_an_organiser_sent_for_others_goes_with_their_account(winter, organiser, clubmate, stranger):
    kept = winter.keep()
    game = winter.arrange(kept, winter.ours)
    winter.write("By the organiser", kept, game)
    winter.add(member=kept, game=game)
    winter.portray(member=kept)
    portraits.set_crest(campaign=winter.campaign, picture=photo(), by=organiser)
    band = Band(kept.row.warband, organiser)
    band.do(photos.set_photo, figure=band.card("wizard").id, picture=picture())
    claims.claim(token=kept.claim_token, by=stranger)
    winter.add(photo(1), member_in(winter.campaign, kept.id), game, caption="By its player")
    set_organiser(campaign=winter.campaign, username="clubmate", organises=True)
    delete_account(user=organiser)
    assert told(winter.campaign)[2:] == ({}, None)
    assert (winter.texts(), Picture.objects.get().caption, Photo.objects.count()) == (
        [""],
        "By its player",
        0,
    )


def test_imported_ones_are_their_players_and_not_the_importers(either, stranger, owner, organiser):
    fill(either)
    copy = import_campaign(data=export_campaign(either.campaign), by=stranger)
    before = told(copy)
    north = next(each for each in copy.its_kind.members(campaign=copy.pk) if each.name == "North")
    claims.claim(token=north.claim_token, by=owner)
    set_organiser(campaign=copy, username="owner", organises=True)
    delete_account(user=stranger)
    assert told(copy) == before
    set_organiser(campaign=copy, username="organiser", organises=True)
    delete_account(user=owner)
    assert (GameAccount.objects.count(), Picture.objects.count()) == (0, 0)
    assert not Portrait.objects.exclude(member=None).exists()
