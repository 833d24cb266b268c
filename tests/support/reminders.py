"""A companion's reminders, as one device sees them."""

from sqlalchemy import select

from dianji.core import jobs
from dianji.core.tables import jobs as job_rows
from tests.support.phone import eventually


class Reminders:
    def __init__(self, phone, server):
        self._phone = phone
        self._server = server

    def add(self, text, local="2027-03-10T15:00", **fields):
        return self._phone.add("/reminders", text=text, local=local, **fields)

    def listed(self, state="waiting"):
        return self._phone.get("/reminders", state=state)["items"]

    @property
    def waiting(self):
        return [f"{each['local'][5:16]} {each['text']}" for each in self.listed()]

    @property
    def cards(self):
        said = self._phone.messages(notices=True)
        return [each["reminder"] for each in said if each["kind"] == "notice"]

    @property
    def delivered(self):
        return [each for each in self._phone.messages() if each["reminder"]]

    def go_to(self, time):
        """Move the clock, and wait until nothing more is due."""
        self._server.clock.set(time if "T" in time else f"2027-03-10T{time}+08:00")
        self.wake()
        eventually(self._is_idle)

    def wake(self):
        self._server.database.signals.send(jobs.TOPIC)

    def _is_idle(self):
        with self._server.database.read() as db:
            is_due = job_rows.c.lease.is_not(None) | (job_rows.c.due_at <= db.now)
            return not db.scalar(
                select(job_rows.c.id).where(job_rows.c.kind.like("%remind%"), is_due)
            )
