from datetime import date, time
from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from campaigns.access import campaign_to_organise, campaign_to_read, entrant_in, game_in, game_to_edit, one_of
from campaigns.api._nights import EveningIn
from campaigns.models import Game, Round
from campaigns.season._scenarios import Story, stories_of
from campaigns.season.games import GameView, Season, view_of
from campaigns.services import games, rounds
from campaigns.services._joining import join_reports
from campaigns.services._nights import Pairing, pair_those_here
from common.api import Body, Whole
from common.confirming import Loss
from common.users import user_of
from warbands.access import warband_to_edit
from warbands.api.answers import ConsequencesOut
from warbands.services.corrections import Consequences
from warbands.services.games import link_report

router = Router(tags=["Games and rounds"])


class GuestIn(Body):
    name: str
    treasures: Whole = 0


class CampaignGameIn(Body):
    warbands: list[str]
    guests: list[GuestIn] = []
    played_on: date | None = None
    scenario: str = ""
    cooperative: bool = False
    winners: list[str] | None = Field(
        None, description="Warband ids and guests' names. Null: most treasure wins."
    )
    story: str = ""

    def details(self) -> games.GameDetails:
        guests = [games.Guest(guest.name, guest.treasures) for guest in self.guests]
        return games.GameDetails(guests=guests, **self.model_dump(exclude={"guests"}))


class LinkIn(Body):
    warband: str
    game: Whole = Field(description="The warband's own number for a game that it has recorded.")


class VoidIn(Body):
    reason: str


class JoiningIn(Body):
    reports: list[LinkIn] = Field(max_length=games.MAX_SIDES)


class RoundIn(EveningIn):
    starts_on: date
    ends_on: date | None = None
    scenario: str = ""
    tables: list[list[str]] | None = Field(
        None, max_length=500, description="Warband ids. Null pairs a new round."
    )


class NewRoundIn(RoundIn):
    pair: bool = Field(True, description="False plans it with no games.")


class SideOut(BaseModel):
    name: str
    warband: UUID | None
    treasures: int | None
    outcome: str | None


class GameOut(BaseModel):
    id: UUID
    status: str
    winners: list[UUID]
    sides: list[SideOut]
    played_on: date | None
    scenario: str
    round: int | None
    table: int | None = None
    cooperative: bool
    story: str
    void_reason: str = ""


class ReinstatedOut(GameOut):
    warnings: list[str]


class ProspectOut(BaseModel):
    """What voiding or reinstating a game would do to each warband, its result and the ranks."""

    model_config = ConfigDict(from_attributes=True)

    warbands: list[ConsequencesOut]
    standings: list[str]
    warnings: list[str]


class RoundOut(BaseModel):
    number: int
    starts_on: date
    ends_on: date
    scenario: str
    games: list[GameOut]
    starts_at: time | None = None
    place: str = ""
    briefing: str = ""


def _game_out(view: GameView) -> GameOut:
    game = view.game
    return GameOut(
        id=game.pk,
        status=view.status,
        winners=[side.enrolment.warband_id for side in view.sides if side.won and side.enrolment],
        sides=[
            SideOut(
                name=s.name,
                warband=s.enrolment.warband_id if s.enrolment else None,
                treasures=s.treasures,
                outcome=s.outcome,
            )
            for s in view.sides
        ],
        played_on=view.day,
        scenario=view.scenario,
        round=game.round.number if game.round else None,
        table=game.table_number if game.round else None,
        cooperative=game.cooperative,
        story=game.story,
        void_reason=game.void_reason,
    )


def _now(game: Game) -> GameOut:
    return _game_out(view_of(game))


def _round_out(round_: Round, season: Season | None = None) -> RoundOut:
    views = (season or Season(round_.campaign, round_.games.all())).games.values()
    return RoundOut(
        **{name: getattr(round_, name) for name in RoundOut.model_fields if name != "games"},
        games=[_game_out(view) for view in views if view.game.round_id == round_.pk],
    )


@router.get("/{campaign_id}/games", response=list[GameOut])
def list_games(request: HttpRequest, campaign_id: str) -> list[GameOut]:
    return list(map(_game_out, Season(campaign_to_read(user_of(request), campaign_id)).games.values()))


@router.post("/{campaign_id}/games", response=GameOut)
def create_game(request: HttpRequest, campaign_id: str, body: CampaignGameIn) -> GameOut:
    user = user_of(request)
    return _now(
        games.create_game(campaign=campaign_to_read(user, campaign_id), details=body.details(), by=user)
    )


@router.get("/{campaign_id}/games/{game_id}", response=GameOut)
def get_game(request: HttpRequest, campaign_id: str, game_id: str) -> GameOut:
    return _now(game_in(campaign_to_read(user_of(request), campaign_id), game_id))


@router.put("/{campaign_id}/games/{game_id}", response=GameOut)
def edit_game(request: HttpRequest, campaign_id: str, game_id: str, body: CampaignGameIn) -> GameOut:
    user = user_of(request)
    game = game_to_edit(user, campaign_to_read(user, campaign_id), game_id)
    games.edit_game(game=game, details=body.details(), by=user)
    return _now(game)


@router.delete("/{campaign_id}/games/{game_id}", response=GameOut)
def delete_game(request: HttpRequest, campaign_id: str, game_id: str) -> GameOut:
    """Only while nobody has reported it. Answers the game as it was."""
    user = user_of(request)
    game = game_to_edit(user, campaign_to_read(user, campaign_id), game_id)
    as_it_was = _now(game)
    games.delete_game(game=game, by=user)
    return as_it_was


