import pytest

from tests.stories.support import Season


@pytest.fixture(params=["frostgrave", "kingdoms"])
def either(request, organiser, owner, clubmate):
    return Season(request.param, organiser, owner, clubmate)


@pytest.fixture
def season(organiser, owner, clubmate):
    """For what does not depend on the kind of campaign. Kingdoms are the quicker to found."""
    return Season("kingdoms", organiser, owner, clubmate)


@pytest.fixture
def winter(organiser, owner, clubmate):
    return Season("frostgrave", organiser, owner, clubmate)
