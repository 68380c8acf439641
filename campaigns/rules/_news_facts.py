"""What an item of news can say beside its text. A name has the same meaning in every kind of item."""

from common.api import Body


class NewsFacts(Body):
    # A result, by side in order of name.
    sides: list[str] = []
    outcomes: list[str] = []
    scores: list[int] = []
    # A round, and its pairings by table.
    round: int = 0
    starts_on: str = ""
    ends_on: str = ""
    starts_at: str = ""
    scenario: str = ""
    tables: list[int] = []
    games: list[str] = []
    # A death or a level. `game` is the warband's own number for the game that it followed.
    game: int = 0
    figure: int = 0
    name: str = ""
    was: int = 0
    level: int = 0
    # A season, which has "started" or "ended".
    happening: str = ""
    winners: list[str] = []