@router.post("/{campaign_id}/games/{game_id}/reports", response=GameOut)
def link_game(request: HttpRequest, campaign_id: str, game_id: str, body: LinkIn) -> GameOut:
    """Count a post-game that was recorded on its own as a side of this game."""
    user = user_of(request)
    game = game_in(campaign_to_read(user, campaign_id), game_id)
    link_report(warband=warband_to_edit(user, body.warband), number=body.game, meeting=game.pk, by=user)
    return _now(game)


@router.post("/{campaign_id}/joined-reports", response=GameOut)
def join_separate_reports(request: HttpRequest, campaign_id: str, body: JoiningIn) -> GameOut:
    """Makes one game of separate post-games. Each player joins their own, or an organiser all."""
    campaign = campaign_to_read(user := user_of(request), campaign_id)
    reports = [(entrant_in(campaign, each.warband).warband_id, each.game) for each in body.reports]
    return _now(join_reports(campaign=campaign, reports=reports, by=user))


@router.get("/{campaign_id}/games/{game_id}/void", response=list[ConsequencesOut])
def preview_void(request: HttpRequest, campaign_id: str, game_id: str) -> list[Consequences]:
    """What voiding would do to each warband, and what depends on it."""
    return games.preview_void(game=game_in(campaign_to_organise(user_of(request), campaign_id), game_id))


@router.get("/{campaign_id}/games/{game_id}/void/preview", response=ProspectOut)
def prospect_of_voiding(request: HttpRequest, campaign_id: str, game_id: str) -> games.Prospect:
    """The same, with the change in its result and in ranks."""
    user = user_of(request)
    return games.prospect_of_voiding(game=game_in(campaign_to_organise(user, campaign_id), game_id), by=user)


@router.get("/{campaign_id}/games/{game_id}/reinstatement/preview", response=ProspectOut)
def prospect_of_reinstating(request: HttpRequest, campaign_id: str, game_id: str) -> games.Prospect:
    """What deleting its `void` would do to each warband, its result and the ranks."""
    user = user_of(request)
    return games.prospect_of_reinstating(
        game=game_in(campaign_to_organise(user, campaign_id), game_id), by=user
    )


@router.post("/{campaign_id}/games/{game_id}/void", response=GameOut)
def void_game(request: HttpRequest, campaign_id: str, game_id: str, body: VoidIn) -> GameOut:
    game = game_in(campaign_to_organise(user_of(request), campaign_id), game_id)
    games.void_game(game=game, reason=body.reason, by=user_of(request))
    return _now(game)


@router.delete("/{campaign_id}/games/{game_id}/void", response=ReinstatedOut)
def reinstate_game(request: HttpRequest, campaign_id: str, game_id: str) -> ReinstatedOut:
    game = game_in(campaign_to_organise(user_of(request), campaign_id), game_id)
    games.reinstate_game(game=game, by=user_of(request))
    return ReinstatedOut(**dict(_now(game)), warnings=games.paired_again(game))


@router.get("/{campaign_id}/rounds", response=list[RoundOut])
def list_rounds(request: HttpRequest, campaign_id: str) -> list[RoundOut]:
    season = Season(campaign_to_read(user_of(request), campaign_id))
    return [_round_out(round_, season) for round_ in season.campaign.rounds.all()]


@router.get("/{campaign_id}/scenarios", response=list[Story])
def list_linked_scenarios(request: HttpRequest, campaign_id: str) -> list[Story]:
    """For each linked book that is on, its scenarios in order and the one that comes next."""
    return stories_of(campaign_to_read(user_of(request), campaign_id))


@router.post("/{campaign_id}/rounds", response=RoundOut)
def plan_round(request: HttpRequest, campaign_id: str, body: NewRoundIn) -> RoundOut:
    user = user_of(request)
    return _round_out(
        rounds.plan_round(campaign=campaign_to_organise(user, campaign_id), by=user, **body.arguments())
    )


@router.put("/{campaign_id}/rounds/{round_number}", response=RoundOut)
def edit_round(request: HttpRequest, campaign_id: str, round_number: int, body: RoundIn) -> RoundOut:
    round_ = one_of(campaign_to_organise(user_of(request), campaign_id).rounds.all(), number=round_number)
    rounds.edit_round(round_=round_, by=user_of(request), **body.arguments(round_))
    return _round_out(round_)


@router.post("/{campaign_id}/rounds/{round_number}/pairings", response=RoundOut)
def pair_those_coming(
    request: HttpRequest, campaign_id: str, round_number: int, how: Pairing = Pairing.HERE
) -> RoundOut:
    """Pairs those who are In, or while nobody is, all who are not Out. Others lose games that have not begun.

    With `how=latecomers`, those who have not answered keep their games. With `afresh`, nobody does.
    """
    round_ = one_of(campaign_to_organise(user_of(request), campaign_id).rounds.all(), number=round_number)
    pair_those_here(round_=round_, how=how, by=user_of(request))
    return _round_out(round_)


@router.get("/{campaign_id}/rounds/{round_number}/removal", response=Loss)
def preview_round_removal(request: HttpRequest, campaign_id: str, round_number: int) -> Loss:
    """What deleting the round would take away, and what would stay."""
    round_ = one_of(campaign_to_organise(user_of(request), campaign_id).rounds.all(), number=round_number)
    return rounds.preview_deletion(round_=round_)


@router.delete("/{campaign_id}/rounds/{round_number}", response=RoundOut)
def delete_round(request: HttpRequest, campaign_id: str, round_number: int) -> RoundOut:
    round_ = one_of(campaign_to_organise(user_of(request), campaign_id).rounds.all(), number=round_number)
    as_it_was = _round_out(round_)
    rounds.delete_round(round_=round_)
    return as_it_was
