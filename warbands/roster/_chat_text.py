from common._chat_text import chat_block
from common.numbers import plain
from warbands.roster.build import Roster
from warbands.roster.figures import FigureCard


def roster_for_a_chat(roster: Roster) -> str:
    warband = roster.warband
    lines = [
        f"{warband.name}: {warband.school.name}, level {warband.level}, {plain(warband.gold)} gc",
        *(line for card in roster.figures for line in _figure(card)),
        f"Spells: {', '.join(f'{spell.name} {spell.wizard.needs}' for spell in roster.spells)}",
    ]
    if roster.vault:
        lines.append(f"Vault: {', '.join(item.title for item in roster.vault)}")
    return chat_block(lines)


def _figure(card: FigureCard) -> list[str]:
    stats = " ".join(f"{value.stat.label[0]}{value.written}" for value in card.stats)
    extras = [*(item.title for item in card.items), *(injury.title for injury in card.injuries)]
    return [f"{card.name}, {card.title}", f"  {stats}", *[f"  {', '.join(extras)}"] * bool(extras)]
