"""How far a campaign has got through the linked books that it has on."""

from dataclasses import dataclass

from campaigns.models import Campaign
from common.books import books_for
from warbands.catalogue import Catalogue
from warbands.models import Scenario


@dataclass(frozen=True, kw_only=True)
class Chapter:
    number: int
    name: str
    arc: str
    optional: bool
    rounds: list[int]
    is_planned: bool  # for a round, or a game outside any


@dataclass(frozen=True, kw_only=True)
class Story:
    """One book's scenarios in order. `next` follows the furthest that is planned, so any can be skipped."""

    book: str
    scenarios: list[Chapter]
    next: Chapter | None

    @property
    def latest_round(self) -> int:
        return max((number for chapter in self.scenarios for number in chapter.rounds), default=0)


def stories_of(campaign: Campaign) -> list[Story]:
    revision = campaign.frostgrave
    books = [b.name for b in books_for(revision.edition) if b.linked and b.name in revision.rules.books]
    if not books:
        return []
    shelf = Catalogue(revision.rules).scenarios
    rounds = [
        (shelf.on_offer(name), number) for name, number in campaign.rounds.values_list("scenario", "number")
    ]
    names = campaign.games.filter(void_reason="").order_by().values_list("scenario", flat=True).distinct()
    planned = {*map(shelf.on_offer, names), *(scenario for scenario, _ in rounds)}

    def chapter(scenario: Scenario) -> Chapter:
        return Chapter(
            number=scenario.effects.number,
            name=scenario.name,
            arc=scenario.effects.arc,
            optional=scenario.effects.optional,
            rounds=[number for theirs, number in rounds if theirs == scenario],
            is_planned=scenario in planned,
        )

    stories = []
    for book in books:
        chapters = sorted(
            (chapter(each) for each in shelf if each.book == book and each.effects.number),
            key=lambda each: each.number,
        )
        reached = max((each.number for each in chapters if each.is_planned), default=0)
        following = next((each for each in chapters if each.number > reached), None)
        stories.append(Story(book=book, scenarios=chapters, next=following))
    return stories


def next_scenario(stories: list[Story]) -> str:
    """Return the next of the book that was last planned from or, once that is finished, of another."""
    latest_first = sorted(stories, key=lambda story: -story.latest_round)
    return next((story.next.name for story in latest_first if story.next), "")
