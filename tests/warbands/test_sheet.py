import io
from io import BytesIO
from itertools import cycle, product

import pytest
from django.db.models.functions import Length
from django.http import QueryDict
from django.utils import timezone
from pypdf import PdfReader

from campaigns.services.rounds import plan_round
from common.markup import qr_svg
from spells.models import Spell
from tests.support import (
    EXAMPLE,
    GRIMOIRE_OF_IMP,
    found,
    found_second,
    pdf_links,
    pdf_pages,
    picture,
    signed_in,
)
from warbands.forms.post_game import PostGameForm
from warbands.models import ItemKind
from warbands.printing.sheet import roster_sheet, sheet_data
from warbands.rules.rulebook import load_rules
from warbands.services._scenarios import creature_awards
from warbands.services.captains import hire_captain
from warbands.services.figures import edit_figure, hire_soldier
from warbands.services.photos import set_small_photo
from warbands.services.settings import edit_warband, share

BLANK_BLOCK = "M F S A W H OUT ITEMS"


def text_of(band):
    return " ".join(pdf_pages(roster_sheet(band.roster)))


def squeezed(text):
    """Without the spaces and breaks that wrapping adds."""
    return "".join(text.replace("\u200b", "").split())


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_a_starting_warband_fits_two_pages(owner, web, paper, size):
    band = found(owner, spells=[*EXAMPLE.spells, "Elemental Ball"])
    pages = PdfReader(io.BytesIO(web.get(band.url("sheet"), {"paper": paper}).content)).pages
    assert len(pages) <= 2
    assert (round(pages[0].mediabox.width), round(pages[0].mediabox.height)) == size


def test_there_is_one_box_for_each_point_of_health(band):
    def boxes():
        pages = PdfReader(io.BytesIO(roster_sheet(band.roster))).pages
        return sum(operator == b"h" for page in pages for _, operator in page.get_contents().operations)

    counts = [boxes()]
    for _ in range(2):
        band.adjust(figure=str(band.card("Thug").id), stat="health", stat_by=3)
        counts.append(boxes())
    assert counts[1] - counts[0] == counts[2] - counts[1] == 3  # each box closes one path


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
    assert "Grimoires: Imp" in pages[0]


def test_the_dead_are_left_off_and_the_wounded_marked(band):
    band.play(down={"Tracker": [1], "Crossbowman": [5]})
    text = " ".join(pdf_pages(roster_sheet(band.roster)))
    assert "Tracker" not in text
    assert "Crossbowman M 6 F +2 S +2 A 11 W +0 H 10 MISSES THIS GAME" in text


def test_names_are_printed_as_typed(owner, web):
    name = '#panic("x") $ @ <a> *Zoë* \\ ]'
    response = web.get(found(owner, name=name, wizard="Ведьма").url("sheet"))
    text = pdf_pages(response.content)[0]
    assert name in text
    assert "Ведьма" in text
    assert response["Content-Disposition"] == "inline; filename*=utf-8''panicx-a-zo%C3%AB.pdf"


def test_an_unknown_paper_is_a_sentence(band, web):
    assert b"A4 or Letter" in web.get(band.url("sheet"), {"paper": "vellum"}).content


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_starting_second_edition_warband_has_its_figures_on_one_side(owner, paper):
    band = found_second(owner, soldiers=EXAMPLE.soldiers)
    front, back = pdf_pages(roster_sheet(band.roster, paper=paper, site="http://testserver/"))
    assert (front.count("OUT"), front.count(BLANK_BLOCK)) == (12, 2)
    assert "Elemental Bolt" in front + back


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.slow
def test_fourteen_figures_and_thirty_spells_with_the_longest_names_stay_whole(owner, paper):
    band = found(owner, house_rules={"max_soldiers": 12, "starting_gold": 900}, name="W" * 60)
    for _ in range(4):
        band.do(hire_soldier, kind="Thug")
    for number, card in enumerate(band.roster.figures):
        name = f"{number:02}" + ("W" * 58 if number % 2 else " the very long" * 4 + " x")
        band.do(edit_figure, figure=card.id, name=name, notes=f"End of {number:02}")
    band.teach(*[s.name for s in Spell.objects.filter(edition=1) if s.name not in EXAMPLE.spells][:23])
    roster = band.roster
    pages = list(map(squeezed, pdf_pages(roster_sheet(roster, paper=paper))))
    assert (len(roster.figures), len(roster.spells), len(pages)) == (14, 30, 3)
    for card in roster.figures:
        ends = [squeezed(text) for text in (card.name, card.notes)]
        assert [all(end in page for end in ends) for page in pages].count(True) == 1, card.name
    for spell in roster.spells:
        apprentice = "–" if spell.wizard_only else spell.apprentice.needs
        row = f"{spell.name}{spell.school}{spell.wizard.needs}{apprentice}{spell.category}.{spell.summary}"
        assert sum(squeezed(row) in page for page in pages) == 1, row


