from urllib.parse import urlencode

from axes.models import AccessAttempt

from tests.serving.server import Host

SITE = "https://club.example.org"
PROXIED = [("Host", "club.example.org"), ("X-Forwarded-Proto", "https")]


def test_servers_that_start_together_on_an_empty_database_take_turns(serve, empty_host):
    del empty_host.env["FROSTLEDGER_SECRET_KEY"]
    for server in [serve(on=empty_host) for _ in range(3)]:
        assert server.ready().send("GET", "/spells/").body.count(b"Bone Dart") >= 1
    assert not (empty_host.folder / "backups").exists()


def test_the_deployment_checks_pass_behind_tls(tmp_path):
    host = Host(tmp_path, FROSTLEDGER_URL=SITE)
    assert "no issues" in host.run("check", "--deploy", "--fail-level", "WARNING")


def test_mail_needs_the_sites_address(tmp_path):
    host = Host(tmp_path, FROSTLEDGER_EMAIL_URL="smtp://mail.invalid")
    assert "needs FROSTLEDGER_URL" in host.run("check", succeeds=False)


def address_seen(server, *headers):
    """By the login limits, which record it on a wrong password."""
    AccessAttempt.objects.all().delete()
    form = urlencode({"username": "ann", "password": "wrong", "csrfmiddlewaretoken": "a" * 32}).encode()
    headers += (("Cookie", f"csrftoken={'a' * 32}"), ("Content-Type", "application/x-www-form-urlencoded"))
    assert server.send("POST", "/accounts/sign-in/", form, headers).status == 200
    return AccessAttempt.objects.get().ip_address


def test_behind_a_tls_proxy(host, serve):
    host.env["FROSTLEDGER_URL"] = SITE
    server = serve().ready()
    assert server.send("GET", "/spells/").headers["Location"] == f"{SITE}/spells/"
    visitor = ("X-Forwarded-For", "192.0.2.7")
    page = server.send("GET", "/accounts/sign-in/", headers=[*PROXIED, visitor])
    assert (page.status, page.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
    assert "Secure" in page.headers["Set-Cookie"]
    assert server.send("GET", "/", headers=[("Host", "other.example"), PROXIED[1], visitor]).status == 400

    forged = "198.51.100.1"
    for headers in (
        [visitor],
        [("X-Forwarded-For", f"{forged}, 192.0.2.7")],
        [("X-Forwarded-For", forged), visitor],
        [visitor, ("X_Forwarded_For", forged)],
    ):
        assert address_seen(server, *PROXIED, ("Origin", SITE), *headers) == "192.0.2.7", headers

    def fetch(chain):
        return server.send("GET", "/accounts/sign-up/", headers=[*PROXIED, ("X-Forwarded-For", chain)]).status

    # Enough to pass the limit even if the minute turns on the way.
    assert any(fetch(f"198.51.100.{number}, 192.0.2.7") == 429 for number in range(250))
    assert fetch("192.0.2.8") == 200


def test_with_no_proxy_its_headers_count_for_nothing(serve):
    headers = ("X-Forwarded-For", "192.0.2.7"), ("X-Forwarded-Proto", "https")
    assert address_seen(serve().ready(), *headers) == "127.0.0.1"


def test_an_accented_address_takes_a_form(host, serve):
    host.env["FROSTLEDGER_URL"] = "https://würfel.example"
    name = "xn--wrfel-kva.example"
    headers = ("Host", name), PROXIED[1], ("Origin", f"https://{name}"), ("X-Forwarded-For", "192.0.2.7")
    assert address_seen(serve().ready(), *headers) == "192.0.2.7"
