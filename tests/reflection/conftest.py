from datetime import timedelta

import pytest
from sqlalchemy import select

from dianji.core.tables import jobs
from tests.support.phone import LONG_AGO, eventually, lines


class Reflecting:
    """Drives the default companion's reflection."""

    def __init__(self, server):
        self.server = server
        self.phone = server.phone()
        self._imports = 0

    def turn(self, *, on):
        self.phone.http.patch("/api/account", json={"reflects": on}).raise_for_status()

    def told(self, *texts, day=0, start=LONG_AGO):
        """Import a sitting, and answer its messages' ids."""
        self._imports += 1
        rows = lines(texts, start=start + timedelta(days=day), prefix=f"s{self._imports}-")
        self.phone.archive(rows)
        return [row["id"] for row in rows]

    def start(self):
        return self.phone.add("/reflection")

    def run(self):
        self.start()
        return self.until(lambda state: not state["running"])

    def until(self, check):
        return eventually(lambda: (state := self.state) and check(state) and state, 60)

    def later(self, **span):
        """Let time pass, and the job do what has fallen due."""
        self.server.clock.advance(**span)
        self.server.database.signals.send("jobs")
        self.settle()

    def settle(self):
        def is_at_rest():
            with self.server.database.read() as db:
                own = db.execute(select(jobs).where(jobs.c.kind == "reflect"))
                return all(job.lease is None and job.due_at > db.now for job in own)

        eventually(is_at_rest)

    @property
    def state(self):
        return self.phone.get("/reflection")

    @property
    def estimate(self):
        return self.phone.get("/reflection", estimate=True)["estimate"]

    @property
    def diary(self):
        return [each["text"] for each in self.all("diary")][::-1]

    @property
    def inbox(self):
        return [each["thing"] for each in self.all("inbox")]

    def all(self, kind):
        return self.phone.get(f"/{kind}", limit=200)["items"]

    def sources(self, kind, thing):
        return [each["text"] for each in self.phone.get(f"/{kind}/{thing['id']}")["sources"]]


@pytest.fixture
def start_reflecting(start_server, model):
    model.default = lambda request: "[[diary: We talked.]]" if "<chat>" in request.text else "OK"
    return lambda **settings: Reflecting(start_server(**settings))


@pytest.fixture
def app(start_reflecting):
    return start_reflecting(calls_per_minute=1000, calls_per_day=5000, server_calls_per_day=5000)
