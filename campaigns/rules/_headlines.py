"""The stories in a round's facts, each with a weight. The heaviest is the headline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns.rules._phrases import Phrasebook, in_words, nth_in_words
from campaigns.rules._round_facts import Facts, margin_of
from campaigns.rules._summaries import GameSummary, SideSummary
from campaigns.rules.results import Outcome
from common.numbers import plain
from common.text import counted, listed

LEAST_RUN = 3
LEAST_TOLL = 3
_LEAST_ROUT = 3
_MOST_NAMED = 3
_UNITS = {"XP": "XP", "Gold": "gc"}
_NOUNS = {"Level": "level", "Treasures": "treasure", "Wins": "win"}


@dataclass(frozen=True)
class Story:
    weight: int
    topic: str
    kicker: str
    headline: str
    # Empty where the game's own sentence says it all.
    sentence: str
    game: GameSummary | None = None


def stories_in(facts: Facts, book: Phrasebook) -> list[Story]:
    """The heaviest first. There is always one, since an issue has a decided game."""
    finders = (_chiefs, _the_lead, _upsets, _runs, _land, _toll, _haul, _climb, _best_game)
    found = (story for finder in finders for story in finder(facts, book))
    return sorted(found, key=lambda story: -story.weight)


def tell(game: GameSummary, book: Phrasebook, *, scenario: str = "") -> str:
    """Return a decided game as a sentence. It leaves out `scenario`, which the reader knows."""
    winners, others = game.winners, _others(game)
    scores = [side.score or 0 for side in (*winners, *others)]
    is_decided_on_score = not winners or margin_of(game) > 0
    is_plain = any(scores) and is_decided_on_score and len(scores) > 1
    return book.say(
        _manner(game),
        winner=_names(winners),
        loser=_names(others),
        sides=_names(game.sides),
        where=f" in {game.scenario}" if game.scenario not in ("", scenario) else "",
        score=f", {'–'.join(map(str, scores))}" if is_plain else "",
    )


def _others(game: GameSummary) -> list[SideSummary]:
    others = (side for side in game.sides if side.outcome != Outcome.WIN)
    return sorted(others, key=lambda side: -(side.score or 0))


def _manner(game: GameSummary) -> str:
    others, margin = _others(game), margin_of(game)
    if not game.winners:
        return {Outcome.DRAW: "draw", Outcome.LOSS: "defeat", None: "alone"}[others[0].outcome]
    if not others:
        return "together"
    if margin >= _LEAST_ROUT and margin >= 2 * (others[0].score or 0):
        return "rout"
    return "narrow" if margin == 1 else "win"


def _few(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED + 1:
        return listed([*names[:_MOST_NAMED], f"{in_words(len(names) - _MOST_NAMED)} others"])
    return listed(names)


def _names(sides: Sequence[SideSummary]) -> str:
    return _few([side.name for side in sides])


def _game(facts: Facts, key: UUID | None) -> GameSummary | None:
    return next((game for game in facts.decided if game.id == key), None)


def _score(facts: Facts, score: int) -> str:
    if phrase := facts.words.score_phrases.get(facts.score_heading):
        return phrase.format(plain(score))
    if unit := _UNITS.get(facts.score_heading):
        return f"{plain(score)} {unit}"
    return counted(score, _NOUNS.get(facts.score_heading, "point"))


def _chiefs(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    role, is_final = facts.words.chief, facts.words.deaths_are_final
    chiefs = [(fortune, one) for fortune in facts.fortunes for one in fortune.fallen if one.is_chief]
    for fortune, one in chiefs[: _MOST_NAMED if is_final else 1]:
        key, game = "chief dies" if is_final else "general falls", _game(facts, fortune.game)
        parts = {"chief": one.name or one.what, "side": facts.names[fortune.member], "role": role}
        if len(chiefs) > 1 and is_final:
            headline = book.say("headline: chiefs die", count=in_words(len(chiefs)), chiefs=f"{role}s")
        else:
            headline = book.say(f"headline: {key}", **parts)
        yield Story(
            100 if is_final else 45, "chief", f"A {role} falls", headline, book.say(key, **parts), game
        )


def _the_lead(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    if not facts.leaders or len(facts.table) < 2:
        return
    top, score = facts.leaders[0], _score(facts, facts.leaders[0].score)
    if len(facts.leaders) > 1:
        sentence = book.say("level", sides=_few([line.name for line in facts.leaders]), score=score)
        yield Story(15, "lead", "The title race", book.say("headline: level"), sentence)
        return
    shared_it = list(facts.ranks_before.values()).count(1) > 1
    if not facts.ranks_before:
        weight, headline, sentence = 60, "first leader", "first leader"
    elif top.was == 1 and not shared_it:
        weight, headline, sentence = 25, "leader holds", "leader holds"
    else:
        weight, headline, sentence = 80, "new leader", "new leader" if top.move else "lead alone"
    yield Story(
        weight,
        "lead",
        "The title race",
        book.say(f"headline: {headline}", side=top.name),
        book.say(sentence, side=top.name, score=score, was=nth_in_words(top.was or 1)),
        facts.game_of(top.member),
    )


def _upsets(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    for game, winner, loser, low, high in facts.upsets[:1]:
        sides = {"winner": winner.name, "loser": loser.name}
        sentence = book.say("upset", **sides, low=nth_in_words(low), high=nth_in_words(high))
        yield Story(
            85 if high == 1 else 65, "upset", "Upset", book.say("headline: upset", **sides), sentence, game
        )


def _runs(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    member, run = max(facts.winning_runs.items(), key=lambda each: each[1], default=(None, 0))
    if member and run >= LEAST_RUN:
        parts = {"side": facts.names[member], "count": in_words(run)}
        weight = 70 if run % 2 else 35  # so that a long run is not every issue's headline
        headline, sentence = book.say("headline: run", **parts), book.say("run", **parts)
        yield Story(weight, "run", "In form", headline, sentence, facts.game_of(member))


def _land(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    losers = {fortune.game for fortune in facts.fortunes if fortune.land_lost}
    gains = sorted(
        (each for each in facts.fortunes if each.land_won), key=lambda each: each.game not in losers
    )
    for fortune in gains[:2]:
        parts = {"side": facts.names[fortune.member], "land": fortune.land_won}
        headline, sentence = book.say("headline: land", **parts), book.say("land", **parts)
        weight = 62 if fortune.game in losers else 50
        yield Story(weight, "land", "Conquest", headline, sentence, _game(facts, fortune.game))


def _toll(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    toll = sum(fortune.toll for fortune in facts.fortunes)
    if facts.words.deaths_are_final and toll >= LEAST_TOLL:
        worst = max(facts.fortunes, key=lambda fortune: fortune.toll)
        headline, sentence = (book.say(key, count=in_words(toll)) for key in ("headline: toll", "toll"))
        weight = 55 if toll >= len(facts.fortunes) else 18
        yield Story(weight, "toll", "A grim count", headline, sentence, _game(facts, worst.game))


def _haul(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    richest = sorted(facts.fortunes, key=lambda fortune: -fortune.worth)
    if facts.words.deaths_are_final and len(richest) > 1 and richest[0].worth > richest[1].worth:
        best, side = richest[0], facts.names[richest[0].member]
        weight = 40 if richest[1].worth and best.worth >= 2 * richest[1].worth else 12
        headline, sentence = (
            book.say("headline: haul", side=side),
            book.say("haul", side=side, money=best.money),
        )
        yield Story(weight, "haul", "Treasure", headline, sentence, _game(facts, best.game))


def _climb(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    for line in facts.climbers[:1]:
        if line.move >= facts.upset_gap and line.rank > 1:
            parts = {"side": line.name, "count": in_words(line.move), "rank": nth_in_words(line.rank)}
            headline, sentence = book.say("headline: climb", **parts), book.say("climb", **parts)
            has_won = line.member in facts.winning_runs
            game = facts.game_of(line.member) if has_won else None
            yield Story(42 if has_won else 19, "climb", "On the move", headline, sentence, game)


def _best_game(facts: Facts, book: Phrasebook) -> Iterator[Story]:
    game = max(facts.decided, key=lambda game: (bool(game.winners), margin_of(game)))
    manner = _manner(game).replace("narrow", "win")
    sides = {"winner": _names(game.winners), "loser": _names(_others(game)), "side": _names(game.sides)}
    kicker = f"{facts.words.game.capitalize()} report"
    yield Story(
        38 if manner == "rout" else 20, "game", kicker, book.say(f"headline: {manner}", **sides), "", game
    )
