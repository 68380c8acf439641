from django.urls import path

from spells import views

app_name = "spells"
urlpatterns = [path("", views.browse, name="browse")]
