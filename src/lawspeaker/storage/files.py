"""Files that hold secrets, and that must never be left half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from django.conf import settings

from lawspeaker.engine import Refusal
from lawspeaker.storage import home


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    """Any earlier file of that name stays until the new one is on disk. Only its owner can read it."""
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is no ordinary file. Give a file's name.")
    if path.resolve() in (home() / "secret-key", getattr(settings, "SQLITE_FILE", None)):
        raise Refusal(f"{path} is the server's own, and would be lost. Name a new file to write.")
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
