from django.urls import path

from campaigns import views

app_name = "campaigns"
urlpatterns = [
    path("", views.my_campaigns, name="list"),
    path("new/", views.create, name="create"),
    path("join/<slug:code>/", views.join, name="join"),
    path("<uuid:campaign_id>/", views.show_standings, name="standings"),
    path("join/<slug:code>/found/", views.found, name="found"),
    path("<uuid:campaign_id>/rules/", views.show_rules, name="rules"),
    path("<uuid:campaign_id>/rules/edit/", views.edit_rules, name="edit_rules"),
    path("<uuid:campaign_id>/leave/", views.leave, name="leave"),
]
