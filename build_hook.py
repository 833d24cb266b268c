"""Stamps a build with its commit, which `GET /health` reports."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class StampCommit(BuildHookInterface):
    def initialize(self, version, build_data):
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":  # a checkout asks git itself
            return
        # Without git, or from a source archive, a stamp that is there already stays.
        with suppress(OSError, subprocess.CalledProcessError):
            command = ["git", "--git-dir=.git", "rev-parse", "--short=12", "HEAD"]
            stamp = Path(self._folder.name, "COMMIT")
            stamp.write_bytes(subprocess.check_output(command, cwd=self.root))
            package = "dianji" if self.target_name == "wheel" else "src/dianji"
            build_data["force_include"][str(stamp)] = f"{package}/COMMIT"

    def finalize(self, version, build_data, artifact_path):
        self._folder.cleanup()
