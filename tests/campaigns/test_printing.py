import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.models import Round
from campaigns.printing.pack import pack_data
from campaigns.services import games, rounds, setup
from common.pdf import render_pdf
from tests.support import GRIMOIRE_OF_IMP, Api, pdf_links, pdf_pages, signed_in, words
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


@pytest.mark.parametrize("rules", [{}, {"dice_required": True}, {"books": ["Thaw of the Lich Lord"]}])
def test_a_campaign_that_plays_by_the_book_has_no_house_rules(club, ann, web, rules):
    setup.set_campaign_rules(
        campaign=club.campaign, house_rules=setup.CAMPAIGN_RULES | rules, by=club.organiser
    )
    for address in (club.url("reference.pdf"), ann.url("reference")):
        assert "house rules" not in pdf_pages(web.get(address).content)[0]
    assert "edition, by the book." in words(web.get(ann.url("rules")))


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
    assert len(pages) == 8
    assert "Bob clubmate · Necromancer · level 0 1 Ann owner · Necromancer · level 0" in pages[0]
    assert "Not paired: Cat." in pages[0]
    assert (pages[0].endswith("page 1 of 1"), pages[1]) == (True, "")
    assert [page.split(" · ")[0] for page in pages[2::2]] == ["Bob clubmate", "Ann owner", "Cat owner"]
    assert ["TABLE" in page for page in pages[2::2]] == [True, True, False]
    assert all("Bob · clubmate, table 1 · " in page for page in pages[2:4])
    assert [page.rpartition("page ")[2] for page in pages[2:]] == ["1 of 2", "2 of 2"] * 3
    assert "Against Ann, round 1 · The Mausoleum" in pages[3]
    game = f"?game={round_.games.get().pk}"
    paths = [bob.url("post_game") + game, ann.url("post_game") + game, late.url("post_game")]
    assert pdf_links(pdf) == [f"http://testserver{path}" for path in paths]


def test_long_pairings_repeat_their_headings_and_an_odd_roster_is_padded(club, ann, bob):
    data = pack_data(plan(club))
    data["tables"] *= 12
    data["rosters"][0]["notes"] = "A line of notes.\n" * 70
    pages = pdf_pages(render_pdf("print/pack.typ", data, paper="a4"))
    assert ["Pairings TABLE WARBANDS TREASURES WON" in page for page in pages[:3]] == [True, True, False]
    numbers = ["1 of 2", "2 of 2", "1 of 3", "2 of 3", "3 of 3", "", "1 of 2", "2 of 2"]
    assert [page.rpartition("page ")[2] for page in pages] == numbers


@pytest.mark.slow
def test_a_packs_queries_do_not_grow_with_its_warbands(club, ann, bob, owner, clubmate):
    def queries():
        round_ = plan(club, scenario="The Mausoleum")
        with CaptureQueriesContext(connection) as made:
            rosters = pack_data(Round.objects.get(pk=round_.pk), site="http://testserver/")["rosters"]
        return len(made), sum("The Mausoleum" in roster["game"] for roster in rosters)

    few, _ = queries()
    for number in range(4):
        band = club.enter((owner, clubmate)[number % 2], f"Late {number}")
        band.play(down={"wizard": [3, 8]}, treasure=[GRIMOIRE_OF_IMP])
    assert queries() == (few, 6)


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
    assert len(pdf_pages(pdf)) == 4


def test_each_page_warns_of_what_its_own_pdfs_would_lose(club, ann, bob):
    plan(club)
    organiser, warning = signed_in(club.organiser), "no font for U+10FF00"
    assert f'href="{club.url("rounds/1/print/")}"' in organiser.get(club.url("rounds/")).text
    ann.do(edit_figure, figure=ann.card("Thug").id, name=f"Bram {NO_FONT}")
    assert warning in words(organiser.get(club.url("rounds/1/print/")))
    assert warning not in words(organiser.get(club.url("standings/")))
    ann.do(edit_warband, name=f"Ann {NO_FONT}")
    assert warning in words(organiser.get(club.url("standings/")))
