import pytest
from django.core.exceptions import ImproperlyConfigured

from frostledger import environment


@pytest.fixture
def read(monkeypatch):
    def read(reader, value, *more):
        monkeypatch.setenv("SETTING", value)
        return reader("SETTING", *more)

    return read


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://Würfel.example/", "https://xn--wrfel-kva.example"),
        ("https://straße.example:8443", "https://xn--strae-oqa.example:8443"),
        ("https://club.example:443", "https://club.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_sites_address_is_written_as_a_browser_sends_it(read, typed, url):
    assert read(environment.site_url, typed) == url


@pytest.mark.parametrize(
    ("reader", "value", "reason"),
    [
        (environment.site_url, "https://é_.example", "host name that cannot be used"),
        (environment.mail_server, "smtp://club:hunter£@mail.invalid", "Only ASCII"),
        (environment.mail_server, "smtp://club:hunter%C2%A3@mail.invalid", "Only ASCII"),
        (environment.mail_sender, "Wargames, Leeds <club@example.org>", "in quotes"),
        (environment.mail_sender, "Wargames Club", "must be one address"),
    ],
)
def test_a_value_that_would_fail_later_is_named_at_once(read, reader, value, reason):
    with pytest.raises(ImproperlyConfigured, match=f"^SETTING .*{reason}") as raised:
        read(reader, value)
    assert "hunter" not in str(raised.value)


@pytest.mark.parametrize("sender", ['"Wargames, Leeds" <club@example.org>', "Würfel <a@würfel.example>", ""])
def test_a_sender_may_have_a_name(read, sender):
    assert read(environment.mail_sender, sender) == sender


def test_a_quota_is_a_whole_number_above_nothing(read):
    assert [read(environment.whole_number, value, 5) for value in ("", " 1", "2,000")] == [5, 1, 2000]
    for wrong in ("0", "-1", "1.5", "lots"):
        with pytest.raises(ImproperlyConfigured, match="SETTING must be a whole number above 0"):
            read(environment.whole_number, wrong, 5)
