from common._map_warning import map_warning
from common.fonts import font_warning

# Private-use characters that no font is likely to have.
NO_FONT = [chr(0x10FF00 + number) for number in range(40)]


def test_latin_greek_cyrillic_and_invisible_marks_need_no_warning():
    assert font_warning({"names": ["Łódź", "Ἀλέξανδρος", "Ярослава", "a\u200db\ufe0f", "−3″"]}) == ""


def test_each_missing_character_is_named_once():
    warning = font_warning([f"é{NO_FONT[0]}ж", {"name": NO_FONT[1] + NO_FONT[0]}])
    assert warning.startswith("This site has no font for U+10FF00 or U+10FF01, so each will print")


def test_a_long_list_is_cut_short():
    assert "U+10FF0A, U+10FF0B or some others, so" in font_warning(NO_FONT)


def test_a_map_names_its_composed_emoji_as_well():
    assert map_warning(["Vale"]) == ""
    assert map_warning(["Vale 🇬🇧"]) == "The printed map shows an empty box for 🇬🇧."
    assert map_warning(["Vale 🇬🇧", NO_FONT[0]]).startswith("This site has no font for U+10FF00, so")
