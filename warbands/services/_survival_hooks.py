"""All that a warband has which changes a survival roll, through one post-game."""

from collections import Counter
from dataclasses import dataclass

from common.dice import Dice, Throw
from common.text import fold
from warbands.models import Figure, Item
from warbands.roster._tags import figure_tags, has_tag, item_tags
from warbands.rules._needs import unfit
from warbands.rules._options import options_on
from warbands.rules.lines import Facts, LineKind
from warbands.rules.survival import Hook, Survival
from warbands.services._results import Scene, apply_result
from warbands.services._rites import use_up
from warbands.services.journal import Change
from warbands.services.options import Outcome
from warbands.services.possessions import lose_items, return_to_vault
from warbands.services.remedies import bring_back

SAVE = "save"


@dataclass(frozen=True)
class _Source:
    bearer: object = None  # a figure's id
    item: Item | None = None


class SurvivalHooks:
    """They are gathered before the first roll, so one still covers others if its bearer dies."""

    def __init__(self, change: Change) -> None:
        self.change, state = change, change.state
        found = [(option.name, option.survival, _Source()) for option in options_on(change.warband.rules)]
        found += [(f.type_name, f.effects.survival, _Source(f.pk)) for f in state.figures]
        # Of copies that work from the vault, the state lists only one.
        items = [*state.working, *(item for figure in state.figures for item in state.working_on(figure))]
        found += [(i.name, i.effects.survival, _Source(i.carrier_id, i)) for i in dict.fromkeys(items)]
        self._sources = {Hook(name, does): source for name, does, source in found if does}
        self._spent: set[Hook] = set()
        self.forfeits_xp = ""  # the name of what does

    @property
    def names(self) -> list[str]:
        return [hook.name for hook in self._sources]

    def on(self, figure: Figure) -> list[Hook]:
        """Two of one name do not add up."""
        hooks: dict[str, Hook] = {}
        for hook, source in self._sources.items():
            is_left = hook not in self._spent and not (
                source.item and (source.item.gone or source.item.charges == 0)
            )
            if covers := hook.does.covers:
                applies = has_tag(figure_tags(self.change.state, figure), covers)
            else:
                applies = source.bearer == figure.pk
            if is_left and applies:
                hooks.setdefault(hook.name, hook)
        return list(hooks.values())

    def settle(self, figure: Figure, survival: Survival, dice: Dice) -> None:
        """Write down each hook's part in a roll, and use it up."""
        for hook in dict.fromkeys(hook for hook, _ in survival.acted):
            words = [part for each, part in survival.acted if each is hook]
            if wrecked := self._wrecked(figure, hook) if hook is survival.absorbed_by else []:
                words.append(f"that destroys {lose_items(self.change, wrecked, 'lost')}")
            facts = Facts(items=[item.name for item in wrecked]) if wrecked else Facts()
            self._note(hook, figure, dice, Outcome("; ".join(words), **facts))

    def _wrecked(self, figure: Figure, hook: Hook) -> list[Item]:
        """What could be on another limb is spared."""
        state, limb = self.change.state, self._sources[hook].item
        tags = figure_tags(state, figure)
        without = tags - Counter(item_tags(limb) if limb else ())
        parts = (item for item in state.attached_to(figure) if has_tag(item_tags(item), hook.does.wrecks))
        return [
            i
            for i in parts
            if (needs := i.effects.needs) and unfit(needs, without) and not unfit(needs, tags)
        ]

    def against_death(self, figure: Figure, dice: Dice) -> Hook | None:
        hooks = (hook for hook in self.on(figure) if hook.does.instead_of_death)
        return next((hook for hook in hooks if hook.is_wanted(dice, f"{figure.name} does not die")), None)

    def cheat_death(self, figure: Figure, hook: Hook, dice: Dice) -> None:
        assert hook.does.instead_of_death
        bring_back(self.change, figure)
        scene = Scene(name=hook.name, dice=dice, subject=figure, item=self._sources[hook].item)
        happened = apply_result(self.change, hook.does.instead_of_death, scene)
        facts = Facts(effect=str(figure.departure) or "revived", target=figure.number)
        text = "; ".join(filter(None, ["" if figure.departure else "lives on", happened]))
        outcome = Outcome(text, **happened.facts | facts)
        outcome.gold, outcome.xp = happened.gold, happened.xp
        self._note(hook, figure, dice, outcome)
        if hook.does.forfeits_xp:
            self.forfeits_xp = hook.name

    def save_items(self, figure: Figure, dice: Dice) -> list[Item]:
        """Return those that it would lose and does not. The player picks them; by default, the dearest."""
        saved: list[Item] = []
        for hook in (hook for hook in self.on(figure) if hook.does.saves_items):
            spends = self._sources[hook].item if hook.does.uses_up else None
            at_risk = [item for item in self.change.state.carried_by(figure) if item not in (*saved, spends)]
            at_risk.sort(key=lambda item: (-item.sale_price, item.name))
            if not (at_risk and hook.is_wanted(dice, f"save some of what {figure.name} carries")):
                continue
            kept = at_risk if len(at_risk) <= hook.does.saves_items else []
            while len(kept) < min(len(at_risk), hook.does.saves_items):
                left = [item for item in at_risk if item not in kept]
                key, names = (
                    f"{SAVE}-{len(saved) + len(kept) + 1}",
                    {fold(item.name): item.name for item in left},
                )
                chosen = dice.select(key, f"{hook.name} saves", names)
                kept.append(next(item for item in left if fold(item.name) == chosen))
            names_kept = [item.name for item in kept]
            where = f"back in the vault: {return_to_vault(self.change, kept)}" if figure.departure else ""
            self._note(
                hook, figure, dice, Outcome(where or f"keeps {', '.join(names_kept)}", items=names_kept)
            )
            saved += kept
        return saved

    def _note(self, hook: Hook, figure: Figure, dice: Dice, outcome: Outcome) -> None:
        change, item, words = self.change, self._sources[hook].item, [str(outcome)]
        if hook.is_scarce and (hook.does.once_a_game or item is None):
            self._spent.add(hook)
        if hook.does.uses_up and item and not item.gone:
            words.append(use_up(change, item).replace(item.name, "it"))
        change.note(
            f"{hook.name}, for {figure.name}: {'; '.join(filter(None, words))}",
            LineKind.AT_SURVIVAL,
            gold=outcome.gold,
            xp=outcome.xp,
            dice=Dice("", Throw(), name=dice.name),
            **outcome.facts | Facts(figure=figure.number, name=hook.name),
        )
