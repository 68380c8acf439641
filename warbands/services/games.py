"""The post-game, in the order that the rules take it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from common.days import check_date
from common.dice import Throw
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, counted
from common.users import User
from warbands.meetings import Meeting, open_meeting
from warbands.models import Action, Departure, Entry, Figure, Line, Mark, Marker, Report, Role, Warband
from warbands.roster._tags import is_beyond_revival
from warbands.roster.places import table_places
from warbands.rules._entered import Entered
from warbands.rules._status import Status
from warbands.rules.experience import Award, Step, score_steps
from warbands.rules.lines import Facts, LineKind
from warbands.rules.rulebook import TREASURE
from warbands.rules.scenarios import Claim, scoring, treasure_rolls, with_amounts
from warbands.rules.traits import ScenarioTraits
from warbands.rules.treasure import Perks
from warbands.services._aftermath import do_duties, duties, give_results, walk_out
from warbands.services._careers import credit_figures
from warbands.services._entered import thrown
from warbands.services._scenarios import awards_on_offer as awards_on_offer
from warbands.services._scenarios import claims_in, known_scenario
from warbands.services._scenarios import scenario_named as scenario_named
from warbands.services._survival_hooks import SurvivalHooks
from warbands.services._wear import wear
from warbands.services.bases import collect_income
from warbands.services.captains import reward_captain
from warbands.services.casualties import (
    REVIVE,
    recover_without_a_roll,
    revives,
    roll_survival,
    strip_the_dead,
    survival_dice,
)
from warbands.services.figures import strike_off
from warbands.services.journal import Change, changing, check_not_archived
from warbands.services.spellcraft import Attempt, Offer, cast_after_game, offers
from warbands.services.treasure import new_token, open_token, roll_black_market
from warbands.state import State

ITEMS, CASUALTIES, EXPERIENCE, SPELLS, LOOT, BASE, MARKET, AFTERMATH, CAREERS = _SECTIONS = (
    "Items",
    "Casualties",
    "Experience",
    "Spells",
    "Treasure",
    "Base",
    "Black market",
    "Aftermath",
    "Careers",
)


@dataclass(frozen=True)
class Casualty:
    figure: object
    throw: Throw = field(default_factory=Throw)


@dataclass(frozen=True, kw_only=True)
class PostGame:
    """What happened. A recovered treasure with no throw, or None, stays open to roll later."""

    meeting: object = None  # the id of a game that was arranged for the warband
    scenario: str = ""
    played_on: date | None = None
    used: Mapping[str, int] = field(default_factory=dict)
    casualties: Sequence[Casualty] = ()
    tallies: Mapping[str, int] = field(default_factory=dict)
    scenario_awards: Mapping[str, int] = field(default_factory=dict)
    # By label, the experience for each, where the scenario's amount is not known.
    award_xp: Mapping[str, int] = field(default_factory=dict)
    awards: Sequence[Award] = ()
    captain_kills: int = 0
    captain_caster_kills: int = 0
    spells: Sequence[Attempt] = ()
    central: bool = False  # whether the first treasure was the central one
    treasure: Sequence[Throw | None] = ()
    base: Throw = field(default_factory=Throw)
    market: Sequence[Throw] = ()
    # By name, for the further dice that a preview lists: breakage, upkeep and the like.
    further: Mapping[str, Throw] = field(default_factory=dict)
    # For a game that is played again: rolls from an award that its scenario no longer has.
    extra_treasure_rolls: int = 0
    # By figure id, for careers. They earn nothing.
    kills: Mapping[str, int] = field(default_factory=dict)
    treasure_carried: Mapping[str, int] = field(default_factory=dict)


class AlreadyRecorded(Refusal):
    """The game that a form was drawn for has been recorded since."""


def record_game(
    *,
    warband: Warband,
    game: PostGame,
    by: User,
    number: int | None = None,
    check: Callable[[Change], None] | None = None,
    seen: State | None = None,
) -> Entry:
    """With `number`, only if that is the warband's next game, so that two tabs book it once.

    `check` sees all that would be booked, and may refuse it. `seen` saves reading its rows again.
    """
    with changing(warband, Action.GAME, by=by) as change:
        if seen:
            change.start_from(seen)
        if number is not None:
            check_not_recorded(change.warband, number)
            if number > change.state.next_game:
                raise Refusal(
                    f"A game was undone since you began, so this is now game {change.state.next_game}."
                )
        _apply(change, game)
        if check:
            check(change)
    return change.entry


def preview_game(*, warband: Warband, game: PostGame, state: State | None = None) -> Change:
    """All that recording the game would do, with nothing written. `state` saves reading its rows again."""
    check_not_archived(warband)
    change = Change(warband, Action.GAME, state and state.copy())
    _apply(change, game)
    return change


def spells_after(
    *, warband: Warband, casualties: Sequence[Casualty], scenario: str = "", state: State | None = None
) -> list[Offer]:
    """What may be cast once these casualties have been rolled for."""
    return spells_on_offer(Change(warband, Action.GAME, state and state.copy()), casualties, scenario)


def spells_on_offer(change: Change, casualties: Sequence[Casualty], scenario: str = "") -> list[Offer]:
    change.entry.game = change.state.next_game
    return offers(change.state, "after", fell=_casualties(change, casualties, scenario))


def check_not_recorded(warband: Warband, number: int) -> None:
    if number <= warband.games_played:
        raise AlreadyRecorded(f"Game {number} is already recorded, so nothing more was booked.")


def check_played_on(day: date | None) -> date:
    today = timezone.localdate()
    # A day's grace, for a player in a time zone ahead of the site's.
    if day and day > today + timedelta(days=1):
        raise Refusal("A game cannot be recorded before it is played.", field="played_on")
    return check_date(day or today, "played_on")


def treasure_rolls_in(state: State, game: PostGame) -> int:
    claims = claims_in(state, scenario_named(state, game.scenario)[1], game.scenario_awards)
    extra = game.extra_treasure_rolls + sum(status.treasure_rolls for _, status in state.statuses)
    return max(0, treasure_rolls(game.tallies.get(TREASURE, 0), claims) + extra)


def named_awards(awards: Sequence[Award]) -> list[Award]:
    labels = (
        clean_line(award.label, what="award's label", limit=REASON_LENGTH, required=False) for award in awards
    )
    return [
        replace(award, label=label or "Scenario award") for award, label in zip(awards, labels, strict=True)
    ]


def _day_of(meeting: Meeting | None) -> date | None:
    """One that is played ahead of its date is played today."""
    return min(meeting.played_on, timezone.localdate()) if meeting and meeting.played_on else None


def link_report(*, warband: Warband, number: int, meeting: object, by: User) -> Entry:
    """Say that a game already recorded was this arranged one."""
    with changing(warband, Action.ROSTER, by=by) as change:
        arranged = open_meeting(change.warband, meeting)
        if (report := unlinked_reports(change.warband).filter(number=number).first()) is None:
            raise Refusal(f"Game {number} cannot be linked: it is void, linked already, or from elsewhere.")
        change.set(report, meeting=arranged.id)
        change.note(f"Game {number} was this one: {arranged.title}", LineKind.ARRANGED, for_game=number)
    return change.entry


def unlinked_reports(warband: Warband) -> QuerySet[Report]:
    return Report.objects.filter(
        warband=warband, meeting=None, voided=False, revision__library=warband.revision.library_id
    )


def _apply(change: Change, game: PostGame) -> None:
    change.state.living_wizard()
    change.about_game = number = change.state.next_game
    meeting = open_meeting(change.warband, game.meeting) if game.meeting else None
    if meeting:
        change.note(meeting.title, LineKind.ARRANGED, for_game=number)
    played_on = check_played_on(game.played_on or _day_of(meeting))
    if played_on != timezone.localdate():
        note_played_on(change, played_on)
    game = replace(game, scenario=game.scenario or (meeting.scenario if meeting else ""), played_on=played_on)
    report = play_through(change, with_elixirs_at_the_deaths(game, Change(change.warband, Action.GAME)))
    report.meeting = meeting.id if meeting else None


def note_played_on(change: Change, day: date) -> None:
    change.note(f"Played on {date_format(day)}", LineKind.PLAYED_ON, day=day.isoformat())


def summary_of(report: Report) -> str:
    return f"Played game {report.number}" + (f": {report.scenario}" if report.scenario else "")


def in_order(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: ("", *_SECTIONS).index(line.section))


def with_elixirs_at_the_deaths(game: PostGame, trial: Change, *, besides: Collection[str] = ()) -> PostGame:
    """An elixir that is listed as used was meant for whoever died. `trial` is a change to find out who."""
    used = (key for key, count in game.used.items() if count == 1 and key not in besides)
    elixirs = [key for key in used if revives(trial.state.item_or_attachment(key))]
    if not elixirs:
        return game
    trial.entry.game = trial.state.next_game
    fell = _casualties(trial, game.casualties, game.scenario)
    revived = [f for f in fell if (dice := trial.throws.get(survival_dice(f))) and REVIVE in dice.choices]
    dead = (f for f in fell if f.departure == Departure.DIED and not is_beyond_revival(trial.state, f))
    patients = [*revived, *dead][: len(elixirs)]
    return replace(
        game,
        used={key: count for key, count in game.used.items() if key not in elixirs[: len(patients)]},
        casualties=[
            Casualty(each.figure, replace(each.throw, choices=each.throw.choices | {REVIVE}))
            if _any_figure(trial.state, each.figure) in patients
            else each
            for each in game.casualties
        ],
    )


def _any_figure(state: State, figure_id: object) -> Figure:
    return state.row(Figure, str(figure_id).strip().lower())


def play_through(change: Change, game: PostGame) -> Report:
    """The warband's next game, on whatever state the change has. A correction plays an old one again."""
    state, entry = change.state, change.entry
    wizard, fielded = state.living_wizard(), state.fielded
    captain = state.captain if state.captain in fielded else None
    entry.game, entry.games = state.next_game, 1
    change.about_game = entry.game
    name, scenario = scenario_named(state, game.scenario)
    claims = with_amounts(claims_in(state, scenario, game.scenario_awards), game.award_xp)
    awards = named_awards([*(claim.as_award() for claim in claims), *game.awards])
    working = _working(change, scenario, game.tallies, claims, awards, wizard_played=wizard in fielded)
    recovered, statuses, upkeep = game.tallies.get(TREASURE, 0), state.statuses, duties(state)
    tokens, xp_booked = treasure_rolls_in(state, game), sum(step.award.xp for step in working)

    change.section = CAREERS  # first, while those who fell are still in the warband
    kills, carried = credit_figures(
        change, kills=game.kills, carried=game.treasure_carried, recovered=recovered
    )
    change.section = ITEMS
    used = {str(state.item_or_attachment(key).pk): count for key, count in game.used.items() if count}
    wear(change, game.used, game.further)
    change.section = CASUALTIES
    if excess := table_places(state, {state.figure(casualty.figure) for casualty in game.casualties}).excess:
        raise Refusal(f"Only {excess} may play, so no more than that can have gone down.")
    hooks = SurvivalHooks(change)
    fell = _casualties(change, game.casualties, name, hooks)
    change.section = EXPERIENCE
    _experience(change, working, forfeited_to=hooks.forfeits_xp)
    change.section = SPELLS
    casts = cast_after_game(change, game.spells, fell=fell)
    change.section = EXPERIENCE
    reward_captain(
        change,
        captain,
        fell=captain in fell,
        kills=game.captain_kills,
        caster_kills=game.captain_caster_kills,
    )
    change.section = CASUALTIES
    strip_the_dead(change)
    change.section = LOOT
    share = change.rules.captain_share if captain and not captain.departure else 0
    _note_treasure_rolls(change, statuses)
    _treasure(change, game, _perks(state, name, statuses, tokens, game.central, share))
    change.section = BASE
    collect_income(change, game.base, game.further)
    change.section = MARKET
    roll_black_market(change, game.market)
    change.section = AFTERMATH
    give_results(change, claims, game.further)
    do_duties(change, upkeep, game.further)
    walk_out(change)
    strip_the_dead(change)
    _end_passing_effects(change, fell)

    change.lines = in_order(change.lines)
    entered = Entered(
        used=used,
        captain_kills=game.captain_kills,
        captain_caster_kills=game.captain_caster_kills,
        kills=kills,
        treasure_carried=carried,
        central=game.central,
        spells=tuple(casts),
        dice=thrown(change, change.throws.values()),
    )
    report = Report(
        number=entry.game,
        revision=change.warband.revision,
        played_on=check_played_on(game.played_on),
        scenario=name,
        tallies={key: count for key, count in game.tallies.items() if count},
        awards=[asdict(award) for award in awards],
        treasures=recovered,
        tokens=tokens,
        casualties=[str(figure.pk) for figure in fell],
        wizard_played=wizard in fielded,
        xp_booked=xp_booked,
        xp_extra=entry.xp - xp_booked,
        entered=entered.stored(),
    )
    entry.summary = summary_of(report)
    return change.add(report)


