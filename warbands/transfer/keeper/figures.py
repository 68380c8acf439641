"""Keeper's figures. Its stats include injuries, and ours leave them out."""

from collections.abc import Sequence
from typing import Any

from common.assets import read_fixture
from common.text import fold
from common.transfer.documents import Node
from spells.models import School
from warbands.rules import description as limits
from warbands.rules._schools import starting_rules
from warbands.rules.description import (
    DescribedAttachment,
    DescribedCaptain,
    DescribedFigure,
    DescribedSoldier,
)
from warbands.rules.rulebook import Rules
from warbands.rules.stats import Stat
from warbands.transfer.keeper._attachments import PROSTHETICS, AttachmentReader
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
    "fin_dalka": "Deciphering Fin Dalka",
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
        self._horse, self._transport = part(document, "horse"), part(document, "cargo_transport")
        self._rider, self.has_rider = part(self._horse, "rider"), False
        self._attachments = AttachmentReader(reading)
        self._types = {fold(key): row for key, row in read_fixture("warband-keeper.toml")["soldiers"].items()}

    def wizard(self, node: Node, note: str = "", *, school: School | None = None) -> DescribedFigure:
        stats = _stats(part(node, "stats")) | self._on_foot("wizard")
        if self._is_unversioned and stats.get(Stat.HEALTH) == 10:
            stats[Stat.HEALTH] = 14  # as Keeper itself reads it
        state, demon = part(node, "state"), line(part(node, "state").get("demon"))
        attached = [*self._attachments.on_wizard(state), *self._mount("wizard")]
        if flag(self._transport.get("owned")):
            attached += self._attachments.with_upgrades(
                self._transport, "Cargo Transport", "Transport upgrade"
            )
        note = " ".join(filter(None, (note, demon and f"The pact is with {demon}.")))
        wizard = DescribedFigure(**self._shared(node, stats, "the wizard", note, attached=attached))
        start = starting_rules(self.rules, school.traits if school else {}).wizard_stats
        choices = [fold(line(level.get("choice"))) for level in each(node.get("level_history"), 1000)]
        is_mutated = any(each.in_stats for each in wizard.attachments)
        if node.get("level_history").value is not None and not is_mutated:
            for stat, value in wizard.stats.items():
                if value != (expected := start[stat] + choices.count(stat)):
                    self.reading.remarks.append(
                        f"The wizard's {stat.label} is {stat.written(value)} before injuries, though the "
                        f"levels in the file make it {stat.written(expected)}."
                    )
        return wizard

    def apprentice(self, node: Node) -> DescribedFigure:
        """Keeper's stats for an apprentice carry the wrong figure's injuries, so they are derived afresh."""
        return DescribedFigure(**self._shared(node, {}, "the apprentice", attached=self._mount("apprentice")))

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
            **self._shared(
                node,
                stats,
                "the captain",
                was and f"Promoted from {worded(was)}.",
                attached=self._mount("captain"),
            ),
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
        mount = self._mount("soldier") if self._rider.get("soldier_id").value == node.get("id").value else []
        if mount:
            stats |= self._on_foot("soldier")
        return DescribedSoldier(
            type=kind,
            specialist=row.get("specialist", False) or flag(node.get("forced_specialist")),
            summoned=row.get("summoned", False),
            misses_next_game=status == "injured",
            **self._shared(node, stats, f"the {kind}", extras=_SOLDIERS_EXTRAS, attached=mount),
        )

    def _rides(self, role: str) -> bool:
        return fold(line(self._rider.get("kind"))) == role

    def _on_foot(self, role: str) -> dict[Stat, int]:
        return _stats(part(self._rider, "backup")) if self._rides(role) else {}

    def _mount(self, role: str) -> list[DescribedAttachment]:
        if self.has_rider or not self._rides(role):
            return []
        self.has_rider = True
        return list(self._attachments.with_upgrades(self._horse, "Horse", "Horse upgrade"))

    def _shared(
        self,
        node: Node,
        stats: dict[Stat, int],
        title: str,
        note: str = "",
        extras: dict[str, str] = _EXTRAS,
        attached: Sequence[DescribedAttachment] = (),
    ) -> dict[str, Any]:
        name = self.reading.name(node.get("name"))
        whose = name or title
        injuries, prosthetics = self._injuries(node, stats, whose)
        attached = [*attached, *self._attachments.on_any_figure(node, stats), *prosthetics]
        items = self.items.carried(node)
        if items is not None:  # a prosthetic's upgrade is also listed in the slot that it takes
            fitted = {fold(each.name.partition(": ")[2]) for each in prosthetics}
            items = [item for item in items if fold(item) not in fitted]
        if components := self.items.components(node, room=limits.MOST_CARRIED - len(items or ())):
            items = [*(items or ()), *components]
            attached.append(DescribedAttachment(name="Component Pouch"))
        if len(attached) > limits.MOST_ATTACHED:
            node.refuse(f"it can have {limits.MOST_ATTACHED} mutations and the like at most")
        notes = self.reading.notes(
            whose, text(node.get("notes")), note, *self.reading.extras(node, whose, extras)
        )
        said = {"name": name, "stats": stats, "injuries": injuries, "items": items, "notes": notes}
        return said | {"attachments": attached}

    def _injuries(
        self, node: Node, stats: dict[Stat, int], whose: str
    ) -> tuple[list[str], list[DescribedAttachment]]:
        """Return the injuries and their prosthetics, and add back to `stats` what they took."""
        injuries: list[str] = []
        prosthetics: list[DescribedAttachment] = []
        for injury in each(node.get("permanent_injuries"), limits.MOST_INJURIES):
            key = self.reading.name(injury.get("id")) or self.reading.name(injury.get("name"))
            if not key:
                injury.refuse("it should have an id")
            injuries.append(worded(key))
            stat, penalty = _PENALTIES.get(fold(key), (None, 0))
            if flag(injury.get("prosthetic")):  # Keeper has already added its penalty back
                if fold(key) in PROSTHETICS:
                    prosthetics += self._attachments.prosthetic(injury, key)
                else:
                    self.reading.remarks.append(
                        f"No prosthetic makes up for {worded(key)}, so {whose} has it."
                    )
            elif stat is not None and stat in stats:
                # A penalty stops at 0, so it may have taken less than its full amount.
                before = _stats(part(injury, "stat_backup")).get(stat, penalty if stats[stat] else 0)
                stats[stat] = min(limits.HIGHEST_STAT, stats[stat] + max(0, min(penalty, before)))
        return injuries, prosthetics
