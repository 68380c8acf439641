"""Keeper's figures. Its stats include injuries, and ours leave them out."""

from typing import Any

from common.assets import read_fixture
from common.text import fold, listed
from common.transfer.documents import Node
from warbands.rules import description as limits
from warbands.rules.description import (
    DescribedAttachment,
    DescribedCaptain,
    DescribedFigure,
    DescribedSoldier,
)
from warbands.rules.rulebook import Rules
from warbands.rules.stats import Stat
from warbands.transfer.keeper.items import Items
from warbands.transfer.keeper.values import Reading, each, flag, in_words, line, number, part, text, worded

# What Keeper takes off for each injury, which is not always what the rules do.
_PENALTIES = {
    "losttoes": (Stat.MOVE, 1),
    "smashedleg": (Stat.MOVE, 2),
    "crushedarm": (Stat.FIGHT, 1),
    "lostfingers": (Stat.SHOOT, 1),
    "neverquiteasstrong": (Stat.HEALTH, 1),
    "psychologicalscars": (Stat.WILL, 1),
}
_EXTRAS = {
    "mutations": "Mutation",
    "modifications": "Modification",
    "components": "Component",
    "component_bags_held": "Component bag",
    "state": "Wizard's state",
    "fin_dalka": "Fin Dalka",
    "underworld_favors": "Underworld favour",
    "knightly_order": "Knightly order",
    "revenant": "Revenant",
    "thrall": "Thrall",
    "giant_blooded": "Giant-blooded",
    "crit_health_bonus": "Health from a critical casting",
    "illusion_source": "Illusion",
}
_SOLDIERS_EXTRAS = _EXTRAS | {"level": "Soldier's level", "xp": "Soldier's experience"}
_CAPTAIN_XP_PER_LEVEL = 100


def _stats(block: Node) -> dict[Stat, int]:
    found = {stat: number(block.get(stat), limits.lowest(stat), limits.HIGHEST_STAT) for stat in Stat}
    return {stat: value for stat, value in found.items() if value is not None}


class Figures:
    def __init__(self, document: Node, rules: Rules, items: Items, reading: Reading) -> None:
        self.rules, self.items, self.reading = rules, items, reading
        self._is_unversioned = not number(document.get("schema_version"), 0, 999)
        self._rider = part(part(document, "horse"), "rider")
        self._types = {fold(key): row for key, row in read_fixture("warband-keeper.toml")["soldiers"].items()}

    def wizard(self, node: Node, note: str) -> DescribedFigure:
        stats = _stats(part(node, "stats")) | self._on_foot("wizard")
        if self._is_unversioned and stats.get(Stat.HEALTH) == 10:
            stats[Stat.HEALTH] = 14  # as Keeper itself reads it
        wizard = DescribedFigure(
            **self._shared(node, stats, "the wizard", note),
            attachments=[DescribedAttachment(name="Lich")]
            if fold(line(part(node, "state").get("kind"))) == "lich"
            else [],
        )
        choices = [fold(line(level.get("choice"))) for level in each(node.get("level_history"), 1000)]
        if node.get("level_history").value is not None:
            for stat, value in wizard.stats.items():
                if value != (expected := self.rules.wizard_stats[stat] + choices.count(stat)):
                    self.reading.remarks.append(
                        f"The wizard's {stat.label} is {stat.written(value)} before injuries, though the "
                        f"levels in the file make it {stat.written(expected)}."
                    )
        return wizard

    def apprentice(self, node: Node) -> DescribedFigure:
        """Keeper's stats for an apprentice carry the wrong figure's injuries, so they are derived afresh."""
        return DescribedFigure(**self._shared(node, {}, "the apprentice"))

    def captain(self, node: Node) -> DescribedCaptain:
        level = number(node.get("level"), 0, limits.MOST_LEVELS) or 0
        xp = number(node.get("xp"), 0, limits.MOST_TOTAL) or 0
        tricks = map(self.reading.name, each(node.get("known_tricks"), limits.MOST_TRICKS))
        was = line(node.get("type_key"))
        stats = _stats(part(node, "stats")) | self._on_foot("captain")
        return DescribedCaptain(
            level=level,
            xp_banked=max(0, xp - level * _CAPTAIN_XP_PER_LEVEL),
            tricks=[self.reading.shortened(worded(trick)) for trick in tricks if trick],
            **self._shared(node, stats, "the captain", was and f"Promoted from {worded(was)}."),
        )

    def soldier(self, node: Node) -> DescribedSoldier | None:
        """None for a dead one, whose items stay in the vault if Keeper lists them there."""
        key = line(node.get("type_key")) or "soldier"
        row = self._types.get(fold(key), {})
        kind = row.get("name") or self.reading.shortened(worded(key))
        status = fold(line(node.get("status")))
        if status not in ("", "active", "injured", "dead"):
            node.get("status").refuse("it should be active, injured or dead")
        if status == "dead":
            who = f"{self.reading.name(node.get('name'))} ({kind})".strip()
            had = in_words({key: node.get(key).value for key in ("item_slots", "items", "notes")})
            self.reading.remarks.append(f"{who} is dead, and is left off the roster.")
            self.reading.history += [f"{who} died with: {had}"] if had else []
            return None
        stats = dict(zip(Stat, row.get("stats", ()), strict=False)) | _stats(node)
        if self._rider.get("soldier_id").value == node.get("id").value:
            stats |= self._on_foot("soldier")
        return DescribedSoldier(
            type=kind,
            specialist=row.get("specialist", False) or flag(node.get("forced_specialist")),
            summoned=row.get("summoned", False),
            misses_next_game=status == "injured",
            **self._shared(node, stats, f"the {kind}", extras=_SOLDIERS_EXTRAS),
        )

    def _on_foot(self, role: str) -> dict[Stat, int]:
        return _stats(part(self._rider, "backup")) if fold(line(self._rider.get("kind"))) == role else {}

    def _shared(
        self, node: Node, stats: dict[Stat, int], title: str, note: str = "", extras: dict[str, str] = _EXTRAS
    ) -> dict[str, Any]:
        name = self.reading.name(node.get("name"))
        whose = name or title
        injuries, mended = [], []
        for injury in each(node.get("permanent_injuries"), limits.MOST_INJURIES):
            key = self.reading.name(injury.get("id")) or self.reading.name(injury.get("name"))
            if not key:
                injury.refuse("it should have an id")
            if flag(injury.get("prosthetic")):
                upgrades = in_words(injury.get("upgrades").value)
                mended.append(f"{worded(key)} ({upgrades})" if upgrades else worded(key))
                continue
            injuries.append(worded(key))
            stat, penalty = _PENALTIES.get(fold(key), (None, 0))
            if stat is not None and stat in stats:
                # A penalty stops at 0, so it may have taken less than its full amount.
                before = _stats(part(injury, "stat_backup")).get(stat, penalty if stats[stat] else 0)
                stats[stat] = min(limits.HIGHEST_STAT, stats[stat] + max(0, min(penalty, before)))
        if mended:
            self.reading.remarks.append(f"{whose} has a prosthetic, so that injury is kept as a note.")
        notes = self.reading.notes(
            whose,
            text(node.get("notes")),
            note,
            f"Prosthetic for {listed(mended)}" if mended else "",
            *self.reading.extras(node, whose, extras),
        )
        items = self.items.carried(node)
        return {"name": name, "stats": stats, "injuries": injuries, "items": items, "notes": notes}