def _casualties(
    change: Change, casualties: Sequence[Casualty], scenario: str, hooks: SurvivalHooks | None = None
) -> list[Figure]:
    known, hooks, throws = known_scenario(change.state, scenario), hooks or SurvivalHooks(change), {}
    for casualty in casualties:
        figure = change.state.figure(casualty.figure)
        if figure in throws:
            raise Refusal(f"{figure.name} is listed as a casualty twice.")
        throws[figure] = casualty.throw
    # In roster order, so that an apothecary lowers a caster's fee whatever then becomes of the apothecary.
    fell = [figure for figure in change.state.figures if figure in throws]
    fielded = change.state.fielded
    for figure in fell:
        if figure not in fielded:
            raise Refusal(f"{figure.name} missed this game, so cannot have gone down in it.")
        if known and not known.effects.survival_rolls:
            recover_without_a_roll(change, figure, throws[figure])
        else:
            roll_survival(change, figure, throws[figure], hooks)
    return fell


def _working(
    change: Change,
    scenario: ScenarioTraits,
    tallies: Mapping[str, int],
    claims: Sequence[Claim],
    awards: Sequence[Award],
    *,
    wizard_played: bool,
) -> list[Step]:
    """The first of the `awards` are the claims'."""
    claimed = {id(award): claim for award, claim in zip(awards, claims, strict=False)}
    own = {award.label for award in scenario.awards if scenario.awards_outside_cap}
    outside = {key for key, claim in claimed.items() if claim.award.label in own}
    tutors = (held for held in change.state.working_at_home if held.effects.xp_within_cap)
    taught = [Award(f"From the {held.name}", held.effects.xp_within_cap) for held in tutors]
    steps = score_steps(
        scoring(change.rules, scenario, claims, usual=change.warband.rules),
        tallies,
        [award for award in awards if id(award) not in outside] + taught,
        wizard_played=wizard_played,
        outside_cap=[award for award in awards if id(award) in outside],
    )
    return [
        replace(step, facts=Facts(name=claim.award.label, count=claim.count))
        if (claim := claimed.get(id(step.award)))
        else step
        for step in steps
    ]


