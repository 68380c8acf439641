"""Writing an issue of the gazette from a round's facts."""

from collections.abc import Iterator, Sequence

from campaigns.rules._headlines import Story, stories_in, tell
from campaigns.rules._issue import Brief, Contestant, Issue, Result, Section
from campaigns.rules._phrases import Phrasebook, in_words, nth
from campaigns.rules._round_facts import Facts, margin_of
from campaigns.rules._summaries import GameSummary
from campaigns.rules.results import Outcome
from common.numbers import plain
from common.text import counted, listed

TOP_OF_THE_TABLE = 8
MOST_CLIMBERS = 5
_MOST_TOLD = 3  # games in the story
_MOST_STORIES = 6
_MOST_MISSED = 4
# The standfirst of these tells the game instead.
_SAID_BY_THE_HEADLINE = ("game", "land", "run")


def write_issue(facts: Facts, book: Phrasebook, *, number: int | None, dateline: str) -> Issue:
    stories = stories_in(facts, book)
    main = stories[0]
    feature = main.game or next(story.game for story in stories if story.game)
    standfirst, story = _story(facts, book, stories, feature)
    results = {game.id: _result(facts, game) for game in facts.decided}
    below = len(facts.table) - TOP_OF_THE_TABLE
    return Issue(
        number=number,
        label=facts.period[:1].upper() + facts.period[1:],
        dateline=dateline,
        kicker=main.kicker,
        headline=main.headline,
        standfirst=standfirst,
        story=story,
        feature=results[feature.id],
        missing=_missing(facts),
        figures=list(_figures(facts)),
        results=list(results.values()),
        score_name=feature.score_name,
        sections=[section for section in _sections(facts) if section.items],
        table=facts.table[:TOP_OF_THE_TABLE],
        score_heading=facts.score_heading,
        table_note=f"After {facts.period}{', so far' * bool(facts.missing and not facts.has_ended)}."
        + (f" {in_words(below).capitalize()} more below." if below > 0 else ""),
    )


def _story(
    facts: Facts, book: Phrasebook, stories: Sequence[Story], feature: GameSummary
) -> tuple[str, list[str]]:
    """Return the standfirst, then paragraphs: the featured game, the other games, and the table."""
    main, *rest = stories[:_MOST_STORIES]
    of_the_table = [story for story in rest if story.topic in ("lead", "climb")]
    rest = [story for story in rest if story not in of_the_table]
    with_news = [story.game for story in rest if story.game]
    by_interest = [feature, *with_news, *sorted(facts.decided, key=margin_of, reverse=True)]
    told = list({game.id: game for game in by_interest}.values())[:_MOST_TOLD]
    paragraphs = []
    for game in told:
        paragraphs.append([tell(game, book, scenario=facts.scenario)])
        paragraphs[-1] += [story.sentence for story in rest if story.game is game and story.topic != "toll"]
    standfirst = main.sentence
    if main.topic in _SAID_BY_THE_HEADLINE and main.game:
        standfirst, paragraphs[0][0] = paragraphs[0][0], main.sentence
    paragraphs[0].insert(0, _opening(facts))
    loose = [story.sentence for story in rest if story.game not in told or story.topic == "toll"]
    paragraphs.append([*loose, *(story.sentence for story in of_the_table)])
    return standfirst, [text for sentences in paragraphs if (text := " ".join(filter(None, sentences)))]


def _opening(facts: Facts) -> str:
    members = {member for game in facts.decided for member in game.members}
    count = len(members) + sum(not side.member for game in facts.decided for side in game.sides)
    sides = f"{in_words(count).capitalize()} {facts.words.side}{'s' * (count > 1)}"
    return (
        f"{sides} took the field in {facts.period}" + f", for {facts.scenario}" * bool(facts.scenario) + "."
    )


