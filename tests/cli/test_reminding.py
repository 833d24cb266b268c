import pytest


@pytest.fixture
def database_url():
    return None


def test_a_reminder_is_added_snoozed_forgotten_and_cancelled_in_the_terminal(installation):
    run = installation.output
    with installation.serve():
        id = run("remind", "add", "2999-05-01 08:00", "tea").split()[0]
        assert run("remind", "add", "every weekday at 7:30am", "quokka").endswith("07:30, weekly\n")
        assert run("remind", "snooze", id, "--minutes", "5") == "2999-05-01 08:05\n"
        assert "WHEN must be a time" in installation.run("remind", "add", "soonish", "x").stderr
        assert "Erased 1 reminder." in run("memory", "forget", "quokka", "--yes")
        assert run("remind", "list").split() == [id, "2999-05-01", "08:05", "default", "tea"]
        assert run("remind", "cancel", id) == "Cancelled.\n"
