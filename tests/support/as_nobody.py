"""Run pytest as `nobody`. Start it as root, in a private mount namespace.

This Python or this checkout may lie under a folder such as /root that others cannot enter. Within
the namespace each such folder is covered by an open one that holds only what the tests need.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

NOBODY = 65534


def mount(*arguments, descriptor=None):
    inherited = [] if descriptor is None else [descriptor]
    subprocess.run(["mount", "--no-canonicalize", *arguments], check=True, pass_fds=inherited)


def open_the_way_to(needed):
    handles = {path: os.open(path, os.O_RDONLY) for path in needed}
    for path in needed:
        for folder in reversed([path, *path.parents]):
            if folder.exists() and not folder.stat().st_mode & 0o001:
                assert folder != path, f"others may not enter {path}"
                mount("-t", "tmpfs", "-o", "mode=755", "tmpfs", folder)
    for path, handle in handles.items():
        if not path.exists():
            path.mkdir(parents=True)
            mount("--bind", f"/proc/self/fd/{handle}", path, descriptor=handle)


with tempfile.TemporaryDirectory() as home:
    shutil.copytree(user_cache_path("snakeyard") / "wasm", Path(home, ".cache/snakeyard/wasm"))
    for each in [Path(home), *Path(home).rglob("*")]:
        os.chown(each, NOBODY, NOBODY)
    checkout = Path.cwd()
    open_the_way_to([checkout, Path(sys.base_prefix).resolve()])
    status = subprocess.call(
        [sys.executable, "-m", "pytest", "--noconftest", "-p", "no:cacheprovider", *sys.argv[1:]],
        cwd=checkout,
        env={
            "CI": os.environ.get("CI", ""),
            "HOME": home,
            "PATH": "/usr/bin:/bin",
            "HYPOTHESIS_STORAGE_DIRECTORY": home,
        },
        user=NOBODY,
        group=NOBODY,
        extra_groups=[],
    )
sys.exit(status)