def _result(facts: Facts, game: GameSummary) -> Result:
    where = f"Table {game.table}" if game.table else ""
    if facts.period.startswith("round") and not game.round_id:
        where = "Outside the round"
    scenario = game.scenario if game.scenario != facts.scenario else ""
    remarks = {
        "Upset": any(upset.game is game for upset in facts.upsets),
        "Co-operative": game.cooperative,
        "Drawn": any(side.outcome == Outcome.DRAW for side in game.sides),
    }
    sides = [
        Contestant(
            name=side.name,
            score=side.score,
            won=side.outcome == Outcome.WIN,
            style=side.style,
            emblem=side.emblem,
        )
        for side in game.sides
    ]
    return Result(
        game=game.id,
        label=" · ".join(filter(None, [where, scenario])),
        sides=sorted(sides, key=lambda side: (not side.won, -(side.score or 0))),
        remark=next((remark for remark, applies in remarks.items() if applies), ""),
        sentence=game.result,
    )


def _missing(facts: Facts) -> str:
    if not (games := facts.missing):
        return ""
    fate = "never came in" if facts.has_ended else f"{'are' if games[1:] else 'is'} still to come"
    count = f"{in_words(len(games)).capitalize()} result{'s' * (len(games) > 1)} {fate}"
    return (
        f"{count}." if len(games) > _MOST_MISSED else f"{count}: {'; '.join(game.title for game in games)}."
    )


def _figures(facts: Facts) -> Iterator[Brief]:
    games, score_name = len(facts.decided), facts.decided[0].score_name
    score = sum(side.score or 0 for game in facts.decided for side in game.sides)
    toll = sum(fortune.toll for fortune in facts.fortunes)
    yield Brief(plain(games), facts.words.game + "s" * (games != 1))
    yield Brief(plain(score), score_name.removesuffix("s") if score == 1 else score_name)
    yield Brief(plain(toll), facts.words.loss[toll != 1])


def _sections(facts: Facts) -> Iterator[Section]:
    names, words = facts.names, facts.words
    yield Section(
        key="upsets",
        heading="Upsets",
        emblem="die",
        items=[
            Brief(winner.name, f"({nth(low)}) beat {loser.name} ({nth(high)}).")
            for _, winner, loser, low, high in facts.upsets
        ],
        note=f"An upset is a win over a side that stood at least {in_words(facts.upset_gap)} places higher.",
    )
    yield Section(
        key="climbers",
        heading="Climbers",
        emblem="banner",
        items=[
            Brief(
                line.name, f"up {counted(line.move, 'place')}, from {nth(line.was or 0)} to {nth(line.rank)}."
            )
            for line in facts.climbers[:MOST_CLIMBERS]
        ],
    )
    yield Section(key="fallen", heading=words.fallen, emblem="necromancer", items=list(_fallen(facts)))
    hurt = [(fortune, one) for fortune in facts.fortunes for one in fortune.hurt]
    yield Section(
        key="hurt",
        heading="The sick list",
        emblem="potion",
        items=[
            Brief(one.name or one.what, f"of {names[fortune.member]}: {one.note}.")
            for fortune, one in sorted(hurt, key=lambda each: not each[1].is_chief)
        ],
    )
    yield Section(
        key="finds",
        heading=words.finds,
        emblem="resource",
        items=[
            Brief(f"{names[fortune.member]}:", f"{fortune.haul}.")
            for fortune in sorted(facts.fortunes, key=lambda fortune: (not fortune.land_won, -fortune.worth))
            if fortune.haul
        ],
    )


def _fallen(facts: Facts) -> Iterator[Brief]:
    if not facts.words.deaths_are_final:
        for fortune in sorted(facts.fortunes, key=lambda fortune: -fortune.toll):
            if fortune.fallen:
                yield Brief(
                    f"{facts.names[fortune.member]}:", f"{listed(one.title for one in fortune.fallen)}."
                )
        return
    dead = [(fortune, one) for fortune in facts.fortunes for one in fortune.fallen]
    for fortune, one in sorted(dead, key=lambda each: not each[1].is_chief):
        whose = f"{one.what} of" if one.name else "of"
        after = f", after {one.note}" if one.note else ""
        yield Brief(
            f"{one.name}," if one.name else one.what, f"{whose} {facts.names[fortune.member]}{after}."
        )
