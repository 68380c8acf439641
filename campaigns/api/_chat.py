"""The chat of a campaign of either kind. No answer has its address."""

from datetime import datetime

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, SecretStr

from campaigns.access import campaign_to_organise
from campaigns.models import Campaign, EventKind, PostState
from campaigns.services import _chat as chat
from common.api import Body
from common.confirming import Loss
from common.users import user_of

router = Router(tags=["Chat"])


class WebhookIn(Body):
    address: SecretStr
    kinds: list[EventKind] | None = None


class ChatKindsIn(Body):
    kinds: list[EventKind]


class ChatPostOut(BaseModel):
    kind: str  # an event's, or "test"
    text: str
    due: datetime
    state: PostState
    reason: str


class ChatOut(BaseModel):
    service: str | None
    kinds: list[str]
    trouble: str
    is_stopped: bool
    waiting: int
    next_try: datetime | None
    posts: list[ChatPostOut]


def _organised(request: HttpRequest, campaign_id: str) -> Campaign:
    return campaign_to_organise(user_of(request), campaign_id, any_kind=True)


def _chat_out(campaign: Campaign) -> ChatOut:
    status = chat.chat_status(campaign)
    return ChatOut(
        service=status.service.key if status.service else None,
        kinds=status.kinds,
        trouble=status.trouble,
        is_stopped=status.is_stopped,
        waiting=status.waiting,
        next_try=status.next_try,
        posts=[
            ChatPostOut(
                kind=post.event.kind if post.event else "test",
                text=post.event.text if post.event else "",
                due=post.due,
                state=PostState(post.state),
                reason=post.reason,
            )
            for post in status.posts
        ],
    )


@router.get("/{campaign_id}/chat", response=ChatOut)
def show_chat(request: HttpRequest, campaign_id: str) -> ChatOut:
    """`service` is null while no chat is connected. `posts` are the latest ten."""
    return _chat_out(_organised(request, campaign_id))


@router.put("/{campaign_id}/chat", response=ChatOut)
def connect_chat(request: HttpRequest, campaign_id: str, body: WebhookIn) -> ChatOut:
    """Set or replace the webhook's address. Without `kinds` they stay as they are: at first, all."""
    campaign = _organised(request, campaign_id)
    chat.connect_chat(campaign=campaign, address=body.address.get_secret_value(), kinds=body.kinds)
    return _chat_out(campaign)


@router.patch("/{campaign_id}/chat", response=ChatOut)
def choose_chat_posts(request: HttpRequest, campaign_id: str, body: ChatKindsIn) -> ChatOut:
    campaign = _organised(request, campaign_id)
    chat.choose_posts(campaign=campaign, kinds=body.kinds)
    return _chat_out(campaign)


@router.post("/{campaign_id}/chat/test", response=ChatOut)
def send_chat_test(request: HttpRequest, campaign_id: str) -> ChatOut:
    """The test is queued. Read `posts` again to see how it went."""
    campaign = _organised(request, campaign_id)
    chat.send_test(campaign=campaign)
    return _chat_out(campaign)


@router.get("/{campaign_id}/chat/removal", response=Loss)
def preview_disconnecting_chat(request: HttpRequest, campaign_id: str) -> Loss:
    return chat.preview_disconnecting(campaign=_organised(request, campaign_id))


@router.delete("/{campaign_id}/chat", response=ChatOut)
def disconnect_chat(request: HttpRequest, campaign_id: str) -> ChatOut:
    campaign = _organised(request, campaign_id)
    chat.disconnect_chat(campaign=campaign)
    return _chat_out(campaign)
