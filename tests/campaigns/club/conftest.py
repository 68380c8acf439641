import pytest

from tests.campaigns.either import Kingdoms, Warbands


@pytest.fixture(params=[Warbands, Kingdoms], ids=["frostgrave", "kingdoms"])
def either(request, organiser):
    return request.param(organiser).grow_to(2)


@pytest.fixture
def bands(organiser):
    return Warbands(organiser).grow_to(2)
