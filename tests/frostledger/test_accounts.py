import io

from django.core.management import call_command

from frostledger.accounts.models import ApiToken, User
from frostledger.accounts.tokens import user_with_token
from tests.support import PASSWORD, signed_in, words


def sign_up(client, name, then=""):
    return client.post(
        f"/accounts/sign-up/?next={then}", {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    )


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/sign-in/", {"username": name, "password": password})


def test_signing_up_leads_on_within_the_site_only(site, client):
    assert sign_up(client, "ann", "/campaigns/").url == "/campaigns/"
    assert client.get("/campaigns/").status_code == 200
    assert sign_up(client, "bob", "//elsewhere.example/").url == "/warbands/"


def test_usernames_ignore_letter_case(owner, client):
    assert "username" in sign_up(client, "OWNER").context["form"].errors
    assert sign_in(client, "Owner ").status_code == 302


def test_five_failures_lock_one_account_and_not_the_club(owner, clubmate, client):
    statuses = [
        sign_in(client, name, "wrong").status_code for name in ("owner", "Owner", "OWNER", "owneR", "owner")
    ]
    assert statuses == [200, 200, 200, 200, 429]
    assert "Too many tries" in words(sign_in(client, "owner"))
    assert sign_in(client, "clubmate").status_code == 302


def test_signing_out(web):
    web.post("/accounts/sign-out/")
    assert web.get("/warbands/").url.startswith("/accounts/sign-in/")


def test_changing_the_password(owner, web):
    new = "another long password"
    web.post("/accounts/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert User.objects.get().check_password(new)


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_user(owner, stranger, web):
    token = web.post("/accounts/", {"label": "Club bot"}).context["new_token"]
    stored = ApiToken.objects.get()
    assert token not in stored.digest + web.get("/accounts/").content.decode()
    signed_in(stranger).post(f"/accounts/tokens/{stored.pk}/revoke/")
    assert user_with_token(token) == owner
    web.post(f"/accounts/tokens/{stored.pk}/revoke/")
    assert user_with_token(token) is None


def test_the_token_command_prints_one_that_works_while_the_user_is_active(owner):
    output = io.StringIO()
    call_command("token", "owner", stdout=output)
    assert user_with_token(output.getvalue().splitlines()[-1]) == owner
    User.objects.update(is_active=False)
    assert user_with_token(output.getvalue().splitlines()[-1]) is None


def test_signing_in_to_a_similar_name_does_not_reset_the_count(owner, client):
    User.objects.create_user("o.wner", password=PASSWORD)
    for _ in range(4):
        sign_in(client, "owner", "wrong")
    assert sign_in(signed_in(None), "o.wner").status_code == 302
    assert sign_in(client, "owner", "wrong").status_code == 429


def test_a_token_form_sent_twice_makes_one_token(web, owner):
    web.post("/accounts/", {"label": "Phone"})
    assert "already have a token for that" in words(web.post("/accounts/", {"label": "Phone"}))
    assert owner.tokens.count() == 1
