from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaigns.models import Game
from campaigns.services import _accounts as accounts
from campaigns.services import claims, games, removals, setup
from campaigns.services.membership import end_campaign
from campaigns.views import _pictures
from common import quotas
from common._writing import STORY_LENGTH
from tests.limits import check_most, refused
from tests.stories.support import Tab, photo, size_of, upload
from tests.support import Api, Band, confirm, picture, queries_for, signed_in, words


def test_each_player_writes_their_own_account_at_the_same_time(either, web, clubmate):
    ours, theirs = Tab(web, either.editor()), Tab(signed_in(clubmate), either.editor(either.theirs))
    assert either.editor() in web.get(either.game.get_absolute_url()).text
    ours.save(text="We **won**.\r\n<script>x</script> ![a](https://example.com/a.png)")
    assert theirs.save(text="We were robbed.").url == f"{either.game.get_absolute_url()}#accounts"
    page = web.get(either.game.get_absolute_url()).text
    assert "We <strong>won</strong>" in page
    assert "We were robbed." in page
    assert "<script>x" not in page
    assert '<img src="https://example.com' not in page
    assert either.editor(either.theirs) not in page


def test_a_games_one_story_is_shown_with_the_accounts(winter, web):
    Game.objects.update(story="The old report")
    winter.write("Ours")
    assert "The old report North owner Edit" in words(web.get(winter.game.get_absolute_url()))


def test_a_stale_tab_shows_both_texts_and_keeps_its_photos(season, web):
    phone, laptop = Tab(web, season.editor()), Tab(web, season.editor())
    laptop.save(text="From the laptop")
    page = words(phone.save(text="From the phone", photo=upload()))
    assert "The version that is saved now From the laptop" in page
    assert "From the phone" in page
    assert (season.texts(), season.campaign.pictures.count()) == (["From the laptop"], 1)
    assert phone.save(text="Both").status_code == 302
    assert season.texts() == ["Both"]


def test_a_stale_tab_changes_only_what_was_changed_in_it(season, web):
    season.write("First\nline")
    one, two = season.add(photo(1), caption="One", is_public=True), season.add(photo(2))
    phone, laptop = Tab(web, season.editor()), Tab(web, season.editor())
    del laptop.values[f"is_public-{one.pk}"]
    laptop.save(text="Second", **{f"caption-{one.pk}": "Better"})
    season.add(photo(3), caption="Three", is_public=True)
    assert phone.save(**{f"caption-{two.pk}": " Two "}).status_code == 302
    assert season.texts() == ["Second"]
    assert list(season.campaign.pictures.values_list("caption", "is_public")) == [
        ("Better", False),
        ("Two", False),
        ("Three", True),
    ]


def test_several_photos_go_at_once_and_a_bad_one_loses_nothing_else(season, web):
    files = [upload("a.jpg"), upload("b.heic", b"text"), upload("c.png", picture((9, 9), "PNG"))]
    tab = Tab(web, season.editor())
    page = words(tab.save(text="Kept", photo=[*files, upload("empty.jpg", b"")]))
    assert "“b.heic” was not added. That file is not a whole JPEG" in page
    assert "“empty.jpg” was not added" in page
    assert "Added 2 photos" in page
    assert (season.texts(), season.campaign.pictures.count()) == (["Kept"], 2)
    assert tab.save(text="Changed").status_code == 302
    assert season.texts() == ["Changed"]


def test_a_form_that_arrives_twice_adds_its_photos_once_but_other_photos_are_added(season, web):
    tab = Tab(web, season.editor())
    assert tab.save(text="Once", photo=upload()).url == f"{season.editor()}#photos"
    assert tab.save(text="Once", photo=upload()).status_code == 302
    assert season.campaign.pictures.count() == 1
    tab.save(text="Once", photo=upload(data=picture((9, 9))))
    assert season.campaign.pictures.count() == 2


def test_a_photo_is_light_in_a_page_and_opens_full_size(season, web):
    url = season.add(photo(size=(900, 600))).get_absolute_url()
    assert f'href="{url}?size=full"' in web.get(season.url("gallery")).text
    assert (size_of(web.get(url)), size_of(web.get(f"{url}?size=full"))) == ((640, 427), (900, 600))
    assert web.get(url)["Cache-Control"] == "private, max-age=3600"


def test_limits(season, web, monkeypatch):
    check_most(lambda n: season.write("x" * n), STORY_LENGTH, "The text can be 10,000 characters at most…")
    check_most(lambda n: season.add(caption="x" * n), 200, "The caption can be 200 characters at most…")
    page = words(Tab(web, season.editor()).save(photo=[upload(data=picture((9, 9 + n))) for n in range(13)]))
    assert "You chose 13 photos, and only the first 12 were read." in page
    assert season.campaign.pictures.count() == 12
    with refused("A story can have 12 photos at most."):
        season.add()
    monkeypatch.setattr(accounts, "MOST_PHOTOS_OF_A_CAMPAIGN", 14)
    for number in range(2):
        season.add(photo(number), season.theirs)
    with refused("A campaign can have 14 photos at most."):
        season.add(photo(2), season.theirs)


