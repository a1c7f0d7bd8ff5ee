"""The build hook that compiles web/ into the package, with Deno from PyPI instead of Node."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildWeb(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:  # noqa: ARG002
        root = Path(self.root)
        built = root / "src/snakeyard/site/static"
        # The system's certificates too: a school's proxy is trusted only there.
        defaults = {"DENO_NO_UPDATE_CHECK": "1", "DENO_TLS_CA_STORE": "mozilla,system"}
        environment = {**defaults, **os.environ}
        # In a copy, because Deno would rearrange a developer's node_modules.
        with tempfile.TemporaryDirectory() as scratch:
            web = Path(scratch, "web")
            shutil.copytree(root / "web", web, ignore=shutil.ignore_patterns("node_modules"))
            for command in (["deno", "install"], ["deno", "task", "build"]):
                subprocess.run(command, cwd=web, env=environment, check=True)
            shutil.rmtree(built, ignore_errors=True)
            shutil.copytree(web / "dist", built)
