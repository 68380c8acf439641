from common._chat_text import chat_block
from common.numbers import plain
from warbands.roster.build import Roster
from warbands.roster.figures import FigureCard
from warbands.rules.stats import Stat

_LETTERS = {stat: stat.letter for stat in Stat}


def roster_for_a_chat(roster: Roster) -> str:
    warband = roster.warband
    lines = [
        f"{warband.name}: {warband.school.name}, level {warband.level}, {plain(warband.gold)} gc",
        *(line for card in roster.figures for line in _figure(card)),
        f"Spells: {', '.join(f'{spell.name} {spell.wizard.needs}' for spell in roster.spells)}",
    ]
    if roster.vault:
        lines.append(f"Vault: {', '.join(pile.title for pile in roster.piles)}")
    return chat_block(lines)


def _figure(card: FigureCard) -> list[str]:
    stats = " ".join(_LETTERS[value.stat] + value.written for value in card.stats)
    extras = [*(pile.title for pile in card.piles), *(injury.title for injury in card.injuries)]
    return [f"{card.name}, {card.title}", f"  {stats}", *[f"  {', '.join(extras)}"] * bool(extras)]