def test_a_photo_counts_for_whoever_sent_it(season, web, owner, organiser, settings):
    ours, starters = quotas.bytes_stored(owner), quotas.bytes_stored(organiser)
    large = photo(size=(900, 600))
    season.add(large)
    assert quotas.bytes_stored(owner) > ours + large.bytes_stored
    assert quotas.bytes_stored(organiser) == starters
    settings.QUOTA_MB = 0
    assert "owner has no room left" in words(Tab(web, season.editor()).save(text="Kept", photo=upload()))
    assert season.texts() == ["Kept"]


def test_an_organiser_writes_for_a_kept_side_until_it_is_claimed(either, organiser, stranger):
    kept = either.keep()
    game = either.arrange(kept, either.ours)
    assert "Add a story or photos for East" in words(signed_in(organiser).get(game.get_absolute_url()))
    either.write("Pat says hello", kept, game)
    added = either.add(member=kept, game=game)
    claims.claim(token=kept.claim_token, by=stranger)
    with refused("Only stranger can write for East.", PermissionDenied):
        either.write("Too late", kept, game, by=organiser)
    Tab(signed_in(stranger), either.editor(kept, game)).save(text="Mine", **{f"caption-{added.pk}": "Me"})
    assert (either.texts(), either.campaign.pictures.get().caption) == (["Mine"], "Me")


def test_only_a_photo_that_its_player_ticked_is_public(season, web, client):
    setup.edit_campaign(campaign=season.campaign, published=True)
    Tab(web, season.editor()).save(photo=upload())
    Tab(web, season.editor()).save(photo=upload(data=picture((9, 9))), is_public="on")
    urls = [
        reverse("public:picture", args=[season.campaign.public_token, each.pk])
        for each in season.campaign.pictures.all()
    ]
    assert [client.get(url).status_code for url in urls] == [404, 200]


def test_an_organiser_takes_a_photo_down_and_its_player_is_told(season, web, organiser, owner):
    added, boss = season.add(caption="Rude"), signed_in(organiser)
    url = season.url("take_down", added.pk)
    assert url in boss.get(season.game.get_absolute_url()).text
    asking, stale = boss.get(url), Tab(web, season.editor())
    assert "The photo “Rude”, for good" in words(asking)
    confirm(boss, asking)
    assert web.get(added.get_absolute_url()).status_code == 404
    assert "That photo has been taken down." in words(boss.get(url, follow=True))
    assert "An organiser took down 1 photo." in words(web.get(season.game.get_absolute_url()))
    assert "took down" not in words(signed_in(season.theirs.owner).get(season.game.get_absolute_url()))
    with refused("That photo has been taken down."):
        accounts.edit_photo(picture=added, caption="Back", by=owner)
    accounts.take_down(picture=added, by=organiser)
    stale.save()
    assert (season.texts(), season.campaign.pictures.count()) == ([], 0)


def test_a_player_removes_a_photo_or_the_whole_account(season, web):
    season.write("Two words")
    one, _ = season.add(photo(1)), season.add(photo(2))
    Tab(web, season.editor()).save(**{f"remove-{one.pk}": "on"})
    url = season.url("remove_account", season.game.pk, season.ours.id)
    asking = web.get(url)
    assert "The text (2 words) 1 photo" in words(asking)
    confirm(web, asking)
    assert (season.texts(), season.campaign.pictures.count()) == ([], 0)
    assert "North has no story of that battle." in words(web.get(url, follow=True))


def test_an_organiser_removes_an_account_and_its_player_is_told(season, web, organiser):
    season.write("Rude")
    accounts.remove_account(member=season.ours, game=season.game.pk, by=organiser)
    page = words(web.get(season.game.get_absolute_url()))
    assert "An organiser removed the text of this story." in page
    assert "Rude" not in page


def test_an_account_outlasts_its_game_and_moves_to_another(either, web):
    either.write("Worth keeping")
    added = either.add()
    either.remove_game()
    page = words(web.get(either.url("gallery")))
    assert "North v South was removed, but the story by North is kept" in page
    assert "Worth keeping" in page
    again = either.arrange(either.theirs, either.ours)
    either.write("Begun again", game=again)
    Tab(web, either.editor()).save(game=again.pk)
    added.refresh_from_db()
    assert (either.texts(), added.game) == (["Begun again\n\nWorth keeping"], again.pk)


