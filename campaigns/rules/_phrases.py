"""The gazette's stock of phrases. None may claim more than the facts that it is chosen for."""

import zlib
from collections import Counter

_NUMBERS = (
    *(
        "no",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
    ),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = {2: "twenty", 3: "thirty", 4: "forty", 5: "fifty"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

# A headline is in the present tense, and takes a side as plural. Everything else is in the past.
_PHRASES = {
    "headline: chief dies": (
        "{chief} is dead",
        "{side} mourn {chief}",
        "The last spell of {chief}",
        "No way home for {chief}",
    ),
    "headline: chiefs die": ("{count} {chiefs} fall", "A black day for {chiefs}"),
    "headline: general falls": (
        "{side} lose their general",
        "General of {side} cut down",
        "{side} left leaderless",
    ),
    "headline: first leader": (
        "{side} set the pace",
        "{side} first out of the gate",
        "Early lead for {side}",
    ),
    "headline: new leader": (
        "{side} go top",
        "{side} seize the lead",
        "All change as {side} take over",
        "Make way for {side}",
    ),
    "headline: leader holds": ("{side} stay top", "No shifting {side}", "{side} still the ones to catch"),
    "headline: level": ("Nothing in it at the top", "All square at the summit", "No room at the top"),
    "headline: upset": (
        "{winner} stun {loser}",
        "{winner} tear up the form book",
        "{loser} brought low by {winner}",
        "Giant-killers! {winner} strike",
    ),
    "headline: run": (
        "{count} in a row for {side}",
        "Can anyone stop {side}?",
        "{side} march on",
    ),
    "headline: land": ("{land} falls to {side}", "{side} take {land}", "New banners over {land}"),
    "headline: toll": ("{count} dead in the snow", "The city claims {count}", "{count} never come home"),
    "headline: haul": ("{side} strike it rich", "Full sacks for {side}", "A fortune for {side}"),
    "headline: climb": ("{side} on the rise", "{side} leap {count} places", "Here come {side}"),
    "headline: rout": ("{winner} rout {loser}", "{winner} sweep the board", "No mercy from {winner}"),
    "headline: win": ("{winner} see off {loser}", "{winner} carry the day", "The day belongs to {winner}"),
    "headline: together": ("{winner} win through", "Victory for {winner}"),
    "headline: draw": ("Honours even", "Not an inch given", "Deadlock"),
    "headline: defeat": ("A hard day for {side}", "{side} driven back"),
    "headline: alone": ("{side} go it alone", "A lone outing for {side}"),
    "rout": (
        "{winner} routed {loser}{where}{score}.",
        "{winner} swept {loser} aside{where}{score}.",
        "There was no stopping {winner}, who overran {loser}{where}{score}.",
    ),
    "narrow": (
        "{winner} edged out {loser}{where}{score}.",
        "{winner} got home just ahead of {loser}{where}{score}.",
        "{loser} ran {winner} close{where}, but lost{score}.",
    ),
    "win": (
        "{winner} beat {loser}{where}{score}.",
        "{winner} had the better of {loser}{where}{score}.",
        "{winner} saw off {loser}{where}{score}.",
        "{loser} went down to {winner}{where}{score}.",
    ),
    "together": ("{winner} won through{where}.", "{winner} carried the day{where}."),
    "draw": (
        "{sides} could not be parted{where}{score}.",
        "{sides} shared the honours{where}{score}.",
        "{sides} fought each other to a standstill{where}{score}.",
    ),
    "defeat": ("{sides} went home beaten{where}.", "The day went against {sides}{where}."),
    "alone": ("{sides} ventured out alone{where}.",),
    "chief dies": (
        "{chief}, {role} of {side}, did not come home.",
        "{side} came back without their {role}, {chief}.",
        "It was the end for {chief}, who led {side}.",
    ),
    "general falls": (
        "{side} saw their general cut down.",
        "The general of {side} was among the lost.",
    ),
    "first leader": (
        "{side} made the early running, with {score}.",
        "The first name at the head of the table was {side}, with {score}.",
    ),
    "new leader": (
        "{side} rose from {was} to the head of the table, with {score}.",
        "The lead passed to {side}, up from {was} with {score}.",
    ),
    "lead alone": ("{side} took the lead outright, with {score}.", "{side} went clear, with {score}."),
    "leader holds": (
        "{side} kept the lead, with {score}.",
        "{side} stayed at the head of the table, with {score}.",
        "Nobody could dislodge {side}, who led with {score}.",
    ),
    "level": ("{sides} shared the lead, with {score}.", "{sides} stood level at the top, with {score}."),
    "upset": (
        "{winner} began in {low} place and {loser} in {high}, but the table counted for nothing.",
        "The form book favoured {loser}, in {high} place. {winner}, in {low}, had not read it.",
        "From {low} place, {winner} brought down {loser}, who stood {high}.",
    ),
    "run": ("{side} made it {count} wins in a row.", "{side} stretched their run to {count} wins."),
    "land": ("{land} passed to {side}.", "The banners of {side} went up over {land}."),
    "toll": (
        "In all, {count} went into the ruins and never came out.",
        "The city took its price, and {count} paid it.",
        "There were {count} graves to dig in the frozen ground.",
    ),
    "haul": (
        "The richest haul, {money}, went to {side}.",
        "{side} brought home the most: {money}.",
        "Nobody carried off more gold than {side}, with {money}.",
    ),
    "climb": (
        "{side} climbed {count} places, to {rank}.",
        "Nobody climbed further than {side}, up {count} places to {rank}.",
    ),
}


class Phrasebook:
    """Takes the phrases of each stock in turn, from a start that moves on with each issue."""

    def __init__(self, seed: str, issue: int) -> None:
        self._seed, self._issue = seed, issue
        self._used: Counter[str] = Counter()

    def say(self, key: str, **parts: str) -> str:
        stock = _PHRASES[key]
        turn = zlib.crc32(f"{self._seed}/{key}".encode()) + self._issue + self._used[key]
        self._used[key] += 1
        phrase = stock[turn % len(stock)]
        if phrase.startswith("{count}"):  # a name keeps its own capitals
            parts["count"] = parts["count"].capitalize()
        return phrase.format(**parts)


def in_words(number: int) -> str:
    tens, units = divmod(number, 10)
    if tens in _TENS:
        return f"{_TENS[tens]}-{_NUMBERS[units]}" if units else _TENS[tens]
    return _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"


def nth(rank: int) -> str:
    suffix = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{suffix}"


def nth_in_words(rank: int) -> str:
    return _ORDINALS[rank - 1] if rank <= len(_ORDINALS) else nth(rank)
