"""Files that later runs may use again."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO


def written_once(path: Path, write: Callable[[BinaryIO], object]) -> Path:
    """Writes the file unless it exists. An interrupted run leaves no part of it under that name."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.draft")
        with draft.open("wb") as file:
            write(file)
        draft.replace(path)
    return path
