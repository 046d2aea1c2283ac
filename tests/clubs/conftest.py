import pytest

from tests.clubs.meeting import Meeting


@pytest.fixture
def club(store):
    return Meeting(store)
