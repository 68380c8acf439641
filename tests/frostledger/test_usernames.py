"""Letter case never matters in a username, in any alphabet and on either database."""

import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import IntegrityError, transaction
from hypothesis import example, given
from hypothesis import strategies as st

from campaigns.services.membership import set_organiser
from common.refusals import Refusal
from common.users import name_key
from frostledger.accounts.forms import SignUpForm
from frostledger.accounts.models import User
from tests.frostledger.test_accounts import sign_in, sign_up
from tests.released.support import frozen
from tests.support import PASSWORD, signed_in

SPELLINGS = [("Иван", "иван"), ("Émile", "éMILE"), ("Straße", "STRASSE"), ("Işık", "IŞIK"), ("Οδός", "ΟΔΌΣ")]


def signs_in_as(name, password=PASSWORD):
    client = signed_in(None)
    sign_in(client, name, password)
    user = User.objects.filter(pk=client.session.get("_auth_user_id")).first()
    return user and user.username


@pytest.mark.parametrize(("name", "other_case"), SPELLINGS)
def test_another_case_signs_in_and_cannot_sign_up(site, name, other_case):
    assert sign_up(signed_in(None), name).status_code == 302
    assert signs_in_as(other_case) == name
    assert "username" in sign_up(signed_in(None), other_case).context["form"].errors
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.create_user(other_case)


def test_an_accent_makes_another_name(site):
    assert [sign_up(signed_in(None), name).status_code for name in ("Émile", "Emile")] == [302, 302]


@given(st.text(st.characters(categories=["L", "Nd"]), max_size=8))
@example("İstanbul")
def test_every_case_of_a_name_has_its_key(name):
    assert {name_key(name.upper()), name_key(name.lower()), name_key(name_key(name))} == {name_key(name)}


def test_an_organiser_is_appointed_in_any_case(campaign):
    ivan = User.objects.create_user("Иван")
    set_organiser(campaign=campaign, username="ИВАН", organises=True)
    assert campaign.organisers.contains(ivan)


@pytest.mark.slow
def test_the_first_releases_namesakes_keep_their_accounts_on_either_database(
    transactional_db, site, tmp_path
):
    (backup := tmp_path / "site.sqlite3").write_bytes(frozen("1", "backup.sqlite3"))
    with closing(sqlite3.connect(backup)) as file, file:
        first, second = file.execute("SELECT id FROM accounts_user ORDER BY id LIMIT 2").fetchall()
        for name, (pk,) in (("Émile", first), ("émile", second)):
            values = name, make_password(f"{name}'s password"), pk
            file.execute("UPDATE accounts_user SET username = ?, password = ? WHERE id = ?", values)
    call_command("restore", str(backup))

    for typed, name in [("Émile", "Émile"), ("émile", "émile"), ("ÉMILE", "Émile"), ("éMILE", "émile")]:
        assert signs_in_as(typed, f"{name}'s password") == name
    assert signs_in_as("émile", "Émile's password") is None
    for user in User.objects.filter(name_key="émile"):
        user.full_clean()
        user.save()
    assert "username" in sign_up(signed_in(None), "ÉMILE").context["form"].errors


def test_two_sign_ups_at_once_make_one_account(site):
    first, second = (
        SignUpForm({"username": name, "password1": PASSWORD, "password2": PASSWORD}, asks_for_email=False)
        for name in ("Émile", "émile")
    )
    assert [first.is_valid(), second.is_valid()] == [True, True]
    first.create()
    with pytest.raises(Refusal, match="has just been taken"):
        second.create()
