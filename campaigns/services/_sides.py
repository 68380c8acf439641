"""Who may be in a game."""

from collections.abc import Container

from common.refusals import Refusal

MAX_SIDES = 12


def check_side_count(warbands: int, guests: int = 0) -> None:
    if not warbands or warbands + guests > MAX_SIDES:
        raise Refusal(
            f"A game has 1 to {MAX_SIDES} sides, and at least one of the campaign's warbands.",
            field="warbands",
        )


def check_in_campaign(warband: str, allowed: Container[str]) -> None:
    if warband not in allowed:
        raise Refusal("One of those warbands is not in this campaign.", field="warbands")
