from dataclasses import replace

from warbands.rules._by_the_book import NOT_HOUSE_RULES
from warbands.rules.rulebook import Rules, load_rules
from warbands.rules.settings import Comparison, compare_with_book


def departures_from_the_book(rules: Rules) -> list[Comparison]:
    """Return the settings that are house rules. A club's own numbers are listed by `compare_numbers`."""
    book = load_rules(rules.edition, rulings=rules.rulings)
    ours = replace(rules, **{name: getattr(book, name) for name in NOT_HOUSE_RULES})
    return [row for row in compare_with_book(ours) if row.differs]
