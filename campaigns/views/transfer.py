from django import forms
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.transfer import export_campaign, import_campaign
from campaigns.views.pages import done, for_organisers_of_any_kind, url_of
from common.downloads import download
from common.forms import Form, attempt, posted
from common.heavy import FILES
from common.once import once
from common.transfer.documents import check_size
from common.users import User, user_of


class CampaignFileForm(Form):
    file = forms.FileField(
        label="Campaign file", widget=forms.FileInput(attrs={"accept": ".json,application/json"})
    )


@FILES.turn()
def _import(file: "UploadedFile[bytes]", by: User) -> Campaign:
    check_size(file.size or 0)
    return import_campaign(data=file.read(), by=by)


@login_required
@once
def bring_in(request: HttpRequest) -> HttpResponse:
    form = CampaignFileForm(posted(request), request.FILES or None)
    if campaign := attempt(form, lambda data: _import(data["file"], user_of(request)), field="file"):
        message = f"{campaign.name} is imported. Send each player their claim link, from the list below."
        return done(request, message, url_of("club", campaign))
    return render(request, "campaigns/import.html", {"form": form})


@for_organisers_of_any_kind
@require_safe
def take_out(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return download(export_campaign(campaign), title=campaign.name, kind="json")
