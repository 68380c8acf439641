import pytest
from django.utils import timezone

from campaigns.services import games, rounds, setup
from tests.support import Api, pdf_links, pdf_pages, signed_in, words
from warbands.services.figures import edit_figure
from warbands.services.settings import edit_warband

NO_FONT = "\U0010ff00"


def plan(club, **details):
    return rounds.plan_round(
        campaign=club.campaign, starts_on=timezone.localdate(), by=club.organiser, **details
    )


def test_the_standings_print_for_members_the_public_and_the_api(club, ann, bob, web, api, client):
    club.play({ann: 1, bob: 3})
    club.configure(published=True)
    public = f"/clubs/{club.campaign.public_token}/"
    assert f'href="{public}standings.pdf?paper=letter"' in client.get(public).text
    assert f'href="{club.url("standings.pdf")}"' in web.get(club.url("standings/")).text
    for response in (
        web.get(club.url("standings.pdf")),
        client.get(f"{public}standings.pdf?paper=letter"),
        api.send(club.url("standings.pdf")),
    ):
        (page,) = pdf_pages(response.content)
        assert "1 Bob clubmate · Necromancer 1 1 3 0 0 150 2 Ann owner · Necromancer 1 0 1 0 0 50" in page
        assert "Hoarder Bob Most treasures: 3" in page
    club.configure(published=False)
    assert client.get(f"{public}standings.pdf").status_code == 404


def test_empty_standings_say_so(club):
    pdf = signed_in(club.organiser).get(club.url("standings.pdf")).content
    assert "Nobody has joined yet." in pdf_pages(pdf)[0]


def test_kingdoms_standings_print(war, web, api, client):
    war.report(war.battle())
    setup.edit_campaign(campaign=war.campaign, published=True)
    for response in (
        web.get(f"/campaigns/{war.campaign.pk}/standings.pdf"),
        client.get(f"/clubs/{war.campaign.public_token}/standings.pdf"),
        api.send(f"/kingdom-campaigns/{war.campaign.pk}/standings.pdf"),
    ):
        (page,) = pdf_pages(response.content)
        assert "1 North owner · Men of Hawkshold 1 0 0" in page
        assert "2 South clubmate · Orc Army 0 0 1" in page


def test_the_reference_has_the_campaigns_rules(club, ann, web):
    setup.set_campaign_rules(
        campaign=club.campaign, house_rules={"xp": {"spell_cast": 25}}, by=club.organiser
    )
    (page,) = pdf_pages(web.get(club.url("reference.pdf")).content)
    assert "Winter League · First edition · with house rules" in page
    assert "Spells cast 25 XP each" in page


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_pack_has_the_pairings_and_then_each_roster_from_a_new_page(club, ann, bob, owner, paper):
    club.game(ann, bob)  # an earlier game, still unreported
    round_ = plan(club, scenario="The Mausoleum", tables=[[bob.id, ann.id]])
    late = club.enter(owner, "Cat")
    pdf = Api(club.organiser).send(club.url(f"rounds/1/pack.pdf?paper={paper}")).content
    pages = pdf_pages(pdf)
    assert len(pages) == 7
    assert "Bob clubmate · Necromancer · level 0 1 Ann owner · Necromancer · level 0" in pages[0]
    assert "Not paired: Cat." in pages[0]
    assert [page.split(" Necromancer")[0] for page in pages[1::2]] == ["Bob", "Ann", "Cat"]
    assert "Against Ann, round 1 · The Mausoleum" in pages[2]
    game = f"?game={round_.games.get().pk}"
    paths = [bob.url("post_game") + game, ann.url("post_game") + game, late.url("post_game")]
    assert pdf_links(pdf) == [f"http://testserver{path}" for path in paths]


def test_the_pack_leaves_out_void_games(club, ann, bob):
    games.void_game(game=plan(club).games.get(), reason="Snowed in", by=club.organiser)
    pdf = signed_in(club.organiser).get(club.url("rounds/1/pack.pdf")).content
    assert "Not paired: Ann and Bob." in pdf_pages(pdf)[0]


def test_the_pack_has_no_roster_that_the_organiser_can_no_longer_read(club, ann, bob):
    ann.play(meeting=plan(club).games.get().pk, treasure_recovered=2)
    Api(ann.by).ok(club.url(f"entries/{ann.id}"), method="DELETE")
    pdf = signed_in(club.organiser).get(club.url("rounds/1/pack.pdf")).content
    assert "Ann owner 2" in pdf_pages(pdf)[0]
    assert pdf_links(pdf)[0].startswith(f"http://testserver{bob.url('post_game')}")
    assert len(pdf_pages(pdf)) == 3


def test_each_page_warns_of_what_its_own_pdfs_would_lose(club, ann, bob):
    plan(club)
    organiser, warning = signed_in(club.organiser), "no font for U+10FF00"
    assert f'href="{club.url("rounds/1/print/")}"' in organiser.get(club.url("rounds/")).text
    ann.do(edit_figure, figure=ann.card("Thug").id, name=f"Bram {NO_FONT}")
    assert warning in words(organiser.get(club.url("rounds/1/print/")))
    assert warning not in words(organiser.get(club.url("standings/")))
    ann.do(edit_warband, name=f"Ann {NO_FONT}")
    assert warning in words(organiser.get(club.url("standings/")))
