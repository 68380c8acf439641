from typing import Any

from django import forms

from campaigns.rules.scoring import MEASURES, Scoring
from common.editions import DEFAULT_EDITION, EDITIONS
from common.forms import Form, LineField, NotesField, WholeNumberField
from common.schema_forms import field_for
from common.text import REASON_LENGTH
from warbands.rules.traits import MAX_AMOUNT


class CampaignForm(Form):
    name = LineField(label="Campaign's name")
    edition = forms.TypedChoiceField(
        choices=EDITIONS, coerce=int, initial=DEFAULT_EDITION, widget=forms.RadioSelect
    )


class CodeForm(Form):
    code = LineField(
        label="Join code", limit=200, help_text="Your organiser has it. A pasted link works too."
    )


class SettingsForm(Form):
    name = LineField(label="Campaign's name")
    catch_up = forms.BooleanField(
        label="Late joiners start at the average level",
        required=False,
        help_text="Rounded down. Otherwise they start fresh.",
    )
    rules_text = NotesField(
        label="About this campaign",
        help_text="Rules, times and places. Markdown works: **bold**, lists and links.",
    )
    published = forms.BooleanField(
        label="Publish the standings",
        required=False,
        help_text="Anyone with the link sees them, the players' names and the words above.",
    )
    shows_season = forms.BooleanField(
        label="Show the whole season on the public page",
        required=False,
        help_text="Fixtures, results, the news and its feed, posted gazettes, and rosters whose owners "
        "agree. Never a round's place or briefing.",
    )


class ScoringForm(Form):
    sections = {"rank_by": "Ranking", "per_win": "Points", "games_a_month": "Which games count"}

    def __init__(self, *args: Any, scoring: Scoring, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = scoring.model_dump()
        for name, schema in Scoring.model_json_schema()["properties"].items():
            options = {
                value: MEASURES.get(value, "Nothing: equals share a rank") for value in schema.get("enum", ())
            }
            self.fields[name] = field_for(
                schema, label=schema["title"], help_text=schema.get("description", ""), options=options
            )


class OrganiserForm(Form):
    username = LineField(label="Add an organiser, by username", limit=150)


class HonourForm(Form):
    reason = LineField(label="For what, or the title", limit=REASON_LENGTH, help_text="Such as Best painted.")
    points = WholeNumberField(
        label="Bonus",
        low=-MAX_AMOUNT,
        high=MAX_AMOUNT,
        help_text="Added to its score. A minus makes it a penalty.",
    )
    is_title = forms.BooleanField(label="Show it as a title", required=False)


class RemovalForm(Form):
    reason = LineField(
        label="A word for the player",
        limit=REASON_LENGTH,
        required=False,
        help_text="They are told either way.",
    )
    bar = forms.BooleanField(
        label="Bar them from joining again", required=False, help_text="You can lift it later, under Club."
    )
