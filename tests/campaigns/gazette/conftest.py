import pytest


@pytest.fixture
def four(club, ann, bob):
    return ann, bob, *(club.enter(club.organiser, name, kept_for=name) for name in ("Cat", "Dan"))
