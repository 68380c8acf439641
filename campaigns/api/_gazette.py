"""The gazette and the yearbook of a campaign of either kind."""

from dataclasses import asdict
from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from campaigns.access import campaign_to_organise, campaign_to_read, one_of
from campaigns.models import Round
from campaigns.printing._bindery import gazette_response, yearbook_response
from campaigns.rules._issue import Issue
from campaigns.season._gazette import Chronicle, issues_of
from campaigns.services import _gazette as services
from common._writing import revision_of
from common.api import Body
from common.users import user_of

router = Router(tags=["The gazette"])

_ONE = "/{campaign_id}/gazette/{round_number}"


class LeaderTextIn(Body):
    leader: str = Field(description="Markdown. Blank for none.")
    replaces: str | None = Field(None, description="The `revision` that you read.")


class ListedIssueOut(BaseModel):
    number: int
    day: date
    is_posted: bool


class EditorialOut(BaseModel):
    leader: str
    revision: str
    is_posted: bool


class GazetteResultOut(BaseModel):
    game: UUID
    sentence: str
    remark: str


class GazetteRowOut(BaseModel):
    member: UUID
    name: str
    rank: int
    was: int | None
    score: int


class IssueOut(EditorialOut):
    number: int
    title: str
    dateline: str
    headline: str
    standfirst: str
    story: list[str]
    missing: str
    results: list[GazetteResultOut]
    table: list[GazetteRowOut]


def _issue(request: HttpRequest, campaign_id: str, number: int) -> tuple[Chronicle, Issue]:
    chronicle = Chronicle(campaign_to_read(user_of(request), campaign_id, any_kind=True))
    one_of(chronicle.campaign.rounds.all(), number=number)
    if (issue := chronicle.issue(number)) is None:
        raise services.no_issue(number)
    return chronicle, issue


def _round_to_edit(request: HttpRequest, campaign_id: str, number: int) -> Round:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    return one_of(campaign.rounds.all(), number=number)


def _editorial(round_: Round) -> EditorialOut:
    row = round_.campaign.gazettes.filter(round=round_).first()
    leader = row.leader if row else ""
    return EditorialOut(leader=leader, revision=revision_of(leader), is_posted=bool(row and row.posted_at))


@router.get("/{campaign_id}/gazette", response=list[ListedIssueOut])
def list_issues(request: HttpRequest, campaign_id: str) -> list[ListedIssueOut]:
    """The latest first. A round has an issue once one of its games is decided."""
    campaign = campaign_to_read(user_of(request), campaign_id, any_kind=True)
    return [ListedIssueOut(**asdict(listed)) for listed in issues_of(campaign)]


@router.get(_ONE, response=IssueOut)
def get_issue(request: HttpRequest, campaign_id: str, round_number: int) -> IssueOut:
    """Written from the facts as they stand."""
    chronicle, issue = _issue(request, campaign_id, round_number)
    return IssueOut.model_validate(
        asdict(issue) | {"title": chronicle.title, "revision": revision_of(issue.leader)}
    )


@router.put(f"{_ONE}/leader", response=EditorialOut)
def set_leader(request: HttpRequest, campaign_id: str, round_number: int, body: LeaderTextIn) -> EditorialOut:
    round_ = _round_to_edit(request, campaign_id, round_number)
    services.set_leader(round_=round_, leader=body.leader, replaces=body.replaces, by=user_of(request))
    return _editorial(round_)


@router.post(f"{_ONE}/post", response=EditorialOut)
def post_issue(request: HttpRequest, campaign_id: str, round_number: int) -> EditorialOut:
    """Put it in the news, once, and on the public page."""
    services.post_issue(round_=(round_ := _round_to_edit(request, campaign_id, round_number)))
    return _editorial(round_)


@router.delete(f"{_ONE}/post", response=EditorialOut)
def take_down_issue(request: HttpRequest, campaign_id: str, round_number: int) -> EditorialOut:
    services.take_down_issue(round_=(round_ := _round_to_edit(request, campaign_id, round_number)))
    return _editorial(round_)


@router.get(f"{_ONE}/gazette.pdf")
def get_issue_pdf(
    request: HttpRequest, campaign_id: str, round_number: int, paper: str = "a4"
) -> HttpResponse:
    return gazette_response(*_issue(request, campaign_id, round_number), paper=paper)


@router.get("/{campaign_id}/yearbook.pdf")
def get_yearbook(request: HttpRequest, campaign_id: str, paper: str = "a4") -> HttpResponse:
    """Of a campaign that has ended."""
    return yearbook_response(campaign_to_read(user_of(request), campaign_id, any_kind=True), paper=paper)
