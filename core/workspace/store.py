"""Workspaces in the user's data folder: one folder a browser, and in it one a workspace."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from platformdirs import user_data_path

from ..data.market import digest_of
from ..errors import InputError
from ..files import DRAFT, write_atomically
from .contents import Workspace
from .state import STATE, Damaged, decode, encode

DAYS_IN_BIN = 30
_BIN = "bin"


def data_folder() -> Path:
    chosen = os.environ.get("HOMEWORTH_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("homeworth", appauthor=False)


@dataclass(frozen=True)
class Saved:
    """The folder of one workspace, which need not exist yet."""

    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def last_used(self) -> datetime:
        with suppress(OSError):
            return datetime.fromtimestamp((self.folder / STATE).stat().st_mtime)
        return datetime.min

    @property
    def title(self) -> str:
        try:
            return self.load().title
        except InputError:
            return f"Unreadable workspace {self.id}"

    def state(self) -> bytes | None:
        """None where the workspace has never been saved, or has been deleted."""
        # Unlike Path.exists, this is also false for a data folder that can't be entered.
        if os.path.exists(self.folder / STATE):  # noqa: PTH110
            with _on_disk(), suppress(FileNotFoundError):
                return (self.folder / STATE).read_bytes()
        return None

    def load(self) -> Workspace:
        return decode(self.state() or b"", self.id)

    def table(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except OSError as error:
            raise Damaged from error

    def holds(self, name: str, content: bytes) -> bool:
        with suppress(Damaged):
            return self.table(name) == content
        return False

    def locked(self) -> AbstractContextManager[None]:
        return Store(self.folder.parent).locked()

    def write(self, space: Workspace, tables: Mapping[str, bytes]) -> None:
        """Under the lock. The state goes last, so it never names a table that is not there."""
        (self.folder / "tables").mkdir(parents=True, exist_ok=True)
        for name, content in tables.items():
            write_atomically(self.folder / name, content)
        write_atomically(self.folder / STATE, encode(space))
        self.mark_used()
        self.sweep(space)

    def sweep(self, space: Workspace) -> None:
        """Under the lock. Removes what a crash left, and the tables that nothing needs any more."""
        undoing = (name for step in space.history.values() for name in step.tables)
        needed = {self.folder / name for name in (*space.table_names, *undoing)}
        for path in {*self.folder.glob(f"*{DRAFT}"), *self.folder.glob("tables/*")} - needed:
            with suppress(OSError):
                path.unlink()

    def mark_used(self) -> None:
        # The file system's own clock is too coarse to order two clicks.
        now = time.time_ns()
        with suppress(OSError):
            os.utime(self.folder / STATE, ns=(now, now))

    def delete(self) -> "Saved":
        """Moves it to the bin, under a name that starts with its id."""
        binned = Saved(self.folder.parent / _BIN / f"{self.id}.{secrets.token_hex(4)}")
        with self.locked(), suppress(FileNotFoundError):
            binned.folder.parent.mkdir(exist_ok=True)
            self.folder.rename(binned.folder)
        binned.mark_used()
        return binned


@dataclass(frozen=True)
class Store:
    """One browser's workspaces. Its folder is named by a digest, so no secret is on the disk."""

    folder: Path

    @classmethod
    def of(cls, secret: str) -> "Store":
        return cls(data_folder() / "browsers" / digest_of(secret))

    def ids(self) -> frozenset[str]:
        """Cheap enough for every click."""
        with suppress(OSError), os.scandir(self.folder) as entries:
            return frozenset(entry.name for entry in entries if entry.is_dir())
        return frozenset()

    def workspaces(self) -> list[Saved]:
        return _latest_first(self.folder, "*")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps out other tabs, and other servers on the same data folder."""
        from filelock import FileLock

        with _on_disk():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", timeout=60):
                yield

    def binned(self) -> list[Saved]:
        return _latest_first(self.folder / _BIN, "*")

    def restore(self, binned: Saved) -> Saved:
        """Work begun in its place since, as on a sample, goes to the bin in turn."""
        place = Saved(self.folder / binned.id.partition(".")[0])
        if binned.state() is not None:
            place.delete()
            with self.locked():
                binned.folder.rename(place.folder)
        return place

    def erase(self, binned: Saved) -> None:
        with self.locked(), suppress(FileNotFoundError):
            shutil.rmtree(binned.folder)

    def repair(self, tables: Mapping[str, bytes]) -> list[Saved]:
        """Writes these tables anew in each workspace whose copy is damaged; gives those."""
        repaired = []
        for saved in self.workspaces():
            with suppress(InputError), self.locked():
                space = saved.load()
                own = tables.keys() & set(space.table_names)
                if broken := {n: tables[n] for n in own if not saved.holds(n, tables[n])}:
                    saved.write(space, broken)
                    repaired.append(saved)
        return repaired

    def sweep(self) -> None:
        """Removes what a crash left, and what has been in the bin long enough."""
        for binned in self.binned():
            if datetime.now() - binned.last_used > timedelta(DAYS_IN_BIN):
                self.erase(binned)
        with self.locked():
            for saved in (Saved(self.folder / id) for id in self.ids() - {_BIN}):
                if saved.state() is None:
                    # An upload that never came to be a workspace.
                    shutil.rmtree(saved.folder)
                else:
                    # A workspace that can't be read is left as it is.
                    with suppress(InputError):
                        saved.sweep(saved.load())

    def new(self) -> Saved:
        return Saved(self.folder / secrets.token_hex(8))

    def place_for(self, origin: str) -> Saved:
        """Where this browser keeps its work on a sample, or on what `homeworth app` was given."""
        return Saved(self.folder / digest_of(self.folder.name, origin)[:16])


def sweep_data_folder() -> None:
    with suppress(InputError, OSError):
        for folder in (data_folder() / "browsers").iterdir():
            Store(folder).sweep()


def every_workspace() -> list[Saved]:
    """Those of all browsers: only for someone who has the disk."""
    return _latest_first(data_folder() / "browsers", "*/*")


def _latest_first(folder: Path, pattern: str) -> list[Saved]:
    with _on_disk():
        found = [Saved(state.parent) for state in folder.glob(f"{pattern}/{STATE}")]
    return sorted(found, key=lambda saved: saved.last_used, reverse=True)


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"The data folder can't be used: {error.strerror or 'it is busy'}. Free some space, "
            "or set HOMEWORTH_HOME to a folder that can be written to."
        ) from error
