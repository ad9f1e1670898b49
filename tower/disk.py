"""Writing for a machine whose plug gets pulled. The uninstaller uses this with no library at hand."""

import os
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Whenever the power goes, the file is the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