def _experience(change: Change, working: Sequence[Step], *, forfeited_to: str) -> None:
    before = change.entry.xp
    for step in working:
        change.note(step.award.label, step.kind, xp=step.award.xp, gold=step.award.gold, **step.facts)
    for marker in change.state.marked(Mark.BOON):
        if xp := max(marker.boon.xp, before - change.entry.xp):
            change.note(marker.name, LineKind.BOON, xp=xp, name=marker.name)
    if forfeited_to and (xp := before - change.entry.xp):
        change.note(
            f"{forfeited_to}: this game's experience is lost", LineKind.FORFEITED, xp=xp, name=forfeited_to
        )


def _note_treasure_rolls(change: Change, statuses: Sequence[tuple[str, Status]]) -> None:
    for name, status in statuses:
        if rolls := status.treasure_rolls:
            text = f"{name}: {counted(abs(rolls), 'treasure roll')} {'more' if rolls > 0 else 'fewer'}"
            change.note(text, LineKind.TREASURE_ROLLS, name=name, amount=rolls)


def _perks(
    state: State, name: str, statuses: Sequence[tuple[str, Status]], tokens: int, central: bool, share: int
) -> list[Perks]:
    """`statuses` are those that the warband took into the game."""
    known = known_scenario(state, name)
    scenario = known.effects if known else ScenarioTraits()
    second_rolls = sum(marker.boon.second_treasure_roll for marker in state.marked(Mark.BOON))
    every = Perks(
        captain_share=share,
        roll_twice=scenario.rolls_twice,
        only_table=scenario.treasure_table,
        usual_table=next((status.treasure_table for _, status in statuses if status.treasure_table), ""),
        book=known.book if known and scenario.book_rolls is not None else "",
        book_rolls=scenario.book_rolls or 0,
        rerolls=sum(status.treasure_rerolls for _, status in statuses),
    )
    perks = [
        replace(
            every, roll_twice=every.roll_twice or place < second_rolls, seeks_books=scenario.rich_in_books
        )
        for place in range(tokens - central)
    ]
    if central and tokens:
        first = replace(
            every,
            may_reroll=state.rules.central_treasure_reroll and scenario.central_reroll,
            bonus_scroll=scenario.rich_in_books,
            only_table=scenario.central_table or every.only_table,
        )
        perks.insert(0, first)
    return perks