def test_what_is_typed_while_its_game_is_removed_is_not_lost(season, web):
    tab = Tab(web, season.editor())
    season.remove_game()
    again = season.arrange(season.ours, season.theirs)
    page = words(tab.save(text="A long tale"))
    assert "That battle has been removed, or North is not in it." in page
    assert web.get(season.editor()).status_code == 404
    tab.save(game=again.pk)
    assert list(season.campaign.accounts.values_list("game", "text")) == [(again.pk, "A long tale")]


def test_two_accounts_are_joined_only_if_they_fit(season, owner):
    again = season.arrange(season.ours, season.theirs)
    season.write("y", game=again)

    def move(length):
        accounts.move_account(member=season.ours, game=season.game.pk, to=again.pk, by=owner)
        assert list(map(len, season.texts())) == [length]

    season.write("x" * (STORY_LENGTH - 2))
    with refused("Added to that game's story, the text would be over 10,000 characters."):
        move(0)
    season.write("x" * (STORY_LENGTH - 3))
    move(STORY_LENGTH)


def test_undo_voiding_and_a_change_of_sides_keep_the_accounts(winter, web, owner, organiser):
    winter.write("Ours")
    winter.write("Theirs", winter.theirs)
    band = Band(winter.ours.row.warband, owner)
    band.play(meeting=winter.game.pk)
    band.undo()
    details = games.GameDetails(warbands=[band.id])
    games.edit_game(game=winter.game, details=details, by=organiser)
    games.void_game(game=winter.game, reason="A slip", by=organiser)
    page = words(web.get(winter.game.get_absolute_url()))
    assert "no longer in this game Theirs" in page
    assert "Ours" in page


def test_leaving_says_that_accounts_stay_and_they_do(winter, owner, clubmate, organiser):
    Band(winter.ours.row.warband, owner).play(meeting=winter.game.pk)
    winter.write("Goodbye")
    assert "Its stories" in removals.preview_removal(member=winter.ours, by=owner).staying[-1]
    removals.remove(member=winter.ours, by=owner)
    assert "Goodbye" in words(signed_in(clubmate).get(winter.game.get_absolute_url()))


def test_a_game_can_be_written_up_after_the_end(either, web, organiser):
    end_campaign(campaign=either.campaign, by=organiser)
    Tab(web, either.editor()).save(text="At last", photo=upload())
    assert (either.texts(), either.campaign.pictures.count()) == (["At last"], 1)


def test_the_gallery_is_in_pages_whose_queries_do_not_grow(either, web, monkeypatch):
    either.add(caption="Oldest")
    urls = either.url("gallery"), either.game.get_absolute_url()
    few = [queries_for(web, url)[0] for url in urls]
    either.add(member=either.theirs)
    for number in range(3):
        either.add(game=either.arrange(either.ours, either.theirs), caption=f"Number {number}")
    assert [queries_for(web, url)[0] for url in urls] == few
    monkeypatch.setattr(_pictures, "PHOTOS_ON_A_PAGE", 4)
    first, second = (words(web.get(f"{urls[0]}?page={number}")) for number in (1, 2))
    assert ("Number 2" in first, "Oldest" in first, "Oldest" in second) == (True, False, True)


def test_the_api(either, api, organiser):
    base = f"/campaigns/{either.campaign.pk}"
    path = f"{base}/games/{either.game.pk}/stories/{either.ours.id}"
    (first,) = api.ok(path, {"text": "One"}, "PUT")
    api.ok(path, {"text": "Two", "replaces": first["revision"]}, "PUT")
    assert "changed elsewhere" in api.refusal(path, {"text": "Three", "replaces": first["revision"]}, "PUT")
    added = api.ok(f"{path}/photo?caption=Dawn", picture((900, 600)), **{"Idempotency-Key": "one"})
    its = f"{base}/pictures/{added['id']}"
    assert size_of(api.send(f"{its}?size=full")) == (900, 600)
    added |= {"is_public": True}
    assert api.ok(its, {"is_public": True}, "PATCH") == added
    assert api.ok(f"{base}/pictures") == {"count": 1, "pages": 1, "pictures": [added]}
    assert api.ok(f"{base}/pictures?page=2")["pictures"] == []
    again = either.arrange(either.ours, either.theirs)
    (moved,) = api.ok(f"{path}/move", {"game": str(again.pk)})
    assert (moved["text"], moved["pictures"][0]["caption"]) == ("Two", "Dawn")
    assert api.ok(f"{base}/stories?game={either.game.pk}") == []
    Api(organiser).ok(its, method="DELETE")
    assert api.send(its).status_code == 404
    api.ok(path.replace(str(either.game.pk), str(again.pk)), method="DELETE")
    assert api.ok(f"{base}/stories") == []