def test_a_figure_shows_its_levelled_stat_injury_and_slots(band):
    band.play(down={"wizard": [3, 8]})
    band.give("Potion of Healing", to="wizard")
    text = text_of(band)
    assert squeezed("Morwen Necromancer M 6 F +1 (+2) S +0 A 10 W +4 H 14 OUT") in squeezed(text)
    assert "Staff (−1 damage) Crushed Arm: −1 Fight ITEMS 2/5 Potion of Healing" in text
    assert [block["free_slots"] for block in sheet_data(band.roster, None)["casters"]] == [3, 3]


def test_a_magic_weapons_damage_is_added_up(band):
    band.give("Crossbow (+2 Damage)", to="Crossbowman")
    band.give("Crossbow (+2 Damage)")
    assert text_of(band).count("Crossbow (+2 Damage) +4 damage in all") == 2


def test_like_items_are_folded(band):
    for name in ("Potion of Healing",) * 3 + ("Scroll of Fog",) * 2 + ("Scroll of Wall",):
        band.give(name)
    for _ in range(2):
        band.give("Potion of Strength", to="wizard")
    text = text_of(band)
    assert "3 × Potion of Healing Recover" in text
    assert "Scrolls: 2 × Fog, Wall" in text
    assert "ITEMS 3/5 2 × Potion of Strength" in text


def veteran(owner, edition):
    """Eleven figures with a captain, every slot full, injuries, sixteen spells, a base and a vault."""
    make = found if edition == 1 else found_second
    soldiers = ["Thug", "Thief", "Archer", "Crossbowman", "Tracker", "Thug", "Man-at-Arms", "Infantryman"]
    rules = {"books": [load_rules(edition).captain.book], "starting_gold": 3000, "max_soldiers": 9}
    band = make(owner, soldiers=soldiers, house_rules=rules)
    band.do(hire_captain, bonus="fight", tricks=["Brace", "Dodge"], name="Captain Orsolya Venn")
    band.play(down={"wizard": [3, 8], "apprentice": [3, 1]})
    wordiest = Spell.objects.filter(edition=edition, book="").order_by(Length("summary").desc(), "name")
    band.teach("Write Scroll", "Brew Potion")
    band.teach(*[spell.name for spell in wordiest if spell.name not in band.spells][: 16 - len(band.spells)])
    for name in ("Inn", "Kennel", "Giant Cauldron", "Scriptorium", "Ring of Will", "Boots of Speed"):
        band.give(name)
    for spell in list(band.spells)[:5]:
        band.give(f"Grimoire of {spell}"), band.give(f"Scroll of {spell}")
    potions = cycle(["Potion of Healing", "Potion of Strength", "Potion of Toughness", "Elixir of Speed"])
    for card in band.roster.figures:
        for _ in range(card.slots - card.slots_used):
            band.give(next(potions), to=card.name)
    for _ in range(3):
        band.give(next(potions))
    return band


@pytest.mark.slow
@pytest.mark.parametrize("edition", [1, 2])
def test_a_full_warband_with_sixteen_spells_takes_the_two_sides_of_one_sheet(owner, edition):
    band = veteran(owner, edition)
    for card in band.roster.figures:
        band.do(set_small_photo, figure=card.id, jpeg=picture())
    roster = band.roster
    assert (len(roster.figures), len(roster.spells), len(roster.wizard.injuries)) == (11, 16, 1)
    for paper, photos in product(["a4", "letter"], [False, True]):
        pdf = roster_sheet(roster, paper=paper, site="http://testserver/", photos=photos)
        front, back = pdf_pages(pdf)
        assert all(card.name in front for card in roster.figures)
        assert all(f"{spell.name} {spell.school}" in back for spell in roster.spells)
        assert "Hired" in back


@pytest.mark.slow
def test_a_hoard_flows_on_and_nothing_is_dropped(band):
    kinds = band.state.catalogue.items_of(ItemKind.MAGIC_ITEM, ItemKind.WEAPON, ItemKind.POTION)
    names = [kind.name for kind in kinds if not kind.names_a_spell][:40]
    for name in names:
        band.give(name)
    text = text_of(band)
    assert len(names) == 40
    assert "Base and vault, continued" in text
    assert [name for name in names if name not in text] == []


def test_there_is_always_a_blank_block_for_a_figure_raised_in_play(band):
    assert text_of(band).count(BLANK_BLOCK) == 2
    band.play(down={"Tracker": [1]})
    assert text_of(band).count(BLANK_BLOCK) == 1


