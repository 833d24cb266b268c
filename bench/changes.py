"""How rightly facts are decided, on invented, model-labelled changes posted to a real server.

python -m bench.changes [FILE...] [--misses]
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from dianji.core.settings import Settings
from tests.support.server import MovableClock, Server

SETS = sorted(Path(__file__).with_name("labelled_changes").glob("*.jsonl"))
NOW = "2027-01-02T12:00:00Z"  # the labels were written for this moment


class Result(NamedTuple):
    case: dict
    decision: str
    true: dict  # by date; None is now

    @property
    def expected(self):
        return {None: self.case["true_now"], **self.case.get("true_then", {})}

    @property
    def is_right(self):
        holds = all(sorted(values) == self.true[at] for at, values in self.expected.items())
        return holds and self.decision == self.case["decision"]

    @property
    def loses_a_fact(self):
        return bool(Counter(self.case["true_now"]) - Counter(self.true[None]))


def run(phone, clock, file):
    clock.set(NOW)
    for number, line in enumerate(file.read_text("utf-8").splitlines()):
        case, chat = json.loads(line), phone.new_companion(f"{file.stem}_{number}")
        *_, answer = [chat.add("/facts", **fact) for fact in [*case["known"], case["change"]]]
        then = {at: chat.values(as_of=at) for at in case.get("true_then", {})}
        yield Result(case, answer["decision"], {None: chat.values(), **then})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", type=Path, nargs="*", default=SETS)
    parser.add_argument("--misses", action="store_true", help="show each wrong case")
    arguments = parser.parse_args()
    clock = MovableClock()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data=Path(folder), database_url=None, encoder="none", reranker="none")
        with Server(settings, clock) as server:
            for file in arguments.files:
                results = list(run(server.phone(), clock, file))
                wrong = [each for each in results if not each.is_right]
                lost = sum(each.loses_a_fact for each in results)
                print(f"{file.stem}: {len(results) - len(wrong)} of {len(results)} right", end="")
                print(f"; {lost} lost a true fact")
                for each in wrong if arguments.misses else ():
                    print(
                        json.dumps([each.case, each.decision, each.true[None]], ensure_ascii=False)
                    )


if __name__ == "__main__":
    main()
