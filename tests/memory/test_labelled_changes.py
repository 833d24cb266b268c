import pytest

from bench import changes


@pytest.fixture
def database_url():
    return None


@pytest.mark.parametrize("file", changes.SETS, ids=lambda file: file.stem)
def test_at_least_95_in_100_labelled_changes_are_decided_rightly(phone, clock, file):
    results = list(changes.run(phone, clock, file))

    assert sum(each.is_right for each in results) >= 0.95 * len(results) > 0
