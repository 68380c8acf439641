"""Each route about a warband, tried as each kind of person. A new route is tried without being listed."""

import pytest

from tests.frostledger.routes import api_routes, body_schema, openapi, page_routes, route_ids
from tests.support import Api, signed_in

READ_ONLY_PAGES = {
    f"warbands:{name}" for name in ("roster", "sheet", "journal", "game", "vault", "photo", "rules")
}


@pytest.fixture
def ids(band, campaign):
    return route_ids(band, campaign)


def least_body(path, method):
    """The required fields of a route's body, so that the request gets as far as the rights check."""
    if "$ref" not in (schema := body_schema(method, path) or {}):
        return {}
    model = openapi()["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    samples = {"array": [], "object": {}, "integer": 1, "boolean": True}
    return {
        name: samples.get(model["properties"][name].get("type"), "x") for name in model.get("required", [])
    }


def test_warband_pages(ids, band, clubmate, stranger):
    before = band.json
    routes = [(name, path % ids) for name, path in page_routes() if "%(warband_id)s" in path]
    assert len(routes) > 15
    visitor, outsider, reader = signed_in(None), signed_in(stranger), signed_in(clubmate)
    for name, url in routes:
        for method in ("get", "post"):
            assert getattr(visitor, method)(url).url.startswith("/accounts/sign-in/"), name
            assert getattr(outsider, method)(url).status_code == 404, name
            expected = {"get": 200, "post": 405}[method] if name in READ_ONLY_PAGES else 403
            assert getattr(reader, method)(url).status_code == expected, name
    assert band.json == before


def test_warband_api(ids, band, clubmate, stranger):
    before = band.json
    routes = [(method, path) for method, path in api_routes() if "{warband_id}" in path]
    assert len(routes) > 15
    callers = Api(), Api(stranger), Api(clubmate)
    for method, path in routes:
        statuses = [
            api.send(path.format(**ids), least_body(path, method), method).status_code for api in callers
        ]
        assert statuses == [401, 404, 200 if method == "GET" else 403], (method, path)
    assert band.json == before


def test_in_a_campaign_only_organisers_adjust(band, campaign, owner, organiser, web):
    path, correction = f"/warbands/{band.id}/adjustments", {"xp": 40, "reason": "A kill was forgotten"}
    assert Api(owner).send(path, correction).status_code == 403
    assert web.get(band.url("adjust")).status_code == 403
    assert Api(organiser).ok(path, correction)["xp_earned"] == 40


def test_a_campaign_is_for_its_members(campaign, clubmate, stranger):
    for user, status in ((clubmate, 200), (stranger, 404)):
        assert signed_in(user).get(campaign.get_absolute_url()).status_code == status
        assert Api(user).send(f"/campaigns/{campaign.pk}/standings").status_code == status


def test_only_organisers_change_a_campaigns_rules_and_content(ids, band, campaign, owner, organiser):
    pages = [path % ids for name, path in page_routes() if name.startswith("library:")]
    for url, refusal in [*((url, 404) for url in pages), (f"/campaigns/{campaign.pk}/rules/edit/", 403)]:
        assert (signed_in(owner).get(url).status_code, signed_in(organiser).get(url).status_code) == (
            refusal,
            200,
        )
    for method, path in api_routes():
        if "{library_id}" in path:
            assert Api(owner).send(path.format(**ids), {}, method).status_code == 404
    assert Api(owner).send(f"/campaigns/{campaign.pk}/rules", {}, "PUT").status_code == 403
    for user in (owner, organiser):
        assert Api(user).send(f"/warbands/{band.id}/rules", {}, "PUT").status_code == 403
        assert signed_in(user).get(band.url("edit_rules")).status_code == 403
