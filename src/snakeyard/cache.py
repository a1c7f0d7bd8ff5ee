"""What is compiled once and kept in the user's cache folder, which installations may share."""

import hashlib
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

UNUSED_DAYS = 90
_DIGEST_LENGTH = 16
_DIGEST = f"[0-9a-f]{{{_DIGEST_LENGTH}}}"


def entry(kind: str, ingredients: bytes, name: str = "{}") -> Path:
    """Where to keep what is made from `ingredients`. Their digest fills the braces in `name`."""
    digest = hashlib.sha256(ingredients).hexdigest()[:_DIGEST_LENGTH]
    return user_cache_path("snakeyard", appauthor=False) / kind / name.format(digest)


def note_use(used: Path) -> None:
    """Keep this entry, and remove those of other digests that nobody has used for a long time.

    An entry that has yet to be made, or a cache that cannot be changed, is no reason to stop.
    """
    same_but_for_digest = re.compile(_DIGEST.join(map(re.escape, re.split(_DIGEST, used.name))))
    with suppress(OSError):
        os.utime(used)
        # By the file system's own clock, which on a network may not be this machine's.
        cutoff_s = used.stat().st_mtime - UNUSED_DAYS * 24 * 3600
        for path in used.parent.iterdir():
            if same_but_for_digest.fullmatch(path.name):
                _remove_if_older(path, cutoff_s)


def _remove_if_older(path: Path, cutoff_s: float) -> None:
    with suppress(OSError):
        if path.is_symlink() or path.stat().st_mtime > cutoff_s:
            return
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
