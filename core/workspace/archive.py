"""A workspace as one file: a ZIP archive of its JSON state and its Parquet tables."""

import io
import zipfile
import zlib
from dataclasses import replace

from ..data.files.limits import MAX_STATE_BYTES, check_size
from ..data.files.tables import read_tables
from ..errors import InputError
from .contents import Workspace
from .sales import Draft, TableSource, verified_tables
from .state import STATE, Damaged, decode, encode

SUFFIX = ".homeworth"

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    RuntimeError,
    ValueError,
    OverflowError,
)


def pack(space: Workspace, source: TableSource) -> bytes:
    """Without the history, so that what was deleted is not passed on."""
    content, space = io.BytesIO(), replace(space, history={})
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(STATE, encode(space), zipfile.ZIP_DEFLATED)
        for name in space.table_names:
            archive.writestr(name, source(name))
    return content.getvalue()


def unpack(content: bytes, name: str) -> Draft:
    """Nothing is extracted to disk, and only the members that the state names are read."""
    space, tables = _members(content, name)
    for key, file in space.stored_files.items():
        for table in verified_tables(key, file, tables.__getitem__):
            if not table.startswith(b"PAR1"):
                raise Damaged
            # Holds each table to the same checks and limits as an upload.
            read_tables(table, name)
    return Draft(space, tables)


def packed_state(content: bytes) -> bytes:
    """Of a file that `unpack` has taken."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return _member(archive, STATE)


def _members(content: bytes, name: str) -> tuple[Workspace, dict[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(name, size=sum(member.file_size for member in archive.infolist()))
            if archive.getinfo(STATE).file_size > MAX_STATE_BYTES:
                raise InputError(
                    f'"{name}" is over the limit of {MAX_STATE_BYTES // 1_000_000} MB of settings '
                    "and valuations. Delete some valuations, and download it again."
                )
            space = replace(decode(_member(archive, STATE), id=""), history={})
            return space, {table: _member(archive, table) for table in space.table_names}
    except InputError:
        raise
    except _BROKEN as error:
        raise Damaged from error


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Unpacks no more than the size that the archive declares."""
    member = archive.getinfo(name)
    if member.compress_type not in _METHODS:
        raise Damaged
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
