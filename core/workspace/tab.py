"""A workspace that is open in one browser tab, kept in step with its folder."""

import threading
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from ..errors import InputError
from .contents import Workspace
from .history import joined
from .state import decode, encode
from .store import Saved

# What a tab keeps as its user sees it, or a click could act on a home that is not the one on the
# screen. It takes all else over from other tabs.
_OWN = ("home", "filters", "settings")
DELETED = "That workspace was deleted in another tab."


class Tab:
    """Saves only what this tab has changed, so that other tabs' work stands."""

    def __init__(self, saved: Saved, blank: Workspace) -> None:
        """Opens what is saved, or starts from `blank`, which is saved once it changes."""
        self.saved = saved
        # The saved state that this tab has taken in; None until there is one.
        self._stored = saved.state()
        self.workspace = (
            deepcopy(replace(blank, id=saved.id))
            if self._stored is None
            else decode(self._stored, saved.id)
        )
        self._base = encode(self.workspace)
        self._lock = threading.RLock()

    @property
    def was_deleted(self) -> bool:
        return self._stored is not None and self.saved.state() is None

    def save(self, tables: Mapping[str, bytes] | None = None) -> None:
        """Writes any changes. With `tables` (the new ones, if any), writes in any case."""
        with self._lock:
            mine = encode(self.workspace)
            if mine == self._base and tables is None:
                return
            with self.saved.locked():
                if self.was_deleted:
                    raise InputError(DELETED)
                self._write(mine, tables or {})
            self._base = mine

    def take(self, space: Workspace) -> None:
        """Pages hold on to the workspace, so it changes in place."""
        vars(self.workspace).update(vars(space))

    def commit(self, space: Workspace, tables: Mapping[str, bytes] | None = None) -> None:
        """Becomes `space`, unless that can't be saved."""
        with self._lock:
            before = replace(self.workspace)
            self.take(space)
            try:
                self.save(tables)
            except InputError:
                self.take(before)
                raise

    def refresh(self) -> None:
        """Saves, then takes in what other tabs have saved."""
        with self._lock:
            self.save()
            stored = self.saved.state()
            if stored is None or stored == self._stored:
                return
            own = {name: getattr(self.workspace, name) for name in _OWN}
            self.take(replace(decode(stored, self.saved.id), **own))
            self._base, self._stored = encode(self.workspace), stored

    def _write(self, mine: bytes, tables: Mapping[str, bytes]) -> None:
        space, stored = self.workspace, self.saved.state()
        if stored not in (None, self._base):
            # Decoding also stops a damaged or newer workspace from being written over.
            base, theirs = (decode(state or b"", space.id) for state in (self._base, stored))
            space = joined(base, space, theirs)
        self.saved.write(space, tables)
        self._stored = mine
