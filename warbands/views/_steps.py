"""The steps of a post-game, which a correction goes through too."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import QueryDict

from common.forms import show_refusal
from common.refusals import Refusal
from warbands.forms.dice import DicePanel, playing
from warbands.forms.post_game import PostGameForm
from warbands.services.games import AFTERMATH, CASUALTIES, EXPERIENCE, ITEMS, LOOT, SPELLS, PostGame
from warbands.services.journal import Change

PREVIEW = "Preview"


def drawing(form: PostGameForm, play: Callable[[PostGame], Change]) -> dict[str, Any]:
    """What the page needs to draw the step that is due."""
    preview = _preview(form, play)
    steps = steps_of(form, preview)
    step = step_to_show(form, steps)
    return {
        "form": form,
        "preview": preview,
        "experience": [line for line in preview.lines if line.section == EXPERIENCE],
        "steps": list(steps),
        "step": step,
        "further": steps.get(AFTERMATH, ()),
        "back": link_query(form.query, step=step, go="back").urlencode(),
    }


def _preview(form: PostGameForm, play: Callable[[PostGame], Change]) -> Change:
    """A refusal of what was typed goes on the form. One that even an empty report meets is raised."""
    try:
        return playing(lambda: play(form.game()), form.panels)
    except Refusal as refusal:
        show_refusal(form, refusal)
        return play(PostGame())


def steps_of(form: PostGameForm, preview: Change) -> dict[str, Sequence[DicePanel]]:
    """Each step that has something to ask, with its dice."""
    steps: dict[str, Sequence[DicePanel]] = {
        CASUALTIES: [row.panel for row in form.casualty_rows if row.down]
    }
    if form.usable:
        steps[ITEMS] = []
    steps[EXPERIENCE] = []
    if form.spell_rows:
        steps[SPELLS] = [row.panel for row in form.spell_rows if row.ticked]
    if form.treasure_panels or form.income_panels:
        steps[LOOT] = [panel for panel in form.treasure_panels if not panel.later] + form.income_panels
    if further := form.further_panels(preview):
        steps[AFTERMATH] = further
    for panels in steps.values():
        for panel in panels:
            panel.follow(preview)
    return steps | {PREVIEW: []}


def step_to_show(form: PostGameForm, steps: dict[str, Sequence[DicePanel]]) -> str:
    """The step asked for, unless an earlier one is unfinished."""
    names = list(steps)
    step = form.query.get("step", "")
    # A new answer can leave the aftermath with nothing to ask.
    current = names.index(step) if step in names else len(names) - 2 if step == AFTERMATH else 0
    move = {"next": 1, "back": -1}.get(form.query.get("go", ""), 0)
    wanted = max(0, min(current + move, len(names) - 1))
    if form.query.get("go") == "last":  # but spells and upkeep are choices that no counting has made
        wanted = names.index(
            next((name for name in names[current + 1 :] if name in (SPELLS, AFTERMATH)), PREVIEW)
        )
    elif form.query.get("go") == "preview":
        wanted = names.index(PREVIEW)
    for name in names[:wanted]:
        needs_mending = {ITEMS: form.has_item_errors, EXPERIENCE: bool(form.errors) or form.has_unseen_awards}
        if unfinished(steps[name]) or needs_mending.get(name):
            return name
    return names[wanted]


def unfinished(panels: Sequence[DicePanel]) -> bool:
    return bool([panel for panel in panels if panel.error or panel.needs_another_look()])


def link_query(data: QueryDict, **changes: str) -> QueryDict:
    query = data.copy()
    query.pop("csrfmiddlewaretoken", None)
    for name, value in changes.items():
        query[name] = value
    return query
