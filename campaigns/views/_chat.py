"""An organiser's page for the campaign's Discord or Slack."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns.forms._chat import PostsForm, WebhookForm
from campaigns.models import Campaign, PostState
from campaigns.services import _chat as chat
from campaigns.views.pages import done, for_organisers_of_any_kind, page, url_of
from common.confirming import ask_first
from common.forms import posted, succeeds
from common.once import RefusedRedirect
from common.refusals import Refusal


@sensitive_post_parameters("address")
@for_organisers_of_any_kind
def settings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    webhook_form = WebhookForm(posted(request))
    if succeeds(webhook_form, lambda data: chat.connect_chat(campaign=campaign, **data)):
        return done(request, "The address is saved. Send a test to check it.", url_of("chat", campaign))
    status = chat.chat_status(campaign)
    return page(
        request,
        "chat",
        campaign,
        chat=status,
        is_testing=any(post.is_test and post.state == PostState.WAITING for post in status.posts),
        webhook_form=webhook_form,
        posts_form=PostsForm(initial={"kinds": status.kinds}),
    )


@for_organisers_of_any_kind
@require_POST
def choose_posts(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form, back = PostsForm(request.POST), url_of("chat", campaign)
    if succeeds(form, lambda data: chat.choose_posts(campaign=campaign, **data)):
        return done(
            request, "Saved." if form.cleaned_data["kinds"] else "Saved. Nothing will be posted.", back
        )
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return RefusedRedirect(back)


@for_organisers_of_any_kind
@require_POST
def send_test(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    back = url_of("chat", campaign)
    try:
        chat.send_test(campaign=campaign)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(back)
    return HttpResponseRedirect(back)  # with no word of success, since the page is about to find out


@for_organisers_of_any_kind
def disconnect(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    back = url_of("chat", campaign)
    if asking := ask_first(request, lambda: chat.preview_disconnecting(campaign=campaign), back=back):
        return asking
    chat.disconnect_chat(campaign=campaign)
    return done(request, "Disconnected the chat, and deleted its address.", back)
