from django.urls import path

from frostledger.accounts.views import account, entering, passwords
from frostledger.accounts.views._delete_warbands import delete_warbands
from frostledger.accounts.views._sign_out import SignOut

app_name = "accounts"
urlpatterns = [
    path("", account.account, name="account"),
    path("sign-up/", entering.sign_up, name="sign_up"),
    path("sign-in/", entering.SignIn.as_view(), name="sign_in"),
    path("sign-out/", SignOut.as_view(), name="sign_out"),
    path("delete-warbands/", delete_warbands, name="delete_warbands"),
    path("password/", passwords.ChangePassword.as_view(), name="password"),
    path("forgotten/", passwords.forgotten, name="forgotten"),
    path("reset/<slug:uidb64>/<slug:token>/", passwords.ResetPassword.as_view(), name="reset"),
    path("email/", account.email, name="email"),
    path("export.zip", account.export, name="export"),
    path("delete/", account.delete, name="delete"),
    path("tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke_token"),
]
