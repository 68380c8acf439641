"""The pages where a side's banner and story, and the campaign's crest, are set."""

from functools import partial
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.access import campaign_to_organise, campaign_to_read, member_in
from campaigns.season._portraits import crest_row, portrait_shown
from campaigns.services import _portraits as portraits
from campaigns.services._accounts import require_writer_or_organiser
from campaigns.views.pages import done, url_of
from common._story_forms import PortraitForm
from common.forms import posted
from common.users import user_of


@login_required
def portrait(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_to_read(user, campaign_id, any_kind=True)
    member = member_in(campaign, member_id)
    require_writer_or_organiser(user, campaign, member)
    form = PortraitForm(posted(request), request.FILES or None, portrait=portrait_shown(campaign, member.id))
    if form.save(
        set_picture=partial(portraits.set_banner, member=member, by=user),
        remove_picture=partial(portraits.remove_banner, member=member, by=user),
        write_story=partial(portraits.write_story, member=member, by=user),
    ):
        return done(request, "Saved the banner and story.", member.url)
    shown = portrait_shown(campaign, member.id)
    on_roster = "They also appear on the warband's roster and its share link."
    context = {
        "form": form,
        "portrait": shown,
        "picture_url": shown and shown.picture_id and url_of("picture", campaign, shown.picture_id),
        "name": member.name,
        "back": member.url,
        "who_sees": f"Everyone in {campaign.name} can see these. "
        + (on_roster if portraits.playing_warband(member) else ""),
    }
    return render(request, "stories/portrait_form.html", context)


@login_required
def crest(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_to_organise(user, campaign_id, any_kind=True)
    form = PortraitForm(posted(request), request.FILES or None, portrait=None)
    form.fields["photo"].label = "Picture (a square one works best)"
    del form.fields["story"]
    if form.save(
        set_picture=partial(portraits.set_crest, campaign=campaign, by=user),
        remove_picture=partial(portraits.remove_crest, campaign=campaign),
    ):
        return done(request, "Saved the crest.", campaign.get_absolute_url())
    row = crest_row(campaign)
    context = {
        "form": form,
        "portrait": row,
        "picture_url": row and row.picture_id and reverse("public:crest", args=[row.picture_id]),
        "name": campaign.name,
        "back": campaign.get_absolute_url(),
        "is_crest": True,
        "who_sees": "The crest appears beside the campaign's name, including on the public page.",
    }
    return render(request, "stories/portrait_form.html", context)
