import io
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from common import fonts, pdf, throttle
from common.refusals import Refusal
from tests.support import found, pdf_pages, picture, signed_in, words
from warbands.printing.cards import figure_cards, spell_cards
from warbands.printing.sheet import roster_sheet
from warbands.services.figures import edit_figure
from warbands.services.photos import set_small_photo, take_down
from warbands.services.settings import share

MM = 72 / 25.4
# A private-use character that no font is likely to have.
NO_FONT = "\U0010ff00"


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_spell_cards_come_nine_to_a_page(band, web, paper):
    band.teach("Absorb Knowledge", "Strike Dead", "Petrify")
    pages = pdf_pages(web.get(band.url("cards"), {"paper": paper}).content)
    assert [page.count("The Pale Hand") for page in pages] == [9, 1]
    assert "Bone Dart" in pages[0]
    assert "WIZARD 8 65% APPRENTICE 10 55%" in pages[0]
    assert "APPRENTICE – Cannot cast it" in " ".join(pages)


@pytest.mark.parametrize("cards", [spell_cards, figure_cards])
def test_cut_marks_are_a_playing_card_apart(band, cards):
    starts = []

    def note(operator, _, matrix, __):
        if operator == b"S":
            starts.append((matrix[4] / MM, matrix[5] / MM))

    PdfReader(io.BytesIO(cards(band.roster))).pages[0].extract_text(visitor_operand_before=note)
    across, down = ({round(start[axis], 1) for start in starts} for axis in (0, 1))
    assert {10.5, 73.5, 136.5, 199.5} <= across
    assert {16.5, 104.5, 192.5, 280.5} <= down


def test_a_warband_with_no_spells_has_no_cards(band, web):
    for spell in band.spells:
        band.adjust(remove_spell=spell)
    assert "The Pale Hand has no spells to print." in words(web.get(band.url("cards")))
    assert "Spell cards" not in words(web.get(band.url("print")))


def pictures_in(document):
    return sum(len(page.images) for page in PdfReader(io.BytesIO(document)).pages)


def test_each_figure_has_a_card(band, web, api):
    band.play(down={"wizard": [3, 8], "Tracker": [5]})
    band.give("Potion of Healing", to="wizard")
    link = share(warband=band.warband)
    for response in (
        web.get(band.url("figure_cards")),
        signed_in(None).get(f"{link}figure-cards.pdf?paper=letter"),
        api.send(f"/warbands/{band.id}/figure-cards.pdf"),
    ):
        pages = pdf_pages(response.content)
        assert [page.count("The Pale Hand") for page in pages] == [9, 1]
        assert "Morwen Necromancer M 6 F +1 (+2) S +0 A 10 W +4 H 14" in pages[0]
        assert "Crushed Arm: −1 Fight ITEMS 2/5 Potion of Healing" in pages[0]
        assert pages[0].count("MISSES THIS GAME") == 1


@pytest.mark.parametrize("more", [1, 89])
def test_a_figure_with_nothing_to_say_of_it_has_a_card_whatever_its_health(band, more):
    thug = band.card("Thug")
    band.adjust(figure=str(thug.id), stat="health", stat_by=more)
    bare = replace(band.card(thug.name), gear=[], slots=0)
    (page,) = pdf_pages(figure_cards(replace(band.roster, figures=[bare])))
    assert f"{thug.name} Thug" in page


def test_what_does_not_fit_a_figures_card_goes_on_to_another_in_type_that_can_be_read(band):
    boons = [f"Boon {number:02} does a thing that takes two lines to say." for number in range(30)]
    cards = figure_cards(replace(band.roster, figures=[replace(band.card("wizard"), boons=boons)]))
    (page,), sizes = PdfReader(io.BytesIO(cards)).pages, []
    text = page.extract_text(
        visitor_text=lambda text, cm, tm, font, size: sizes.append(size * cm[0]) if "Boon" in text else None
    )
    assert re.findall(r"Boon (\d+)", text) == [f"{number:02}" for number in range(30)]
    assert "continued" in text
    assert min(sizes) >= 7


def test_a_warband_with_no_figures_has_no_cards(band):
    with pytest.raises(Refusal, match="The Pale Hand has no figures to print"):
        figure_cards(replace(band.roster, figures=[]))


@pytest.mark.slow
def test_photos_print_when_asked_for_and_never_once_taken_down(band, web, api):
    assert "photos=true" not in web.get(band.url("print")).text
    band.do(set_small_photo, figure=band.card("wizard").id, jpeg=picture())
    link, visitor = share(warband=band.warband), signed_in(None)
    assert f'href="{link}sheet.pdf?photos=true&amp;paper=letter"' in visitor.get(f"{link}print/").text
    assert pictures_in(web.get(band.url("sheet")).content) == 0

    def printed():
        answers = (
            visitor.get(f"{link}sheet.pdf?photos=true"),
            api.send(f"/warbands/{band.id}/sheet.pdf?photos=true"),
            web.get(band.url("figure_cards")),
        )
        return [pictures_in(answer.content) for answer in answers]

    assert printed() == [1, 1, 1]
    read_before = band.roster
    band.do(take_down, photo=band.card("wizard").photo)
    assert printed() == [0, 0, 0]
    assert pictures_in(roster_sheet(read_before, photos=True)) == 0