def test_the_sheet_has_the_gold_base_and_vault(second):
    second.give("Inn")
    second.give("Potion of Healing")
    text = text_of(second)
    assert "GOLD 0 0 0 225" in text
    assert "Base and vault Inn" in text
    assert "Potion of Healing" in text.partition("Base and vault")[2]


def test_the_tallies_have_the_house_rules_values(owner):
    xp = {"spell_cast": 15, "wizard_killed": 0, "painted": {"label": "Newly painted", "each": 7}}
    text = text_of(found(owner, house_rules={"xp": xp, "xp_cap_per_game": 250}))
    assert "Spells cast 15 XP each" in text
    assert "Newly painted 7 XP each" in text
    assert "Enemy wizards" not in text
    assert "A game gives 250 XP at most." in text


@pytest.mark.parametrize("make", [found, found_second])
@pytest.mark.parametrize("wizard_plays", [True, False])
def test_the_tallies_are_the_post_games_and_in_its_order(owner, make, wizard_plays):
    band = make(owner)
    band.house_rules(books=[band.warband.rules.captain.book], max_soldiers=9)
    band.adjust(gold=500)
    band.do(hire_captain, bonus="fight", tricks=["Brace", "Dodge"])
    band.give("Potion of Healing", to="apprentice")
    if not wizard_plays:
        band.adjust(misses_next_game=True)
    form = PostGameForm(QueryDict("number=1"), state=band.state, meetings=[])
    counted = ("used-", "tally-", "central", "captain_", "claim-")
    asked = [field.label for name, field in form.fields.items() if name.startswith(counted)]
    # The sheet has no room for every creature that has experience of its own.
    for award in creature_awards(band.state, besides=band.state.rules.bounties):
        asked.remove(award.label)
    assert asked[:2] == ["Potion of Healing", "Spells cast"]
    assert [tally.label for tally in sheet_data(band.roster, None)["tallies"]] == asked


def test_a_spell_that_a_status_forbids_has_no_box_for_its_roll(second):
    def has_box():
        boxes = sheet_data(second.roster, None)["boxes"]
        return any("Miraculous Cure, wizard" in labels for labels, _ in boxes)

    second.house_rules(books=["Blood Legacy"])
    second.teach("Miraculous Cure")
    assert has_box()
    second.adjust(figure=str(second.card("wizard").id), add_attachment="Vampire")
    assert not has_box()


def test_the_code_opens_the_post_game(band, web, api):
    url = f"http://testserver{band.url('post_game')}"
    assert pdf_links(web.get(band.url("sheet")).content) == [url]
    assert pdf_links(api.send(f"/warbands/{band.id}/sheet.pdf").content) == [url]
    assert sheet_data(band.roster, None, site="http://testserver/")["link"]["code"] == qr_svg(url)


def test_an_arranged_game_brings_its_awards_and_is_named_in_the_code(band, web, campaign, organiser):
    round_ = plan_round(
        campaign=campaign, starts_on=timezone.localdate(), scenario="The Mausoleum", by=organiser
    )
    pdf = web.get(band.url("sheet")).content
    assert "Against The Rivals, round 1 · The Mausoleum" in pdf_pages(pdf)[1]
    assert "Mausoleum treasures recovered 20 XP, 50 gc each" in pdf_pages(pdf)[1]
    assert pdf_links(pdf) == [f"http://testserver{band.url('post_game')}?game={round_.games.get().pk}"]


def test_a_shared_sheet_keeps_the_id_and_the_opponent_private(band, campaign, organiser):
    plan_round(campaign=campaign, starts_on=timezone.localdate(), by=organiser)
    link = share(warband=band.warband)
    pdf = signed_in(None).get(f"{link}sheet.pdf").content
    assert pdf_links(pdf) == [f"http://testserver{link}"]
    assert "The Rivals" not in " ".join(pdf_pages(pdf))


def test_accented_greek_and_cyrillic_names_print(owner):
    text = text_of(found(owner, name="Łódź Ærøskøbing", wizard="Ἀλέξανδρος", apprentice="Ярослава"))
    assert all(name in text for name in ("Łódź Ærøskøbing", "Ἀλέξανδρος Necromancer", "Ярослава Apprentice"))


@pytest.mark.parametrize("name", ["W" * 60, "The Most Honourable Company of the Frozen North and the East"])
def test_a_long_name_is_cut_to_keep_the_footer_on_one_line(band, web, name):
    band.do(edit_warband, name=name)
    footer = PdfReader(BytesIO(web.get(band.url("sheet")).content)).pages[0].extract_text().splitlines()[-1]
    assert footer.startswith(name[:8])
    assert "… · " in footer
    assert "without them is in brackets" in footer
