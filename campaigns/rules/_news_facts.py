"""What an item of news can say beside its text. A name has the same meaning in every kind of item.

Ids are columns of the event, since a file must give them anew.
"""

from common.api import Body


class SideFacts(Body):
    name: str
    outcome: str
    score: int


class TableFacts(Body):
    number: int
    title: str


class NewsFacts(Body):
    # A result, by the sides' names.
    sides: list[SideFacts] = []
    # A round, and its pairings.
    round: int = 0
    starts_on: str = ""
    ends_on: str = ""
    starts_at: str = ""
    scenario: str = ""
    tables: list[TableFacts] = []
    # A death, a level or a correction, with the warband's own numbers for the game and the figure.
    game_number: int = 0
    figure: int = 0
    name: str = ""
    was: int = 0
    level: int = 0
    # A season, which has "started" or "ended".
    happening: str = ""
    winners: list[str] = []
