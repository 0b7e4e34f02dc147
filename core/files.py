"""Writing a file so that a failure leaves the old one as it was."""

import os
import secrets
from pathlib import Path

from .errors import InputError


def write_atomically(path: str | Path, content: bytes) -> None:
    target = Path(path)
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f'Could not write "{target}": {error.strerror}.') from error
