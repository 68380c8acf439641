from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from common._story_forms import PortraitForm
from common.forms import posted
from common.users import user_of
from warbands.access import warband_to_edit
from warbands.services._portrait import portrait_of, remove_banner, set_banner, write_story


@login_required
def edit(request: HttpRequest, warband_id: UUID) -> HttpResponse:
    user = user_of(request)
    warband = warband_to_edit(user, warband_id)
    form = PortraitForm(posted(request), request.FILES or None, portrait=portrait_of(warband))
    if form.save(
        set_picture=partial(set_banner, warband=warband, by=user),
        remove_picture=partial(remove_banner, warband=warband, by=user),
        write_story=partial(write_story, warband=warband, by=user),
    ):
        messages.success(request, "Saved the banner and story.")
        return redirect(warband)
    portrait = portrait_of(warband)
    picture_id = portrait and portrait.picture_id
    context = {
        "form": form,
        "portrait": portrait,
        "picture_url": picture_id and reverse("warbands:photo", args=[warband.pk, picture_id]),
        "name": warband.name,
        "back": warband.get_absolute_url(),
        "who_sees": "Anyone who can see the roster can see these, including anyone with its share link. "
        "A campaign that has ended keeps its own copy. Change that on the warband's page in the campaign.",
    }
    return render(request, "stories/portrait_form.html", context)
