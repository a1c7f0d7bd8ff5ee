"""Install uv into the folder given, leaving the system's Python as it is."""

import hashlib
import subprocess
import sys
import tempfile
import tomllib
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen


def borrow_pip(folder: Path) -> Path:
    """Debian's Python comes without pip. Its wheel, pinned in our lock file, runs as it is."""
    lock = tomllib.loads(Path(__file__).parents[1].joinpath("uv.lock").read_text("utf-8"))
    wheel = next(package for package in lock["package"] if package["name"] == "pip")["wheels"][0]
    with urlopen(wheel["url"], timeout=60) as response:  # noqa: S310
        content = response.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit("The download of pip is damaged; try again.")
    (folder / "pip.whl").write_bytes(content)
    return folder / "pip.whl" / "pip"


with tempfile.TemporaryDirectory() as scratch:
    pip = ["-m", "pip"] if find_spec("pip") else [str(borrow_pip(Path(scratch)))]
    install = ["install", "-qq", "--no-user", "--target", sys.argv[1], "uv>=0.14,<0.15"]
    sys.exit(subprocess.call([sys.executable, *pip, *install]))