def _treasure(change: Change, game: PostGame, tokens: Sequence[Perks]) -> None:
    if len(game.treasure) > len(tokens):
        raise Refusal(
            f"There are rolls for {counted(len(game.treasure), 'treasure')}, but {len(tokens)} recovered."
        )
    left = 0
    for number, perks in enumerate(tokens, start=1):
        token = new_token(game=change.game, token=number, perks=perks)
        if number <= len(game.treasure) and (throw := game.treasure[number - 1]):
            open_token(change, token, throw, entered=Entered(central=game.central))
        else:
            change.add(token)
            left += 1
    if left:
        change.note(f"{counted(left, 'treasure')} left to roll later", LineKind.TREASURE_WAITING, count=left)


def _end_passing_effects(change: Change, fell: Sequence[Figure]) -> None:
    """Markers lapse by themselves, as each is for one game's number."""
    for figure in change.state.figures:
        if figure.role == Role.SUMMONED:
            strike_off(change, figure, Departure.LEFT)
        for marker in change.state.marked(Mark.BOON, figure):
            if marker.boon.familiar and change.rules.familiar_stays and figure not in fell:
                change.add(
                    Marker(
                        game=change.game + 1,
                        figure=figure,
                        mark=Mark.BOON,
                        name=marker.name,
                        traits=marker.traits,
                    )
                )
