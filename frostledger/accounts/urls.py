from django.contrib.auth.views import LogoutView
from django.urls import path

from frostledger.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", views.ChangePassword.as_view(), name="password"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
]
