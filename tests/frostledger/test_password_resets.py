import io
import re

import pytest
from django.core.management import CommandError, call_command

from common import throttle
from frostledger.accounts import resets
from frostledger.accounts.models import User
from frostledger.accounts.resets import reset_path
from tests.frostledger.test_accounts import sign_in
from tests.support import PASSWORD, signed_in, words

SITE, NEW = "https://club.example.org", "another long password"


@pytest.fixture
def mail(owner, settings, mailoutbox, monkeypatch):
    settings.SENDS_MAIL, settings.SITE_URL = True, SITE
    monkeypatch.setattr(throttle, "_minute", lambda: 600)
    User.objects.filter(pk=owner.pk).update(email="ann@example.org")
    return mailoutbox


def ask(client, address="ann@example.org", **more):
    return client.post("/accounts/forgotten/", {"email": address}, **more)


def use(text):
    client = signed_in(None)
    form = client.get(re.search(r"/accounts/reset/[\w/-]+", text)[0])
    return form.status_code == 302 and client.post(form.url, {"new_password1": NEW, "new_password2": NEW})


def test_a_mailed_link_works_once_and_lifts_a_lockout(mail, client):
    for _ in range(5):
        sign_in(client, "owner", "wrong")
    ask(client, "Ann@Example.org")
    assert [message.to for message in mail] == [["ann@example.org"]]
    assert use(mail[0].body).url == "/accounts/sign-in/"
    assert sign_in(client, "owner", NEW).status_code == 302
    assert not use(mail[0].body)


def test_a_forged_host_does_not_reach_the_link(mail, client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    ask(client, headers={"Host": "thief.example"})
    assert f"\n{SITE}/accounts/reset/" in mail[0].body
    assert "thief" not in mail[0].body


@pytest.mark.parametrize("error", [ConnectionRefusedError, ValueError])
def test_the_answer_does_not_say_who_has_an_account(mail, client, monkeypatch, error):
    def broken(*arguments):
        raise error

    known, unknown = (words(ask(client, to, follow=True)) for to in ("ann@example.org", "no@example.org"))
    monkeypatch.setattr(resets, "send_mail", broken)
    assert known == unknown == words(ask(client, follow=True))
    assert len(mail) == 1


def test_mail_is_limited_for_each_recipient_and_each_asker(mail, client, monkeypatch):
    assert [ask(client).status_code for _ in range(10)] == [302] * 10
    monkeypatch.setattr(throttle, "_minute", lambda: 659)
    assert ask(client, REMOTE_ADDR="192.0.2.1").status_code == 302
    assert "Too many links" in words(ask(client))
    assert len(mail) == 3
    monkeypatch.setattr(throttle, "_minute", lambda: 660)
    ask(client)
    assert len(mail) == 4


def test_with_no_mail_the_page_says_whom_to_ask(mail, client, settings):
    settings.SENDS_MAIL = False
    assert "Ask whoever runs it" in words(ask(client))
    assert mail == []


def test_the_command_makes_a_link(owner, client):
    output = io.StringIO()
    call_command("reset_link", "OWNER", stdout=output)
    use(output.getvalue())
    assert sign_in(client, "owner", NEW).status_code == 302
    with pytest.raises(CommandError, match="no active user called nobody"):
        call_command("reset_link", "nobody")


def test_the_admin_makes_a_link(owner, client):
    chosen = {"action": "make_reset_links", "_selected_action": owner.pk}
    admin = signed_in(User.objects.create_superuser("host"))
    use(words(admin.post("/admin/accounts/user/", chosen, follow=True)))
    assert sign_in(client, "owner", NEW).status_code == 302


def test_changing_the_address_needs_the_password(owner, web):
    def address_after(email, password):
        web.post("/accounts/email/", {"email": email, "password": password})
        return User.objects.get().email

    assert address_after("ann@example.org", "wrong") == ""
    assert address_after(" ann@example.org ", PASSWORD) == "ann@example.org"
    assert address_after("", PASSWORD) == ""


def test_sign_up_takes_an_address_where_mail_is_set_up(mail, client):
    form = {"username": "bob", "email": "bob@example.org", "password1": NEW, "password2": NEW}
    client.post("/accounts/sign-up/", form)
    assert User.objects.get(username="bob").email == "bob@example.org"


def test_a_reset_revokes_api_tokens(owner, api, client):
    form = client.get(reset_path(owner)).url
    client.post(form, dict.fromkeys(("new_password1", "new_password2"), "quite another one"))
    assert api.send("/warbands").status_code == 401
