from django.urls import path

from campaigns import views

app_name = "campaigns"
urlpatterns = [
    path("", views.my_campaigns, name="list"),
    path("new/", views.create, name="create"),
    path("join/<slug:code>/", views.join, name="join"),
    path("<uuid:campaign_id>/", views.show_standings, name="standings"),
    path("<uuid:campaign_id>/leave/", views.leave, name="leave"),
]
