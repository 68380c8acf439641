from typing import Any

from django import forms

from common.forms import Form, LineField, NotesField
from common.numbers import signed
from warbands.models import Figure
from warbands.rules.kit import Kit
from warbands.rules.rulebook import Rules
from warbands.rules.stats import describe_mods


class LabelForm(Form):
    name = LineField(label="Name")
    notes = NotesField(label="Notes", help_text="Anyone who can see the roster can read these.")


class RecruitForm(Form):
    name = LineField(label="Name", required=False, help_text="Leave it blank and the site will suggest one.")


class CaptainForm(RecruitForm):
    bonus = forms.ChoiceField(label="Starting bonus", widget=forms.RadioSelect)
    tricks = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, *args: Any, rules: Rules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        book = rules.captain
        self.fields["tricks"].label = f"{book.starting_tricks} tricks, each usable once a game"
        self.set_choices(
            "bonus", [(stat.value, describe_mods({stat: n})) for stat, n in book.starting_bonuses.items()]
        )
        self.set_choices("tricks", [(name, f"{name}: {effect}") for name, effect in book.tricks.items()])


class FigureForm(LabelForm):
    gear = forms.MultipleChoiceField(
        label="Ordinary gear", required=False, widget=forms.CheckboxSelectMultiple
    )
    photo = forms.FileField(
        label="A photo of the miniature",
        required=False,
        help_text="The site shrinks the photo and removes its location and other metadata.",
        widget=forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp,image/avif,image/gif"}),
    )

    def __init__(self, *args: Any, figure: Figure, kit: Kit, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"name": figure.name, "notes": figure.notes, "gear": list(kit.gear)}
        if kit.outfitted:
            self._offer_gear(kit)
        else:
            del self.fields["gear"]

    def _offer_gear(self, kit: Kit) -> None:
        choices = []
        for name, gear in kit.rules.gear.items():
            if name in kit.gear or not (
                gear.is_armour and kit.is_caster and not kit.rules.casters_may_wear_armour
            ):
                slots = kit.rules.two_handed_slots if gear.two_handed else gear.slots
                price = kit.price_of((*kit.gear, name))
                facts = [
                    describe_mods(gear.mods),
                    gear.damage and f"{signed(gear.damage)} damage",
                    slots != 1 and f"{slots} slots",
                    price and f"{price} gc",
                ]
                details = ", ".join(fact for fact in facts if fact)
                choices.append((name, f"{name} ({details})" if details else name))
        self.set_choices("gear", choices)
        if kit.is_caster and any(gear.price for gear in kit.rules.gear.values()):
            self.fields[
                "gear"
            ].help_text = "One staff or hand weapon is free. You get no refund for gear that you drop."
