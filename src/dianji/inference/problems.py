"""Why a model could not be made ready."""

from typing import Literal

Problem = Literal["refused", "unreachable", "disk_full", "bad_folder", "bad_files"]


class FetchFailed(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem: Problem = problem
