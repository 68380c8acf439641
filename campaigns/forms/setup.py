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
        label="Join code",
        limit=200,
        help_text="Ask your organiser for the code, or paste the invitation link.",
    )


class SettingsForm(Form):
    name = LineField(label="Campaign's name")
    catch_up = forms.BooleanField(
        label="Late joiners start at the average level",
        required=False,
        help_text="The average is rounded down. Without this, they get no extra experience.",
    )
    rules_text = NotesField(
        label="About this campaign",
        help_text="Anyone with the invitation link can read this. Markdown works: **bold**, lists, links.",
    )
    published = forms.BooleanField(
        label="Publish the standings",
        required=False,
        help_text="Anyone with the link can see the standings, the players' names and “About this campaign”.",
    )
    shows_season = forms.BooleanField(
        label="Show the whole season on the public page",
        required=False,
        help_text="Adds fixtures, results, the news and its feed, posted gazettes, and any roster that its "
        "owner makes public. A round's place and briefing stay private.",
    )


class ScoringForm(Form):
    sections = {"rank_by": "Ranking", "per_win": "Points", "games_a_month": "Which games count"}

    def __init__(self, *args: Any, scoring: Scoring, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = scoring.model_dump()
        for name, schema in Scoring.model_json_schema()["properties"].items():
            options = {
                value: MEASURES.get(value, "Nothing: ties share a rank") for value in schema.get("enum", ())
            }
            self.fields[name] = field_for(
                schema, label=schema["title"], help_text=schema.get("description", ""), options=options
            )


class OrganiserForm(Form):
    username = LineField(label="Add an organiser, by username", limit=150)


class HonourForm(Form):
    reason = LineField(label="Reason or title", limit=REASON_LENGTH, help_text="Such as Best painted.")
    points = WholeNumberField(
        label="Bonus",
        low=-MAX_AMOUNT,
        high=MAX_AMOUNT,
        help_text="Added to the warband's score. Use a minus for a penalty.",
    )
    is_title = forms.BooleanField(label="Show it as a title", required=False)


class RemovalForm(Form):
    reason = LineField(
        label="Message to the player",
        limit=REASON_LENGTH,
        required=False,
        help_text="Optional. They are told of the removal even if you leave this blank.",
    )
    bar = forms.BooleanField(
        label="Ban them from joining again",
        required=False,
        help_text="You can lift the ban later, under Club.",
    )
