"""Writing a file so that a failure leaves the old one as it was."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from .errors import InputError

# The ending of a file that is still being written.
DRAFT = ".part"


def write_atomically(path: Path, content: bytes) -> None:
    """An existing file keeps its mode, and a link its target."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(8)}{DRAFT}"
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_output(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise InputError(f'Could not write "{path}": {error.strerror}.') from error


def check_output(output: Path, inputs: Iterable[str | Path | None]) -> None:
    """Before the work, so that a slip costs neither an input nor the wait."""
    if not os.path.exists(output):  # noqa: PTH110
        return
    if not output.is_file():
        raise InputError(f'The output "{output}" is not a plain file. Name another.')
    for source in filter(None, inputs):
        if os.path.exists(source) and output.samefile(source):  # noqa: PTH110
            raise InputError(f'The output "{output}" would replace an input. Name another file.')
