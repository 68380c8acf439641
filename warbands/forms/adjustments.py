"""One short form for each kind of adjustment. Field names match those of `Adjustment`."""

from collections import Counter, defaultdict
from typing import Any

from django import forms

from common.forms import Form, LineField, WholeNumberField
from common.text import REASON_LENGTH, listed
from warbands.models import ATTACHED
from warbands.roster._piles import piles_of
from warbands.rules.stats import Stat
from warbands.rules.traits import MAX_AMOUNT, MAX_POINTS
from warbands.services.adjustments import MAX_MOD, MAX_STAT
from warbands.state import State

_NONE = [("", "None")]
_SIGN = "Use a minus sign to subtract."


class AdjustmentForm(Form):
    title = ""

    def __init__(self, *args: Any, state: State, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"] = LineField(
            label="Reason", limit=REASON_LENGTH, help_text="Shown in the journal."
        )
        self.offer(state)

    def offer(self, state: State) -> None:
        """Fill in the choices that depend on the warband."""


class TotalsForm(AdjustmentForm):
    title = "Gold, XP"
    gold = WholeNumberField(label="Change gold by", low=-MAX_AMOUNT, high=MAX_AMOUNT, help_text=_SIGN)
    xp = WholeNumberField(label="Change experience by", low=-MAX_AMOUNT, high=MAX_AMOUNT)

    captain_xp = WholeNumberField(
        label="Change the captain's experience by", low=-MAX_AMOUNT, high=MAX_AMOUNT
    )
    counter = LineField(label="Or track something else", required=False)
    counter_by = WholeNumberField(label="Change that total by", low=-MAX_POINTS, high=MAX_POINTS)

    def offer(self, state: State) -> None:
        if state.captain is None:
            del self.fields["captain_xp"]
        in_books = (kind.name for kind in state.catalogue.counters if not state.catalogue.switched_off(kind))
        names = list(dict.fromkeys([*state.counters, *in_books]))[:6]
        self.fields["counter"].help_text = f"Such as {listed(names or ['rations', 'favours owed'], 'or')}."


class InjuryForm(AdjustmentForm):
    title = "Wounds"
    figure = forms.ChoiceField()
    misses_next_game = forms.TypedChoiceField(
        label="Next game",
        choices=[("", "No change"), ("misses", "Misses the next game"), ("plays", "Plays in the next game")],
        coerce=lambda value: value == "misses",
        empty_value=None,
        required=False,
    )
    add_injury = forms.ChoiceField(label="Add an injury", required=False)
    remove_injury = forms.ChoiceField(label="Remove an injury", required=False)

    def offer(self, state: State) -> None:
        self.set_choices("figure", [(str(figure.pk), str(figure)) for figure in state.figures])
        for name in ("add_injury", "remove_injury"):
            self.set_choices(name, _NONE + [(row.name, row.name) for row in state.rules.tables.injuries])


class StatForm(AdjustmentForm):
    title = "Stats"
    figure = forms.ChoiceField()
    stat = forms.ChoiceField(choices=[(stat.value, stat.label) for stat in Stat])
    stat_by = WholeNumberField(label="Change the stat by", low=-MAX_STAT, high=MAX_STAT, help_text=_SIGN)

    def offer(self, state: State) -> None:
        self.set_choices("figure", [(str(figure.pk), str(figure)) for figure in state.figures])


class SpellForm(AdjustmentForm):
    title = "Spells"
    spell = forms.ChoiceField(label="Change a casting number", required=False)
    spell_by = WholeNumberField(
        label="Change the number by", low=-20, high=20, help_text="−1 makes it easier to cast."
    )
    add_spell = forms.ChoiceField(label="Or add a spell", required=False)
    remove_spell = forms.ChoiceField(label="Or remove a spell", required=False)

    def offer(self, state: State) -> None:
        known = _NONE + sorted((spell.name, spell.name) for spell in state.spells)
        self.set_choices("spell", known)
        self.set_choices("remove_spell", known)
        self.set_choices(
            "add_spell", _NONE + [(s.key, s.name) for s in state.catalogue.spells if not state.known(s.pk)]
        )


class ItemForm(AdjustmentForm):
    title = "Items"
    add_item = forms.ChoiceField(label="Add an item", required=False)
    item_spell = forms.ChoiceField(
        label="The item's spell", required=False, help_text="For a grimoire, a scroll or a Staff of Casting."
    )
    remove_item = forms.ChoiceField(
        label="Or remove an item", required=False, help_text="Removes one, even if there are several."
    )

    def offer(self, state: State) -> None:
        self.set_choices("add_item", _NONE + [(kind.key, kind.name) for kind in state.catalogue.items])
        self.set_choices("item_spell", _NONE + [(spell.key, spell.name) for spell in state.catalogue.spells])
        owned = piles_of(state.items + state.holdings, state.rules)
        self.set_choices("remove_item", _NONE + [(str(pile.pk), pile.title) for pile in owned])


class _EffectForm(AdjustmentForm):
    title = "Effects"
    figure = forms.ChoiceField()
    remove_attachment = forms.ChoiceField(label="Remove a status or effect", required=False)
    add_attachment = forms.ChoiceField(label="Add an effect from your books", required=False)
    own_attachment = LineField(label="Name a custom effect", required=False)
    summary = LineField(
        label="What it does",
        limit=REASON_LENGTH,
        required=False,
        help_text="If the effect changes stats, enter the changes below, such as 1 or -2.",
    )

    def offer(self, state: State) -> None:
        self.set_choices("figure", [(str(figure.pk), str(figure)) for figure in state.figures])
        groups = defaultdict(list)
        names = Counter((kind.book, kind.name) for kind in state.catalogue.attachments)
        for kind in state.catalogue.attachments:
            if kind.kind in ATTACHED:
                groups[kind.book].append(
                    (kind.key, kind.full_name if names[kind.book, kind.name] > 1 else kind.name)
                )
        borne = [(str(e.pk), f"{e.name} ({f.name})") for f in state.figures for e in state.attached_to(f)]
        for name, choices in (("add_attachment", list(groups.items())), ("remove_attachment", borne)):
            self.set_choices(name, [*_NONE, *choices])
            if not choices:
                del self.fields[name]
        for stat in Stat:
            self.fields[stat.value] = WholeNumberField(label=f"{stat.label} ±", low=-MAX_MOD, high=MAX_MOD)
        self.fields["reason"] = self.fields.pop("reason")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["mods"] = {stat.value: data.pop(stat.value, 0) for stat in Stat}
        if data.get("remove_attachment") and not (data.get("add_attachment") or data.get("own_attachment")):
            data["figure"] = ""  # the choice already says whose it is
        return data


ADJUSTMENT_FORMS: dict[str, type[AdjustmentForm]] = {
    "totals": TotalsForm,
    "stat": StatForm,
    "wounds": InjuryForm,
    "spell": SpellForm,
    "item": ItemForm,
    "effect": _EffectForm,
}