def test_a_status_that_changes_the_rules_is_no_house_rule(second, web, api):
    second.house_rules(books=["Blood Legacy"])
    second.adjust(figure=str(second.card("wizard").id), add_attachment="Vampire")
    for response in (web.get(second.url("reference")), api.send(f"/warbands/{second.id}/reference.pdf")):
        (page,) = pdf_pages(response.content)
        assert "A level costs 120" in page
        assert "house rules" not in page


def test_photos_is_true_or_false(band, web):
    assert "“photos” must be true or false." in words(web.get(band.url("sheet"), {"photos": "some"}))


def test_the_reference_follows_the_edition(band, second, api):
    (first,), (later,) = (
        pdf_pages(api.send(f"/warbands/{b.id}/reference.pdf").content) for b in (band, second)
    )
    assert "Each player places 3 treasures" in first
    assert "Each supporting figure gives +2." in first
    assert "Place 5 treasures" in later
    assert "up to a result of 18" in later
    assert "Failed by 5–9 1 damage Failed by 10–19 2 damage Failed by 20 or more 5 damage" in later
    assert "natural 20" not in later


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_reference_is_one_page_whatever_the_house_rules(owner, web, paper):
    xp = {f"line_{n}": {"label": f"Deed number {n}", "each": n, "hint": "Long " * 20} for n in range(1, 23)}
    band = found(owner, house_rules={"xp": xp, "critical_hits": True, "wounded_at": 4})
    (page,) = pdf_pages(web.get(band.url("reference"), {"paper": paper}).content)
    for words_ in (
        "with house rules",
        "A natural 20 wins",
        "At 4 Health or less",
        "Deed number 22 22 XP each",
    ):
        assert words_ in page


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("edition", "worth"), [(1, 50), (2, 40)])
def test_anyone_can_print_a_blank_sheet(site, client, edition, worth, paper):
    front, back = pdf_pages(client.get(f"/warbands/blank-sheet.pdf?edition={edition}&paper={paper}").content)
    assert front.count("OUT") == 12
    assert f"Treasures recovered {worth} XP each" in back


def test_the_blank_sheet_refuses_other_editions_and_is_throttled(site, client, monkeypatch):
    monkeypatch.setitem(throttle.LIMITS, "file", 2)
    monkeypatch.setattr(throttle, "_minute", lambda: 1)
    assert "The edition must be 1 or 2." in words(client.get("/warbands/blank-sheet.pdf?edition=3"))
    assert "is not a number" in words(client.get("/warbands/blank-sheet.pdf?edition=x"))
    assert client.get("/warbands/blank-sheet.pdf").status_code == 429


def test_the_download_page_offers_each_in_both_sizes(second, web):
    assert f'href="{second.url("print")}"' in web.get(second.url("roster")).text
    page = web.get(second.url("print")).text
    for name in ("sheet", "cards", "figure_cards", "reference"):
        assert f'href="{second.url(name)}"' in page
        assert f'href="{second.url(name)}?paper=letter"' in page
    assert 'href="/warbands/blank-sheet.pdf?edition=2&amp;paper=letter"' in page
    assert "no font" not in page


def test_a_shared_download_page_keeps_the_id_private(band):
    link, visitor = share(warband=band.warband), signed_in(None)
    roster, page = visitor.get(link).text, visitor.get(f"{link}print/").text
    assert f'href="{link}print/"' in roster
    assert f'href="{link}spell-cards.pdf?paper=letter"' in page
    assert str(band.id) not in roster + page


def test_the_download_page_names_what_no_font_has(band, web):
    band.do(edit_figure, figure=band.card("Thug").id, name=f"Zoë Ведьма {NO_FONT}")
    assert "This site has no font for U+10FF00, so it will print" in words(web.get(band.url("print")))
    assert "Zoë Ведьма" in pdf_pages(web.get(band.url("sheet")).content)[0]


@pytest.mark.parametrize("emoji", ["🧙\u200d♂\ufe0f", "☝🏽", "🇬🇧", "1\ufe0f\u20e3"], ids=ascii)
def test_with_no_emoji_font_a_joined_emoji_is_one_box_and_is_named(band, web, monkeypatch, emoji):
    for module in (pdf, fonts):
        monkeypatch.setattr(module, "emoji_font", lambda: "")
    band.do(edit_figure, figure=band.card("Thug").id, name=f"Bram {emoji}")
    assert f"no font for {emoji}, so it will print as an empty box" in words(web.get(band.url("print")))
    assert "Bram □ Thug" in pdf_pages(web.get(band.url("sheet")).content)[0]


def test_an_emoji_font_that_lacks_a_part_is_not_trusted_with_the_rest(site, monkeypatch):
    for module in (pdf, fonts):
        monkeypatch.setattr(module, "emoji_font", lambda: "DejaVu Sans Mono")  # which comes with Typst
    woman_elf, two_signs = "🧝\u200d♀\ufe0f", "♂\u200d♀"
    assert f"no font for {woman_elf}, so it" in fonts.font_warning(woman_elf, two_signs)
