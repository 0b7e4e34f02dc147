"""What `homeworth app` was asked to open. It reaches the dashboard through the environment."""

import json
import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ..data.files.tables import choose_sheet, file_content, read_file
from ..data.market import digest_of
from ..data.samples import names_sample
from .archive import SUFFIX, packed_state, unpack
from .sales import Draft, untouched
from .state import state_of
from .store import Saved, Store, every_workspace

_VARIABLE = "HOMEWORTH_START"
_SINCE_FORMAT_1 = ("scales", "lists", "recipes", "history")


@dataclass(frozen=True)
class Start:
    # A file of sales, a workspace file, a sample's name or a saved workspace's id.
    source: str
    price: str | None = None
    date_order: str | None = None
    sheet: str | None = None

    def announce(self) -> None:
        os.environ[_VARIABLE] = json.dumps(asdict(self))

    @classmethod
    def announced(cls) -> "Start | None":
        given = os.environ.get(_VARIABLE)
        return cls(**json.loads(given)) if given else None

    def draft(self) -> Draft:
        if (saved := self._saved()) is not None:
            space = replace(saved.load(), history={})
            return Draft(space, {name: saved.table(name) for name in space.table_names})
        if self.source.lower().endswith(SUFFIX):
            return unpack(file_content(Path(self.source)), Path(self.source).name)
        is_sample = names_sample(self.source)
        blank = untouched(self.source if is_sample else None)
        blank = blank.with_options(price=self.price, date_order=self.date_order)
        if is_sample:
            return blank
        sheets = read_file(self.source)
        chosen = choose_sheet(sheets, self.sheet)
        return blank.with_file(sorted(sheets, key=lambda sheet: sheet is not chosen))

    def place(self, store: Store, draft: Draft) -> Saved:
        """The same command leads a browser back to its own work; other browsers get a copy."""
        saved = self._saved()
        if saved is not None and saved.folder.parent == store.folder:
            return saved
        if saved is not None or self == Start(draft.workspace.sample or ""):
            return store.place_for(self.source)
        if self.source.lower().endswith(SUFFIX):
            return store.place_for(digest_of(packed_state(file_content(Path(self.source)))))
        # Folders on users' disks are named by this text, so it keeps the shape of format 1.
        state = state_of(draft.workspace)
        state["version"] = 1
        del state["options"]["keep_strays"]
        named_by = {key: state[key] for key in state if key not in _SINCE_FORMAT_1}
        return store.place_for(digest_of(json.dumps(named_by, ensure_ascii=False)))

    def _saved(self) -> Saved | None:
        return next((saved for saved in every_workspace() if saved.id == self.source), None)
