import io

import pytest
from pypdf import PdfReader

from spells.models import Spell
from tests.support import EXAMPLE, GRIMOIRE_OF_IMP, found, pdf_pages
from warbands.printing.sheet import roster_sheet


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_a_starting_warband_fits_two_pages(owner, web, paper, size):
    band = found(owner, spells=[*EXAMPLE.spells, "Elemental Ball"])
    pages = PdfReader(io.BytesIO(web.get(band.url("sheet"), {"paper": paper}).content)).pages
    assert len(pages) <= 2
    assert (round(pages[0].mediabox.width), round(pages[0].mediabox.height)) == size


def test_there_is_one_box_for_each_point_of_health(band):
    def curves():
        pages = PdfReader(io.BytesIO(roster_sheet(band.roster))).pages
        return sum(operator == b"c" for page in pages for _, operator in page.get_contents().operations)

    counts = [curves()]
    for _ in range(2):
        band.adjust(figure=str(band.card("Thug").id), stat="health", stat_by=3)
        counts.append(curves())
    assert counts[1] - counts[0] == counts[2] - counts[1] == 3 * 4  # a box has four rounded corners


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nothing_is_dropped_or_split(band, paper):
    for spell in Spell.objects.filter(edition=1, school__key="sigilist")[:7]:
        band.adjust(add_spell=spell.name)
    band.play(treasure=[GRIMOIRE_OF_IMP])
    pages = pdf_pages(roster_sheet(band.roster, paper=paper))
    assert len(band.roster.spells) == 14
    for spell in band.roster.spells:
        apprentice = "–" if spell.name == "Absorb Knowledge" else spell.apprentice.needs
        row = f"{spell.name} {spell.school} {spell.wizard.needs} {apprentice} {spell.category}"
        assert sum(row in page and spell.summary.split()[-1] in page for page in pages) == 1, row
    for card in band.roster.figures:
        assert sum(f"{card.name} {card.type_name} M" in page for page in pages) == 1
    assert "Grimoire of Imp" in pages[-1]


def test_the_dead_are_left_off_and_the_wounded_marked(band):
    band.play(down={"Tracker": [1], "Crossbowman": [5]})
    text = " ".join(pdf_pages(roster_sheet(band.roster)))
    assert "Tracker" not in text
    assert "Crossbowman MISSES THIS GAME" in text


def test_names_are_printed_as_typed(owner, web):
    name = '#panic("x") $ @ <a> *Zoë* \\ ]'
    response = web.get(found(owner, name=name, wizard="Ведьма").url("sheet"))
    text = pdf_pages(response.content)[0]
    assert name in text
    assert "Ведьма" in text
    assert response["Content-Disposition"] == "inline; filename*=utf-8''panicx-a-zo%C3%AB.pdf"


def test_an_unknown_paper_is_a_sentence(band, web):
    assert b"A4 or Letter" in web.get(band.url("sheet"), {"paper": "vellum"}).content
