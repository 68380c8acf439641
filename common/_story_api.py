"""What the API says of a banner and a story, for a warband or a kingdom."""

from django.http import Http404, HttpRequest, HttpResponse
from pydantic import BaseModel, Field

from common._portraits import Portrayal
from common._writing import revision_of
from common.api import Body
from common.pictures import MAX_BYTES, Prepared, picture_response, prepare


class StoryIn(Body):
    text: str = Field(description="Markdown.")
    replaces: str | None = Field(
        None, description="The `revision` that you read. The write is refused if the text has changed since."
    )


class PortraitOut(BaseModel):
    text: str
    revision: str
    has_banner: bool


def portrait_out(portrait: Portrayal | None) -> PortraitOut:
    text = portrait.story if portrait else ""
    return PortraitOut(
        text=text, revision=revision_of(text), has_banner=bool(portrait and portrait.picture_id)
    )


def portrait_response(request: HttpRequest, portrait: Portrayal | None) -> HttpResponse:
    if portrait is None or portrait.picture_id is None:
        raise Http404
    return picture_response(request, portrait)


def picture_in(request: HttpRequest) -> Prepared:
    return prepare(request.read(MAX_BYTES + 1))
