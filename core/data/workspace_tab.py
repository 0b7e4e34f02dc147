"""A workspace that is open in one browser tab, kept in step with its folder."""

import threading
from collections.abc import Mapping
from dataclasses import replace

from ..errors import InputError
from .store import Saved
from .workspace import Workspace
from .workspace_json import decode, encode, merge_states
from .workspace_sales import Draft

# What a tab takes over from other tabs. Its form, filters and settings stay as its user sees
# them, or a click could act on a home that is not the one on the screen.
_SHARED = ("name", "files", "options", "held_out", "invalid", "valuations")


class Tab:
    """Saves only what this tab has changed, so that other tabs' work stands."""

    def __init__(self, saved: Saved, blank: Workspace) -> None:
        """Opens what is saved, or starts from `blank`, which is saved once it changes."""
        self.saved = saved
        # The saved state that this tab has taken in; None until there is one.
        self._stored = saved.state()
        self.workspace = (
            replace(blank, id=saved.id) if self._stored is None else decode(self._stored, saved.id)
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
                if not self.was_deleted:
                    self._write(mine, tables or {})
            self._base = mine

    def take_sales(self, draft: Draft) -> None:
        """Adopts the draft's files and options, unless they can't be saved."""
        with self._lock:
            space = self.workspace
            before = space.files, space.options
            space.files, space.options = draft.workspace.files, draft.workspace.options
            try:
                self.save(draft.tables)
            except InputError:
                space.files, space.options = before
                raise

    def refresh(self) -> None:
        """Saves, then takes in what other tabs have saved."""
        with self._lock:
            self.save()
            stored = self.saved.state()
            if stored is None or stored == self._stored:
                return
            theirs = decode(stored, self.saved.id)
            for name in _SHARED:
                setattr(self.workspace, name, getattr(theirs, name))
            self._base, self._stored = encode(self.workspace), stored

    def _write(self, mine: bytes, tables: Mapping[str, bytes]) -> None:
        stored = self._base if (found := self.saved.state()) is None else found
        # Decoding also stops a damaged or newer workspace from being written over.
        before = decode(stored, self.saved.id)
        content = merge_states(self._base, mine, stored)
        after = decode(content, self.saved.id)
        self.saved.write(content, tables)
        for name in set(before.table_names) - set(after.table_names):
            (self.saved.folder / name).unlink(missing_ok=True)
        self._stored = mine
