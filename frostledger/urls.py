from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from campaigns.kingdoms.views.converter import converter
from frostledger import views
from frostledger._help import views as manual
from frostledger.api import api, no_such_route
from warbands.views.odds import calculator

admin.site.site_header = admin.site.site_title = "Frostledger"

_help = [
    path("", manual.index, name="index"),
    path("<slug:chapter>/", manual.chapter, name="chapter"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("", include("warbands.urls")),
    path("accounts/", include("frostledger.accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("campaigns.kingdoms.urls")),
    path("spells/", include("spells.urls")),
    path("odds/", calculator, name="odds"),
    path("convert/", converter, name="converter"),
    path("help/", include((_help, "help"))),
    path("api/v1/", api.urls),
    path("api/<path:route>", no_such_route, name="no_such_route"),
    path(
        "robots.txt",
        TemplateView.as_view(template_name="robots.txt", content_type="text/plain"),
        name="robots",
    ),
    path("", include(("frostledger._offline", "offline"))),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz, name="healthz"),
]

handler400 = "frostledger.errors.bad_request"
handler500 = "frostledger.errors.server_error"
