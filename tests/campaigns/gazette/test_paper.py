"""The gazette and the yearbook as PDFs."""

import io
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from campaigns.kingdoms._annals import KingdomAnnals
from campaigns.printing import _gazette, _yearbook
from campaigns.printing._gazette import gazette_pdf, issue_data, paragraphs_of
from campaigns.printing._yearbook import yearbook_pdf
from campaigns.rules._annals import Illustration
from campaigns.services import membership
from campaigns.services._gazette import LEADER_LENGTH, set_leader
from common.emblems import emblem_svg
from common.pdf import LONGEST_PRINTED_SIDE
from tests.campaigns.gazette.support import DEAD, chronicle, issue, night, photo, plan, play_round, report
from tests.limits import refused
from tests.support import Api, pdf_pages, picture, signed_in, words
from warbands.services import figures
from warbands.services.settings import edit_warband

MARKUP = '#panic("x") $a$ <b> @c'


def printed(club, number=1, paper="a4", **extras):
    whole = chronicle(club.campaign)
    return gazette_pdf(whole, whole.issue(number), paper=paper, **extras)


def pictures_in(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    return {each.indirect_reference.idnum: each.image.size for page in pages for each in page.images}.values()


def end(club):
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    return club.campaign


def test_markdown_becomes_runs_of_plain_text():
    assert paragraphs_of("# Hi\n\n3. a **b *c***\n\n[d](http://e) <f>\n\n    g") == [
        [("", False, False), ("Hi", True, False)],
        [("3. ", False, False), ("a ", False, False), ("b ", True, False), ("c", True, True)],
        [("", False, False), ("d", False, False), (" <f>", False, False)],
        [("g", False, False)],
    ]


@pytest.mark.parametrize(("lines", "paragraphs"), [(19, 19), (20, 20), (21, 1)])
def test_very_many_lines_are_run_together(lines, paragraphs):
    assert len(paragraphs_of("Ho\n\n" * lines)) == paragraphs


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_a_small_round_fills_one_page_and_users_text_stays_text(club, ann, bob, paper, width):
    ann.do(edit_warband, name=MARKUP)
    (game,) = play_round(club, {ann: 3, bob: 1})
    set_leader(round_=game.round, leader=f"**Hello** {MARKUP}", by=club.organiser)
    pdf = signed_in(bob.by).get(club.url(f"gazette/1/gazette.pdf?paper={paper}")).content
    (page,) = pdf_pages(pdf)
    assert "The Winter League Gazette" in page
    assert f"Hello {MARKUP}" in page
    assert page.count(MARKUP) > 2
    assert round(PdfReader(io.BytesIO(pdf)).pages[0].mediabox.width) == width


@pytest.mark.parametrize(("most", "rest"), [(3, []), (2, []), (1, [("", "And 1 more, on the site.")])])
def test_a_list_that_is_cut_says_so(club, ann, bob, monkeypatch, most, rest):
    report(plan(club, (ann, bob))[0], {ann: 1, bob: 0}, down={"Thug": DEAD})
    monkeypatch.setattr(_gazette, "MOST_ITEMS", most)
    (fallen,) = issue_data(issue(club, 1), {})["sections"]
    assert fallen["items"][min(most, 2) :] == rest


@pytest.mark.slow
def test_photos_are_shrunk_and_a_full_issue_takes_two_pages(club, four):
    ann, bob, cat, dan = four
    first, second = play_round(club, {ann: 3, bob: 1}, {cat: 1, dan: 1})
    set_leader(round_=first.round, leader=("Ho " * 24 + "\n\n") * (LEADER_LENGTH // 75), by=club.organiser)
    photo(club, first, size=(2000, 1500))
    photo(club, second, jpeg=b"\xff\xd8 damaged")
    for _ in range(4):
        photo(club, second)
    pdf = printed(club, crest=picture((50, 50)))
    assert set(pictures_in(pdf)) == {(4, 3), (40, 30), (50, 50), (LONGEST_PRINTED_SIDE, 900)}
    assert len(pdf_pages(pdf)) == 2


@pytest.mark.slow
def test_a_kind_can_add_a_drawing(war, monkeypatch):
    drawing = Illustration(emblem_svg("territory", colour="black"), "The marches")
    monkeypatch.setattr(KingdomAnnals, "illustration", lambda self, moment: drawing)
    war.report(war.battle(round=war.round(pair_kingdoms=False).number))
    assert "The marches" in words(signed_in(war.organiser).get(war.url("gazette/1/")))
    assert "The marches" in pdf_pages(printed(war))[0]


def test_a_running_campaign_has_no_yearbook(club):
    with refused("Winter League has not ended, so it has no yearbook yet."):
        yearbook_pdf(club.campaign, paper="a4")


@pytest.mark.slow
def test_the_yearbook_binds_the_season_as_it_finished(club, four):
    ann, bob, cat, dan = four
    first, _ = play_round(club, {ann: 3, bob: 1}, {cat: 1, dan: 0})
    photo(club, first, size=(80, 60))
    (game,) = plan(club, (ann, bob))
    report(game, {ann: 2})
    report(game, {bob: 0}, down={"apprentice": DEAD})
    dan.do(membership.leave_campaign, campaign=club.campaign)
    campaign, headlines = end(club), [issue(club, number).headline for number in (1, 2)]
    for band in (ann, dan):
        band.do(edit_warband, name="Afterwards")
        band.play(down={"Thug": DEAD})
        band.adjust(gold=100)
        band.do(figures.hire_soldier, kind="Thug", name="Afterwards")

    portraits = {
        ann.id: SimpleNamespace(story=f"A *proud* {MARKUP}", jpeg=picture((60, 40))),
        bob.id: SimpleNamespace(story="Long. " * 600, jpeg=None),
    }
    pdf = yearbook_pdf(campaign, paper="a4", portraits=portraits, crest=picture((50, 50)))
    cover, table, *_, fallen = pages = pdf_pages(pdf)
    book = " ".join(pages)
    assert "Winter League" in cover
    assert "Ann" in cover
    assert all(part in table for part in ("The final table", "Hoarder", *headlines))
    assert "Dan" not in table
    assert f"A *proud* {MARKUP}" in book
    assert "Dan Left before the end" in book
    assert "Afterwards" not in book
    assert "Tam Apprentice · Bob" in fallen
    assert "Thug" not in fallen
    assert set(pictures_in(pdf)) == {(80, 60), (60, 40), (50, 50)}


@pytest.mark.slow
def test_a_campaign_with_no_rounds_gets_an_issue_for_each_month(club, ann, bob):
    for day in (night(1), night(2), night(6)):
        club.play({ann: 1, bob: 0}, played_on=day)
    end(club)
    web = signed_in(ann.by)
    assert club.url("yearbook.pdf") in web.get(club.url("gazette/")).content.decode()
    _, table, january, february, *_ = pdf_pages(web.get(club.url("yearbook.pdf")).content)
    assert "January 2026" in table
    assert "February 2026" in table
    assert "After January 2026." in january
    assert "After February 2026." in february


@pytest.mark.slow
def test_kingdoms_and_an_empty_campaign_have_yearbooks_too(war, club):
    war.report(
        war.battle(round=war.round(pair_kingdoms=False).number, territory=war.territory("Vale").pk),
        defender=[0, 2],
    )
    pdf = Api(war.organiser).send(f"/campaigns/{end(war).pk}/yearbook.pdf?paper=letter").content
    *_, kingdoms, fallen = pdf_pages(pdf)
    assert all(part in kingdoms for part in ("North", "South", "Vale", "Hero"))
    assert "Blades, general" in fallen
    assert "Shooters" not in fallen
    assert "Nobody has joined yet." in pdf_pages(yearbook_pdf(end(club), paper="a4"))[1]


@pytest.mark.slow
@pytest.mark.parametrize("most", [1, 2, 3])
def test_the_yearbook_is_bounded_and_says_what_it_left_out(club, ann, bob, monkeypatch, most):
    for number in range(2):
        (game,) = plan(club, (ann, bob))
        report(game, {ann: 1}, down={"Thug": DEAD})
        report(game, {bob: 0})
        photo(club, game, size=(80 + number, 60))
    portraits = {
        band.id: SimpleNamespace(story="", jpeg=picture((60 + n, 40))) for n, band in enumerate((ann, bob))
    }
    for limit in ("MOST_BOUND", "MOST_PHOTOS", "MOST_SIDES", "MOST_PORTRAITS", "MOST_FALLEN"):
        monkeypatch.setattr(_yearbook, limit, most)
    pdf = yearbook_pdf(end(club), paper="a4", portraits=portraits)
    assert len(set(pictures_in(pdf))) == 2 * min(most, 2)
    assert ("There was no room for" in pdf_pages(pdf)[1]) == (most < 2)
